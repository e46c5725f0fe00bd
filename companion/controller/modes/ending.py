"""An open window, and the escape."""

from random import Random

from companion.controller.intents import (
    Choice,
    Command,
    Hold,
    Intent,
    IsNotOpen,
    NoSeat,
    Seat,
    Window,
)
from companion.controller.modes.play import EVERY_SEAT, EVERY_WINDOW, InPlay, take
from companion.controller.state import IGNORED, Question, State, refusal
from companion.controller.view import Ask, Notice, Say
from companion.frozen import frozen
from companion.game.rules import Nobody, Win


def _window(state: State) -> int:
    return state.game.open_window or 0


class _Open(InPlay):
    @property
    def screen(self) -> object:
        return _Open

    def holds(self, state: State) -> tuple[Hold, ...]:
        return (IsNotOpen(_window(state)),)


@frozen
class Claim(_Open):
    """The table says who holds the window's card."""

    holder: Seat | NoSeat | None = None  # until ROLL confirms it
    dial = True

    def question(self, state: State) -> Question:
        if isinstance(self.holder, Seat):
            return Question(Ask.IS_IT_SEAT, (_window(state), self.holder.number))
        return Question(Ask.IS_IT_NOBODY if self.holder else Ask.WHO_HOLDS, (_window(state),))

    def choices(self, state: State) -> tuple[Choice, ...]:
        return (*EVERY_SEAT, NoSeat())

    def chosen(self, state: State) -> Choice | None:
        return self.holder

    def holds(self, state: State) -> tuple[Hold, ...]:
        return () if self.holder else super().holds(state)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if intent is Command.ROLL and not self.holder:
            return refusal(Say.ANSWER_FIRST)
        if intent == NoSeat() and not state.game.may_be_unheld:
            return refusal(Say.SOMEBODY_HOLDS_IT)
        return super().refusal(state, intent)

    def choose(self, state: State, choice: Seat | NoSeat) -> State:
        return state.go(Claim(choice))

    def roll(self, state: State, chance: Random) -> State:
        return take(state, Win(self.holder.number) if isinstance(self.holder, Seat) else Nobody())

    def undo(self, state: State) -> State:
        return state.home().tell(Say.UNDID_ANSWER) if self.holder else super().undo(state)


class Reveal(_Open):
    """The box knows the window's card. It waits, in case the window was mistyped."""

    def question(self, state: State) -> Question:
        return Question(Ask.IS_IT_EMPTY, (_window(state),))

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_WINDOW

    def chosen(self, state: State) -> Choice:
        return Window(_window(state))

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Window):
            return refusal(Say.BOX_KNOWS)
        return super().refusal(state, intent)

    def roll(self, state: State, chance: Random) -> State:
        cards = state.record.cards
        held = _window(state) in cards
        return take(state, Win(cards.index(_window(state)) + 1) if held else Nobody())


class Score(InPlay):
    def question(self, state: State) -> Question:
        return Question(Ask.SCORE, (_window(state),), state.game.winner)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_WINDOW

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if intent is Command.UNDO and state.record.cards:
            return refusal(Say.CARDS_SHOWN)
        return refusal(Say.GAME_OVER) if isinstance(intent, Window) else None

    def roll(self, state: State, chance: Random) -> State:
        return state.next_record()


class Won(Score):
    """A run of ROLL presses must not carry on past the win."""

    lasts = 2.5
    animated = is_a_show = True

    def question(self, state: State) -> Question:
        return super().question(state)._replace(ask=Ask.WON)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        return IGNORED if intent is Command.ROLL else super().refusal(state, intent)

    def time_up(self, state: State, chance: Random) -> State:
        return state.go(Score())
