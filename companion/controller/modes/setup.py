"""Before the game: the language, how many play, and which seats go to robots."""

from dataclasses import replace
from random import Random
from typing import Final

from companion.controller.intents import (
    Choice,
    Command,
    Intent,
    Item,
    NewGame,
    Players,
    Seat,
    SetLanguage,
)
from companion.controller.modes.play import EVERY_SEAT, not_playing
from companion.controller.state import IGNORED, Mode, Question, State, refusal
from companion.controller.view import Ask, Notice, Say
from companion.frozen import frozen
from companion.game.record import Begin, Record, Return
from companion.game.rules import PLAYERS, WINDOWS
from companion.languages import LANGUAGES

_TILES: Final = 6


@frozen
class ChooseLanguage(Mode):
    code: str
    dial = True

    def question(self, state: State) -> Question:
        return Question(Ask.LANGUAGE)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return tuple(map(SetLanguage, LANGUAGES[:_TILES]))

    def chosen(self, state: State) -> Choice:
        return SetLanguage(self.code)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        return IGNORED if intent in (Command.UNDO, Command.MENU) else None

    def choose(self, state: State, choice: SetLanguage) -> State:
        return state.go(ChooseLanguage(choice.code))

    def roll(self, state: State, chance: Random) -> State:
        return state.set(language=self.code).home()


class Setup(Mode):
    rests = True
    dial = True

    def question(self, state: State) -> Question:
        return Question(Ask.PLAYERS)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return tuple(map(Players, range(1, _TILES + 1)))

    def chosen(self, state: State) -> Choice:
        return Players(state.game.players)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Players) and intent.number not in PLAYERS:
            return refusal(Say.TWO_TO_FIVE)
        if intent is Command.UNDO and not _game_before(state):
            return refusal(Say.NOTHING_TO_UNDO)
        return None

    def choose(self, state: State, choice: Players) -> State:
        players = choice.number
        robots = tuple(seat for seat in state.record.robots if seat <= players)
        robots = robots[1:] if len(robots) == players else robots
        return state.set(players=players, robots=robots).home()

    def roll(self, state: State, chance: Random) -> State:
        chosen = state.record.settings
        begin = Begin(chosen.players, first=chosen.first if state.record.is_rematch else 1)
        if chosen.dealt or chosen.robots:
            cards, seed = tuple(chance.sample(WINDOWS, chosen.players)), chance.getrandbits(32)
            begin = replace(begin, cards=cards, robots=chosen.robots, level=chosen.level, seed=seed)
        return state.log(begin).home()

    def undo(self, state: State) -> State:
        """Back to the game that was just won or left. This set-up is kept for later."""
        if before := _game_before(state):
            state = replace(state, record=before, neighbour=state.record.after(Return()))
        return state.home().tell(Say.BACK_TO_GAME)


def _game_before(state: State) -> Record | None:
    other = state.neighbour
    return other if other and other.begin and other.number < state.record.number else None


def set_up_again(state: State) -> State:
    return state.next_record() if state.record.begin else state.home()


def begin_anew(state: State, wanted: NewGame, chance: Random) -> State:
    state = set_up_again(state)
    state = state.set(players=wanted.players, dealt=wanted.dealt, robots=wanted.robots, score=())
    return Setup().roll(state, chance)


class Seats(Mode):
    """A seat is given to a robot, or taken back."""

    def question(self, state: State) -> Question:
        return Question(Ask.ROBOTS)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return (*EVERY_SEAT, Item(state.record.settings.level, _TILES))

    def chosen(self, state: State) -> Choice:
        return Seat(1)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Seat) and state.record.people == (intent.number,):
            return refusal(Say.ONE_PERSON)
        return not_playing(state, intent)

    def choose(self, state: State, choice: Seat | Item) -> State:
        if isinstance(choice, Item):
            return state.set(level="strong" if choice.name == "easy" else "easy")
        return state.set(robots=tuple(sorted({*state.record.robots} ^ {choice.number})))
