"""A person's turn: the roll, the discard and the moves, or none of them tapped."""

from dataclasses import replace
from random import Random
from typing import Final

from companion.controller.intents import (
    Choice,
    Hold,
    Intent,
    IsNotOpen,
    IsOpen,
    MoveAgain,
    Seat,
    Window,
)
from companion.controller.modes.die import press_roll
from companion.controller.modes.play import (
    EVERY_SEAT,
    EVERY_WINDOW,
    InPlay,
    as_it_stands,
    before_first_roll,
    say_who_starts,
    take,
    with_count,
)
from companion.controller.state import Question, State, refusal
from companion.controller.view import Ask, Cue, Notice, Say
from companion.frozen import frozen
from companion.game.rules import WINDOWS, Game, Move, Phase, Remove

_SECOND_ROLL_S: Final = 0.5  # any sooner, it is the same press


class FirstRoll(InPlay):
    dial = True

    def question(self, state: State) -> Question:
        return Question(Ask.FIRST_ROLL, seat=state.game.seat)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_SEAT

    def chosen(self, state: State) -> Choice:
        return Seat(state.game.seat)

    def choose(self, state: State, choice: Seat) -> State:
        return say_who_starts(state, choice)

    def roll(self, state: State, chance: Random) -> State:
        return press_roll(state, chance)


@frozen
class Turn(InPlay):
    pick: int | None = None  # the source of the move in hand

    def question(self, state: State) -> Question:
        game = state.game
        if self.pick:
            return Question(Ask.MOVE_TO, (self.pick,), game.seat)
        if game.phase is Phase.ROLL:
            return Question(Ask.ROLL, seat=game.seat)
        if game.untapped:
            return Question(Ask.ROLL_ON, (game.next_seat,), game.seat)
        return Question(Ask.DISCARD if game.removal_owed else Ask.MOVE_FROM, seat=game.seat)

    def board(self, state: State) -> Game:
        game = state.game
        if not self.pick:
            return game
        return replace(game, windows=with_count(game.windows, self.pick, game.bars(self.pick) - 1))

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_WINDOW

    def chosen(self, state: State) -> Choice | None:
        tapping = state.game.owed and not state.game.untapped
        return Window(self.pick or 1) if tapping else None

    def holds(self, state: State) -> tuple[Hold, ...]:
        if self.pick:
            return tuple(MoveAgain(self.pick, w) for w in WINDOWS if w != self.pick)
        # While the counts are sure, a slow tap on a window with bars stays a tap.
        return tuple(
            h for h in _corrections(state) if isinstance(h, IsNotOpen) or not state.game.sure
        )

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if not isinstance(intent, Window):
            return None if self.pick else super().refusal(state, intent)
        game = state.game
        if not game.owed:
            return refusal(Say.ROLL_FIRST)
        if not (self.pick or game.bars(intent.number)):
            return refusal(Say.EMPTY, intent.number)
        return None

    def choose(self, state: State, choice: Window) -> State:
        window = choice.number
        if window == self.pick:
            return state.go(Turn(), Cue.UNDO)
        if self.pick:
            return take(state, Move(self.pick, window))
        if state.game.removal_owed:
            return take(state, Remove(window))
        return state.go(Turn(window), Cue.PICK)

    def hold(self, state: State, hold: Hold) -> State:
        if not isinstance(hold, MoveAgain):
            return super().hold(state, hold)
        can_move = state.game.phase is Phase.MOVE and state.game.bars(hold.source)
        return take(state, Move(hold.source, hold.target)) if can_move else state

    def roll(self, state: State, chance: Random) -> State:
        game = state.game
        if game.phase is Phase.ROLL:
            return press_roll(state, chance)
        if not game.sure:
            return _roll_on(state, chance)
        asking = state.go(Untapped(self.pick, state.now), Cue.QUESTION)
        return asking.tell(Say.NOT_TAPPED, game.seat)

    def undo(self, state: State) -> State:
        return self.leave(state) if self.pick else super().undo(state)

    def leave(self, state: State) -> State:
        return state.home().tell(Say.LEAVE_BAR, self.pick) if self.pick else state.home()


@frozen
class Untapped(Turn):
    """ROLL came with steps owed. A tap carries on with the turn, and a second ROLL ends it."""

    asked_at: float = 0

    def question(self, state: State) -> Question:
        return Question(Ask.UNTAPPED, (state.game.next_seat,), state.game.seat)

    def holds(self, state: State) -> tuple[Hold, ...]:
        return super().holds(state) if self.pick else _corrections(state)

    def roll(self, state: State, chance: Random) -> State:
        if state.now < self.asked_at + _SECOND_ROLL_S:
            return state.go(self, Cue.QUESTION).tell(Say.NOT_TAPPED, state.game.seat)
        return _roll_on(state, chance)

    def undo(self, state: State) -> State:
        return state.go(Turn(self.pick))


def person_mode(game: Game) -> InPlay:
    return FirstRoll() if before_first_roll(game) else Turn()


def _roll_on(state: State, chance: Random) -> State:
    """The turn was played on the board alone. A robot that is next asks for the counts first."""
    game = state.game
    state = state.log(replace(as_it_stands(game), seat=game.next_seat, sure=False))
    if game.next_seat in state.record.robots:
        return state.home(Cue.QUESTION)
    return press_roll(state, chance)


def _corrections(state: State) -> tuple[Hold, ...]:
    game, steps = state.game, len(state.record.steps)
    return tuple(
        IsOpen(window, steps) if game.bars(window) else IsNotOpen(window)
        for window in WINDOWS
        if window not in game.unheld or not game.bars(window)
    )
