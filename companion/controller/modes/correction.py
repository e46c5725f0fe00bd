"""Correcting the counts: a press takes a bar off a window in a draft, and a hold adds one.

Only holding ROLL saves the draft, so no run of presses can change a count.
"""

from functools import partial

from companion.controller.intents import Command, Intent, OneMore, Window
from companion.controller.modes.die import press_roll, second_roll
from companion.controller.modes.play import each_window, take
from companion.controller.state import Action, Ignored, Outcome, Prompt, State, go
from companion.controller.view import Ask, Cue, Question, Refusal, Say
from companion.frozen import replace
from companion.game.recount import steps_to
from companion.game.rules import BARS, WINDOWS, Phase, with_count

Counts = tuple[int, ...]


def start(state: State, window: int = 1) -> State:
    return state.go(partial(_correct, drafts=(state.game.windows,), last=window))


def window_keys(state: State, otherwise: Refusal) -> dict[Intent, Outcome]:
    """Between turns, each opens the correction, if there is a board to compare with."""
    return each_window(lambda w: partial(start, window=w) if state.has_board else otherwise)


def _correct(state: State, drafts: tuple[Counts, ...], last: int) -> Prompt:
    """`drafts` has the saved counts, and then the counts after each change."""
    game, draft = state.game, drafts[-1]
    excess, is_changed = sum(draft) - game.true_total(sum(draft)), draft != game.windows

    def change(window: int, by: int) -> Outcome:
        changed = with_count(draft, window, draft[window - 1] + by)
        if min(changed) < 0:
            return Refusal(Say.EMPTY, (window,))
        if sum(changed) > BARS:
            return Refusal(Say.TOO_MANY_BARS)
        adds_up = [Cue.ADDS_UP] * bool(excess and sum(changed) in game.true_totals)
        mode = partial(_correct, drafts=(*drafts, changed), last=window)
        return go(mode, Cue.PICK if by < 0 else Cue.PUT, *adds_up)

    def ask(state: State) -> State:
        back = go(partial(_correct, drafts=drafts, last=last))
        return state.go(partial(_ask, draft=draft, back=back, asked_at=state.now), Cue.QUESTION)

    holds = tuple(map(OneMore, WINDOWS))
    outcomes = each_window(lambda window: change(window, -1))
    outcomes |= {hold: change(hold.window, 1) for hold in holds}
    outcomes[Command.HOLD_ROLL] = ask if excess else partial(_save, draft=draft)
    outcomes[Command.ROLL] = ask if is_changed or _robot_needs_counts(state) else _close
    outcomes[Command.MENU] = Ignored()  # so UNDO has no hold, and a slow one is like any other
    if len(drafts) > 1:
        outcomes[Command.UNDO] = go(partial(_correct, drafts=drafts[:-1], last=last))
    marks = {w: bars - game.bars(w) for w, bars in zip(WINDOWS, draft, strict=True)}
    question = Question(
        Ask.CORRECT,
        (excess,),
        game.seat,
        "correct",
        roll=None if is_changed or not game.sure else "roll" if _can_roll(state) else "go_on",
        hold_roll="save",
        undo="go_back",
        wants_choice=True,
        holds=holds,
        chosen=Window(last),
        board=replace(game, windows=draft, sure=True, counting=True),
        marks={window: bars for window, bars in marks.items() if bars},
    )
    return Prompt(question, outcomes, is_busy=is_changed, is_unsaved=True)


def _ask(state: State, draft: Counts, back: Action, asked_at: float) -> Prompt:
    totals = sum(draft), state.game.true_total(sum(draft))
    question = Question(
        Ask.SAVE_TOTAL if len({*totals}) > 1 else Ask.SAVE_COUNTS,
        totals,
        state.game.seat,
        "correct",
        roll="keep_old_and_roll" if _can_roll(state) else "keep_old",
        hold_roll="save",
        undo="correct",
        board=replace(state.game, windows=draft, sure=True, counting=True),
    )
    outcomes: dict[Intent, Outcome] = {
        Command.HOLD_ROLL: partial(_save, draft=draft),
        Command.ROLL: second_roll(asked_at, lambda state: _close(state).tell(Say.OLD_COUNTS_KEPT)),
        Command.UNDO: back,
        Command.MENU: Ignored(),
    }
    return Prompt(question, outcomes, is_busy=draft != state.game.windows, is_unsaved=True)


def _robot_needs_counts(state: State) -> bool:
    return state.game.seat in state.record.robots and not state.game.sure


def _can_roll(state: State) -> bool:
    return state.game.phase is Phase.ROLL and not _robot_needs_counts(state)


def _close(state: State) -> State:
    return press_roll(state) if _can_roll(state) else state.home()


def _save(state: State, draft: Counts) -> State:
    if steps := steps_to(state.game, draft):
        return take(state, *steps).tell(Say.RECOUNTED)
    return state.home().tell(Say.NOTHING_CHANGED)
