"""A robot's turn. It shows each step, and a person moves the bar and presses ROLL."""

from dataclasses import replace
from random import Random

from companion.controller.intents import Choice, Command, Intent, Seat, Window
from companion.controller.modes.die import press_roll, roll_die
from companion.controller.modes.play import (
    EVERY_SEAT,
    EVERY_WINDOW,
    InPlay,
    before_first_roll,
    say_who_starts,
    take,
)
from companion.controller.modes.recount import start_recount
from companion.controller.requests import Think
from companion.controller.state import Mode, Question, State, refusal
from companion.controller.view import Ask, Notice, Say
from companion.frozen import frozen
from companion.game.record import Leave, Look, Undo
from companion.game.rules import Move, Phase, Remove, Step


def robot_mode(state: State, *, wait: bool = False) -> Mode:
    """A robot waits for ROLL after UNDO, or that could never get past its roll.

    It also waits after a second look, which stays named until the next step.
    """
    record, game = state.record, state.game
    if not game.sure:
        return RobotNeedsCounts()
    if game.phase is not Phase.ROLL:
        return RobotStep()
    looked = any(isinstance(e, Look) and record.looks_again(e.seat) for e in record.asides)
    first = before_first_roll(game)
    if wait or looked or isinstance(record.last_change, Undo | Leave):
        return RobotWaits(first)
    return RobotRolls(first, lasts=3 if first else 1.5)


class _RobotTurn(InPlay):
    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_WINDOW

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if isinstance(intent, Window):
            return refusal(Say.IS_ROBOT, state.game.seat)
        return super().refusal(state, intent)


class RobotNeedsCounts(_RobotTurn):
    def question(self, state: State) -> Question:
        return Question(Ask.ROBOT_NEEDS_COUNTS, seat=state.game.seat)

    def roll(self, state: State, chance: Random) -> State:
        return start_recount(state)


@frozen
class RobotWaits(_RobotTurn):
    dial: bool = False  # before the first roll, the table may give the start to another seat

    def question(self, state: State) -> Question:
        return Question(Ask.ROBOT_WAITS, seat=state.game.seat)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return EVERY_SEAT if self.dial else EVERY_WINDOW

    def chosen(self, state: State) -> Choice | None:
        return Seat(state.game.seat) if self.dial else None

    def choose(self, state: State, choice: Seat) -> State:
        return say_who_starts(state, choice)

    def roll(self, state: State, chance: Random) -> State:
        return press_roll(state, chance)


@frozen
class RobotRolls(RobotWaits):
    lasts: float = 0  # long enough to see how the turn before ended, or to say who starts

    def question(self, state: State) -> Question:
        return Question(Ask.ROBOT_ROLLS, seat=state.game.seat)

    def time_up(self, state: State, chance: Random) -> State:
        return roll_die(replace(state, notice=None), chance)


@frozen
class RobotStep(_RobotTurn):
    step: Step | None = None  # None while it thinks

    def question(self, state: State) -> Question:
        match self.step:
            case Remove(window):
                return Question(Ask.ROBOT_DISCARDS, (window,), state.game.seat)
            case Move(source, target):
                return Question(Ask.ROBOT_MOVES, (source, target), state.game.seat)
        return Question(Ask.ROBOT_THINKS, seat=state.game.seat)

    def request(self, state: State) -> Think | None:
        record, begin = state.record, state.record.begin
        if self.step or not begin:
            return None
        card = begin.cards[state.game.seat - 1]
        return Think(card, record.games, record.steps, begin.seed, begin.level)

    def answer(self, state: State, result: Step) -> State:
        early = state.notice and state.notice.name is Say.STILL_THINKING
        return replace(state, mode=RobotStep(result), notice=None if early else state.notice)

    def refusal(self, state: State, intent: Intent) -> Notice | None:
        if intent is Command.ROLL and not self.step:
            return refusal(Say.STILL_THINKING)
        return super().refusal(state, intent)

    def roll(self, state: State, chance: Random) -> State:
        return take(state, self.step) if self.step else state
