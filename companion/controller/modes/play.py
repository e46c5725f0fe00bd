"""What all modes of a game in play share: steps, UNDO, seats, and windows that are called empty."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Final

from companion.controller.intents import Command, Intent, IsOpen, Seat, Window
from companion.controller.state import Action, Outcome, Outcomes, Prompt, State
from companion.controller.view import Cue, Question, Refusal, Say
from companion.game.record import Record, Undo
from companion.game.rules import (
    PLAYERS,
    WINDOWS,
    Game,
    IsEmpty,
    IsNotEmpty,
    Move,
    Nobody,
    Phase,
    Recount,
    Remove,
    Roll,
    Skip,
    Starts,
    Step,
    changes,
)

_WINDOWS: Final = tuple(map(Window, WINDOWS))
_SEATS: Final = tuple(map(Seat, range(1, max(PLAYERS) + 1)))
_STEP_CUES: Final[dict[type, Cue]] = {Remove: Cue.DISCARD, Move: Cue.PUT}
_PHASE_CUES: Final = {Phase.CLAIM: Cue.OPEN, Phase.OVER: Cue.ESCAPE}
_UNDID: Final[dict[type, Say]] = {
    Roll: Say.UNDID_ROLL,
    Skip: Say.UNDID_ROLL_ON,
    Starts: Say.UNDID_FIRST,
    Recount: Say.UNDID_RECOUNT,
}


def in_play(state: State, question: Question, outcomes: Outcomes, **more: Any) -> Prompt:
    """A prompt at which UNDO takes back the last action."""
    stands = state.record.looks and not state.record.has_steps_to_undo
    outcomes = {Command.UNDO: Refusal(Say.DEAL_STANDS) if stands else _undo, **outcomes}
    return Prompt(question, outcomes, is_home=True, screen=question.topic or "turn", **more)


def each_window(outcome: Callable[[int], Outcome]) -> dict[Intent, Outcome]:
    return {window: outcome(window.number) for window in _WINDOWS}


def each_seat(game: Game, outcome: Callable[[int], Outcome]) -> dict[Intent, Outcome]:
    return {
        seat: outcome(number) if number in game.seats else Refusal(Say.NOT_PLAYING, (number,))
        for number, seat in enumerate(_SEATS, 1)
    }


def taking(*steps: Step) -> Action:
    return lambda state: take(state, *steps)


def take(state: State, *steps: Step) -> State:
    after, last = state.play(*steps), steps[-1]
    ends_turn = state.game.mid_turn and after.game.phase is Phase.ROLL
    cues = (_STEP_CUES.get(type(last)), _PHASE_CUES.get(after.game.phase))
    after = after.home(*filter(None, cues), *[Cue.TURN_ENDS] * ends_turn)
    if isinstance(last, Nobody):
        return after.tell(Say.NOBODY_HOLDS, state.game.open_window or 0)
    return after


def who_starts(game: Game) -> dict[Intent, Outcome]:
    return each_seat(game, lambda seat: State.home if seat == game.seat else taking(Starts(seat)))


def last_turn(record: Record) -> dict[int, int]:
    """What the last turn did to the windows, unless a correction has come since."""
    for index in reversed(range(len(record.steps))):
        if not isinstance(step := record.steps[index], Remove | Move | Nobody):
            return changes(*record.steps[index:]) if isinstance(step, Roll) else {}
    return {}


def call(state: State, hold: IsOpen | IsNotEmpty) -> State:
    """The table may know better than the counts whether a window is empty."""
    if isinstance(hold, IsOpen) != bool(state.game.bars(hold.window)):
        return state
    state = replace(state.with_pick(None), notice=None)
    if isinstance(hold, IsNotEmpty):
        return take(state, hold)
    return take(state.log(*[Undo()] * (len(state.record.steps) - hold.steps)), IsEmpty(hold.window))


def _undo(state: State) -> State:
    """Take back an action, or else the beginning, and say which."""
    action = state.record.last_action
    after = state.log(*[Undo()] * (len(action) or 1)).home()
    match action[-1:]:
        case (Remove(window),):
            return after.tell(Say.PUT_BACK, window)
        case (Move(source, target),):
            return after.tell(Say.MOVE_BACK, target, source)
        case (step,):
            return after.tell(_UNDID.get(type(step), Say.UNDID_ANSWER))
    return after.tell(Say.UNDID_START)
