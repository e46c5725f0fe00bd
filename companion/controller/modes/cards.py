"""Showing each person their dealt card, and only while they hold a key. Every look is logged."""

from dataclasses import replace
from random import Random

from companion.controller.intents import Choice, Command, Hold, Intent, Seat, ShowCard
from companion.controller.modes.play import EVERY_SEAT, InPlay, not_playing
from companion.controller.state import Mode, Question, State, refusal
from companion.controller.view import Ask, Cue, Notice, Say
from companion.frozen import frozen
from companion.game.record import Look


def _look(state: State, seat: int, showing: Mode) -> State:
    """A second look chirps, so that the table can tell."""
    return state.log(Look(seat)).go(showing, Cue.LOOK if seat in state.record.looks else Cue.TICK)


@frozen
class Dealing(InPlay):
    """The box is passed round. It stays with `seat` until ROLL, so nobody sees the next card."""

    seat: int
    showing: bool = False

    @property
    def screen(self) -> object:
        return Dealing, self.seat

    def question(self, state: State) -> Question:
        seen = self.seat in state.record.looks
        ask = Ask.CARD if self.showing else Ask.CARD_SEEN if seen else Ask.PASS_TO
        return Question(ask, seat=self.seat)

    def secret(self, state: State) -> int | None:
        return state.record.cards[self.seat - 1] if self.showing else None

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_SEAT

    def chosen(self, state: State) -> Choice:
        return Seat(self.seat)

    def holds(self, state: State) -> tuple[Hold, ...]:
        return (ShowCard(self.seat),)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Seat) and intent.number != self.seat:
            return refusal(Say.CARD_IS_FOR, self.seat)
        if intent is Command.ROLL and self.seat not in state.record.looks:
            return refusal(Say.LOOK_FIRST)
        return super().refusal(state, intent)

    def hold(self, state: State, hold: Hold) -> State:
        if self.showing or hold != ShowCard(self.seat):
            return state
        return _look(state, self.seat, replace(self, showing=True))

    def let_go(self, state: State) -> State:
        return state.go(replace(self, showing=False))

    def roll(self, state: State, chance: Random) -> State:
        return state.home()


@frozen
class LookAgain(Mode):
    """No seat is preselected, or whoever holds a stick would see that seat's card."""

    seat: int | None = None  # whose card is showing

    def question(self, state: State) -> Question:
        return Question(Ask.CARD if self.seat else Ask.WHOSE_CARD, seat=self.seat)

    def secret(self, state: State) -> int | None:
        return state.record.cards[self.seat - 1] if self.seat else None

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_SEAT

    def holds(self, state: State) -> tuple[Hold, ...]:
        return tuple(map(ShowCard, state.record.people))

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Seat) and intent.number in state.record.robots:
            return refusal(Say.IS_ROBOT, intent.number)
        return not_playing(state, intent)

    def hold(self, state: State, hold: Hold) -> State:
        if self.seat or not isinstance(hold, ShowCard):
            return state
        return _look(state, hold.seat, LookAgain(hold.seat))

    def let_go(self, state: State) -> State:
        return state.home() if self.seat else state
