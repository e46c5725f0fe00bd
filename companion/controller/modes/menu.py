"""The menu. Its tiles lie like the window keys, and each is one entry in `ENTRIES`."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Final, NamedTuple

from companion.controller.intents import PLACES, Intent, Item
from companion.controller.modes import cards, information, phones, power, self_test, setup
from companion.controller.modes.recount import start_recount
from companion.controller.state import Action, Outcome, Prompt, State, go, yes_or_no
from companion.controller.view import Ask, Cue, Question, Refusal, Say
from companion.game.record import Settings
from companion.languages import LANGUAGES

_ON_A_PAGE: Final = PLACES - 1  # the last tile turns the page


class Entry(NamedTuple):
    """`name` is that of its text and its picture, after `item_`."""

    name: str
    tile: int  # 1 to 5 are on the first page, 6 to 10 on the second, and so on
    does: Action
    when: Callable[[State], object] = lambda state: True
    refused: Callable[[State], Say | None] = lambda state: None
    button_tile: int | None = None  # on the `die` panel, whose one list runs on past tile 6


def menu(state: State, page: int = 0) -> Prompt:
    tiles: dict[Item, Outcome] = {}
    entries = [entry for entry in ENTRIES if entry.when(state)]
    if state.equipment.tracks_game:
        places = {entry: entry.tile - page * _ON_A_PAGE for entry in entries}
        more = max(places.values()) > _ON_A_PAGE
        places = {entry: place for entry, place in places.items() if 0 < place <= _ON_A_PAGE}
        turned = partial(menu, page=page + 1 if more else 0)
        tiles[Item("more" if more else "back", PLACES)] = go(turned)
    else:
        places = {entry: entry.button_tile for entry in entries if entry.button_tile}
        tiles[Item("back", PLACES)] = State.home
    for entry, place in places.items():
        why = entry.refused(state)
        tiles[Item(entry.name, place)] = Refusal(why) if why else entry.does
    first = min(tiles, key=lambda item: item.tile)
    question = Question(Ask.MENU, topic="menu", undo="go_back", wants_choice=True, chosen=first)
    return Prompt(question, dict[Intent, Outcome](tiles.items()), screen=(Ask.MENU, page))


def _ask_new_game(state: State) -> Prompt:
    return yes_or_no(Ask.NEW_GAME, State.next_record)


def _ask_reset(state: State) -> Prompt:
    return yes_or_no(Ask.RESET, _reset)


def _reset(state: State) -> State:
    return setup.set_up_again(state).set(**asdict(Settings())).tell(Say.WAS_RESET)


def _begun(state: State) -> bool:
    return state.record.begin is not None


def _has_secret_cards(state: State) -> bool:
    record = state.record
    dealt = state.equipment.tracks_game and record.cards and not record.dealing_to
    return bool(dealt and not state.game.winner)


def _no_recount(state: State) -> Say | None:
    return (
        Say.GAME_OVER if state.game.winner else Say.LOOK_FIRST if state.record.dealing_to else None
    )


def _new_game(state: State) -> State:
    return state.next_record() if state.game.winner else state.go(_ask_new_game)


def _next_language(state: State) -> State:
    return state.set(language=LANGUAGES[(LANGUAGES.index(state.language) + 1) % len(LANGUAGES)])


ENTRIES: Final = (
    Entry("recount", 1, start_recount, _begun, _no_recount),
    Entry("new_game", 2, _new_game, _begun),
    Entry(
        "cards",
        1,
        lambda state: state.set(dealt=True).tell(Say.CARDS_DEALT),
        lambda state: not (_begun(state) or state.record.is_dealt),
    ),
    Entry(
        "dealt",
        1,
        lambda state: state.set(dealt=False).tell(Say.CARDS_REAL),
        lambda state: not _begun(state) and state.record.is_dealt,
        lambda state: Say.ROBOTS_NEED_CARDS if state.record.robots else None,
    ),
    Entry("robots", 2, go(setup.seat_robots), lambda state: not _begun(state)),
    Entry("language", 3, _next_language, button_tile=3),
    Entry(
        "sound",
        4,
        lambda state: state.set(ticks=False).go(state.mode, Cue.RATTLE),
        lambda state: state.sound == "all",
        button_tile=4,
    ),
    Entry(
        "die_only",
        4,
        lambda state: state.set(sound=False),
        lambda state: state.sound == "die",
        button_tile=4,
    ),
    Entry(
        "muted",
        4,
        lambda state: state.set(sound=True, ticks=True).go(state.mode, Cue.OPEN),
        lambda state: state.sound == "off",
        lambda state: None if state.equipment.has_buzzer else Say.NO_BUZZER,
        button_tile=4,
    ),
    Entry("power", 5, go(power.ask_power_off), button_tile=5),
    Entry("fairness", 6, go(information.count_faces), button_tile=1),
    Entry("phones", 7, go(phones.invite), lambda state: state.equipment.has_page, button_tile=2),
    Entry("my_card", 8, go(cards.look_again), _has_secret_cards),
    Entry(
        "self_test",
        8,
        go(self_test.self_test),
        lambda state: not _has_secret_cards(state),
        button_tile=9,
    ),
    Entry("rules", 9, go(information.rules), button_tile=7),
    Entry("reset", 10, go(_ask_reset), button_tile=8),
)
