"""The check: between turns, one press for each bar that is out of place puts the counts right.

The box knows the true total, so it knows whether the next press takes a bar off or adds one.
"""

from dataclasses import replace
from functools import partial

from companion.controller.intents import Command, Intent
from companion.controller.modes.die import press_roll
from companion.controller.modes.play import each_window, in_play, take
from companion.controller.modes.recount import start_recount
from companion.controller.state import Action, Outcome, Prompt, State
from companion.controller.view import Ask, Cue, Question, Refusal, Say
from companion.game.record import Record
from companion.game.rules import GUARD, WINDOWS, Check, Phase, play, with_count


def is_open(record: Record) -> bool:
    """After a guard, at the top of each round, and while the counts are unsure."""
    game = record.game
    top_of_round = game.seat == game.staying_from(record.first_seat)
    is_quiet = game.face == GUARD or top_of_round or not game.sure
    return bool(game.rolls and is_quiet and game.total_is_known)


def window_keys(state: State, otherwise: Refusal) -> dict[Intent, Outcome]:
    """What they do between turns."""
    if not is_open(state.record):
        return each_window(lambda _: otherwise)
    return _changes(state, state.game.windows, State.home)


def next_change(state: State, draft: tuple[int, ...]) -> Question:
    game, excess = state.game, sum(draft) - state.game.total
    marks = {w: bars - game.bars(w) for w, bars in zip(WINDOWS, draft, strict=True)}
    return Question(
        Ask.TOO_HIGH if excess > 0 else Ask.TOO_LOW if excess else Ask.CHECK,
        (abs(excess),) if excess else (),
        game.seat,
        roll="roll",
        wants_choice=True,
        board=replace(game, windows=draft),
        marks={window: bars for window, bars in marks.items() if bars},
    )


def _changes(state: State, draft: tuple[int, ...], back: Action) -> dict[Intent, Outcome]:
    by = -1 if sum(draft) >= state.game.total else 1

    def change(window: int) -> Outcome:
        if draft[window - 1] + by < 0:
            return Refusal(Say.EMPTY, (window,))
        changed = with_count(draft, window, draft[window - 1] + by)
        adds_up = [Cue.ADDS_UP] * (sum(changed) == state.game.total)
        mode = partial(_drafting, draft=changed, back=back)
        return lambda state: state.go(mode, Cue.PICK if by < 0 else Cue.PUT, *adds_up)

    return each_window(change)


def _drafting(state: State, draft: tuple[int, ...], back: Action) -> Prompt:
    here = partial(_drafting, draft=draft, back=back)
    question = next_change(state, draft)._replace(undo="go_back")
    outcomes = _changes(state, draft, lambda state: state.go(here))
    outcomes |= {Command.UNDO: back, Command.MENU: _drop, Command.ROLL: _drop_and_roll}
    if question.ask is Ask.CHECK:
        question = question._replace(ask=Ask.ADDS_UP, roll="save")
        outcomes[Command.ROLL] = partial(_save, check=Check(draft))
    return in_play(state, question, outcomes, calls="any")


def _drop(state: State) -> State:
    return state.home().tell(Say.CHECK_DROPPED)


def _drop_and_roll(state: State) -> State:
    needs_counts = state.game.seat in state.record.robots and not state.game.sure
    return start_recount(_drop(state)) if needs_counts else press_roll(_drop(state))


def _save(state: State, check: Check) -> State:
    can_roll = play(state.game, check).phase is Phase.ROLL
    return press_roll(state, check) if can_roll else take(state, check)
