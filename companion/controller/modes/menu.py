"""The menu. Its tiles lie like the window keys, and each is one entry in `ENTRIES`."""

from collections.abc import Callable
from dataclasses import asdict
from random import Random
from typing import Final, NamedTuple

from companion.controller.intents import Choice, Intent, Item
from companion.controller.modes.cards import LookAgain
from companion.controller.modes.information import Fairness, Rules
from companion.controller.modes.phones import Inviting
from companion.controller.modes.power import AskPowerOff
from companion.controller.modes.recount import start_recount
from companion.controller.modes.self_test import SelfTest
from companion.controller.modes.setup import Seats, set_up_again
from companion.controller.state import Mode, Question, State, refusal
from companion.controller.view import Ask, Cue, Notice, Say
from companion.frozen import frozen
from companion.game.record import Settings
from companion.languages import LANGUAGES

_TILES: Final = 6


class Entry(NamedTuple):
    """`name` is that of its text and its picture, after `item_`."""

    name: str
    tile: int | None  # 7 to 12 are under More
    button_tile: int | None  # on the `die` panel, whose one list runs on past tile 6
    opens: Mode | Callable[[State], State]
    when: Callable[[State], object] = lambda state: True
    refused: Callable[[State], Say | None] = lambda state: None


@frozen
class Menu(Mode):
    more: bool = False

    @property
    def screen(self) -> object:
        return self

    def question(self, state: State) -> Question:
        return Question(Ask.MENU)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return tuple(self._entries(state))

    def chosen(self, state: State) -> Choice:
        return min(self._entries(state), key=lambda item: item.tile)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        entry = self._entries(state).get(intent) if isinstance(intent, Item) else None
        why = entry and entry.refused(state)
        return refusal(why) if why else None

    def choose(self, state: State, choice: Item) -> State:
        opens = self._entries(state)[choice].opens
        return state.go(opens) if isinstance(opens, Mode) else opens(state)

    def _entries(self, state: State) -> dict[Item, Entry]:
        found = {}
        for entry in ENTRIES:
            if not state.equipment.tracks_game:
                tile = entry.button_tile
            elif entry.tile and (entry.tile > _TILES) == self.more:
                tile = entry.tile - _TILES * self.more
            else:
                continue
            if tile and entry.when(state):
                found[Item(entry.name, tile)] = entry
        return found


class AskNewGame(Mode):
    yes_or_no = True

    def question(self, state: State) -> Question:
        return Question(Ask.NEW_GAME)

    def roll(self, state: State, chance: Random) -> State:
        return state.next_record()


class AskReset(Mode):
    yes_or_no = True

    def question(self, state: State) -> Question:
        return Question(Ask.RESET)

    def roll(self, state: State, chance: Random) -> State:
        return set_up_again(state).set(**asdict(Settings())).tell(Say.WAS_RESET)


def _begun(state: State) -> bool:
    return state.record.begin is not None


def _deals(state: State) -> bool:
    return bool(state.record.settings.dealt or state.record.settings.robots)


def _has_secret_cards(state: State) -> bool:
    return bool(state.record.cards and not state.record.dealing_to and not state.game.winner)


def _no_recount(state: State) -> Say | None:
    return (
        Say.GAME_OVER if state.game.winner else Say.LOOK_FIRST if state.record.dealing_to else None
    )


def _new_game(state: State) -> State:
    return state.next_record() if state.game.winner else state.go(AskNewGame())


def _next_language(state: State) -> State:
    return state.set(language=LANGUAGES[(LANGUAGES.index(state.language) + 1) % len(LANGUAGES)])


ENTRIES: Final = (
    Entry("recount", 1, None, start_recount, _begun, _no_recount),
    Entry("new_game", 2, None, _new_game, _begun),
    Entry(
        "cards",
        1,
        None,
        lambda state: state.set(dealt=True).tell(Say.CARDS_DEALT),
        lambda state: not (_begun(state) or _deals(state)),
    ),
    Entry(
        "dealt",
        1,
        None,
        lambda state: state.set(dealt=False).tell(Say.CARDS_REAL),
        lambda state: not _begun(state) and _deals(state),
        lambda state: Say.ROBOTS_NEED_CARDS if state.record.robots else None,
    ),
    Entry("robots", 2, None, Seats(), lambda state: not _begun(state)),
    Entry("language", 3, 3, _next_language),
    Entry(
        "sound",
        4,
        4,
        lambda state: state.set(ticks=False).go(state.mode, Cue.RATTLE),
        lambda state: state.sound == "all",
    ),
    Entry(
        "die_only", 4, 4, lambda state: state.set(sound=False), lambda state: state.sound == "die"
    ),
    Entry(
        "muted",
        4,
        4,
        lambda state: state.set(sound=True, ticks=True).go(state.mode, Cue.OPEN),
        lambda state: state.sound == "off",
        lambda state: None if state.equipment.has_buzzer else Say.NO_BUZZER,
    ),
    Entry("power", 5, 5, AskPowerOff()),
    Entry("more", 6, None, Menu(more=True)),
    Entry("fairness", 7, 1, Fairness()),
    Entry("phones", 8, 2, Inviting(), lambda state: state.equipment.has_page),
    Entry("my_card", 9, None, LookAgain(), _has_secret_cards),
    Entry(
        "self_test",
        9,
        9,
        SelfTest(),
        lambda state: not (state.equipment.tracks_game and _has_secret_cards(state)),
    ),
    Entry("rules", 10, 7, Rules()),
    Entry("reset", 11, 8, AskReset()),
    Entry("back", 12, None, Menu()),
    Entry("back", None, 6, State.home),
)
