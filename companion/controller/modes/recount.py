"""Making the box agree with the board: the counts, whose turn it is, and a wrong "nobody".

Nothing is saved before the last page, and UNDO goes back one page or one change at a time.
"""

from dataclasses import replace
from functools import partial

from companion.controller.intents import AMOUNTS, Add, Command, Intent, Seat, Window
from companion.controller.modes.play import each_seat, each_window, take
from companion.controller.state import Action, Outcome, Outcomes, Prompt, State, go
from companion.controller.view import Ask, Question, Refusal, Say
from companion.game.rules import (
    BARS,
    WINDOWS,
    Game,
    Phase,
    Recount,
    Remove,
    Step,
    as_it_stands,
    play,
    with_count,
)


def start_recount(state: State) -> State:
    draft = replace(as_it_stands(state.game), sure=True)
    return state.go(partial(_counts, draft=draft, back=_give_up))


def _excess(game: Game, windows: tuple[int, ...]) -> int:
    """While a discard is owed, the total is right with that bar or without it.

    A table that enters nothing is taken to have made it.
    """
    if not game.total_is_known or game.total - game.removal_owed <= sum(windows) <= game.total:
        return 0
    return sum(windows) - game.total + (game.removal_owed and not game.is_counted)


def _page(
    state: State, question: Question, outcomes: Outcomes, draft: Recount, back: Action
) -> Prompt:
    """The menu key is a slow UNDO, which must not drop every change at once."""
    board = replace(state.game, windows=draft.windows, unheld=frozenset(draft.unheld), sure=True)
    leave = _give_up if draft.windows == state.game.windows else back
    return Prompt(
        question._replace(topic="recount", undo="go_back", wants_choice=True, board=board),
        {Command.UNDO: back, Command.MENU: leave, **outcomes},
        screen=question.holds or None,  # the two asks about one count share their cursor
    )


def _counts(state: State, draft: Recount, back: Action, last: int = 1) -> Prompt:
    excess, extra = _excess(state.game, draft.windows), sum(draft.windows) - BARS
    here = go(partial(_counts, draft=draft, back=back, last=last))

    def adjust(window: int) -> Outcome:
        """Offer the count that would make the total right, in case this is the last wrong one."""
        right = draft.windows[window - 1] - excess
        proposal = right if excess and right >= 0 else None
        return go(partial(_adjust, was=draft, back=here, window=window, proposal=proposal))

    outcomes = each_window(adjust)
    outcomes[Command.ROLL] = (
        Refusal(Say.TOO_MANY_BARS, (extra,))
        if extra > 0
        else partial(_on_to_turn, draft=draft, back=here)
    )
    question = Question(Ask.COUNTS, (excess,), roll="go_on", chosen=Window(last))
    return _page(state, question, outcomes, draft, back)


def _adjust(
    state: State,
    was: Recount,
    back: Action,
    window: int,
    added: int = 0,
    proposal: int | None = None,
) -> Prompt:
    def with_bars(bars: int) -> Recount:
        return replace(was, windows=with_count(was.windows, window, bars))

    def add(more: int) -> Action:
        total = added + min(BARS - bars, max(-bars, more))
        return go(partial(_adjust, was=was, back=back, window=window, added=total))

    bars, amounts = was.windows[window - 1] + added, tuple(map(Add, AMOUNTS))
    question = Question(
        Ask.BARS_ON,
        (window, bars),
        roll="confirm",
        holds=amounts,
        chosen=amounts[0],
        marks={window: 0},
    )
    done = go(partial(_counts, draft=with_bars(bars), back=back, last=window)) if added else back
    if proposal is not None:
        question = question._replace(
            ask=Ask.PROPOSAL, values=(window, bars, proposal), roll="say_yes"
        )
        done = go(partial(_counts, draft=with_bars(proposal), back=back, last=window))
    outcomes: dict[Intent, Outcome] = {amount: add(amount.bars) for amount in amounts}
    return _page(state, question, {Command.ROLL: done, **outcomes}, with_bars(bars), back)


def _on_to_turn(state: State, draft: Recount, back: Action) -> State:
    game = state.game
    seat = likely_seat(game, draft)
    state = state.go(partial(_whose_turn, draft=replace(draft, seat=seat), back=back))
    excess = _excess(game, draft.windows)
    return state.tell(Say.TOTAL_IS_OFF, abs(excess)) if excess else state


def _whose_turn(state: State, draft: Recount, back: Action) -> Prompt:
    def with_seat(seat: int) -> Action:
        return go(partial(_whose_turn, draft=replace(draft, seat=seat), back=back))

    outcomes = each_seat(state.game, with_seat)
    # With dealt cards it is the box that says "nobody", and it is never wrong.
    if state.game.unheld and not state.record.cards:
        outcomes[Command.ROLL] = go(partial(_wrong_cross, draft=draft, back=with_seat(draft.seat)))
    else:
        outcomes[Command.ROLL] = partial(_save, draft=draft)
    question = Question(Ask.WHOSE_TURN, roll="confirm", dial=True, chosen=Seat(draft.seat))
    return _page(state, question, outcomes, draft, back)


def _wrong_cross(state: State, draft: Recount, back: Action) -> Prompt:
    def switch(window: int) -> Outcome:
        if window not in state.game.unheld:
            return Refusal(Say.NOT_MARKED, (window,))
        unheld = tuple(sorted({*draft.unheld} ^ {window}))
        return go(partial(_wrong_cross, draft=replace(draft, unheld=unheld), back=back))

    question = Question(Ask.WRONG_CROSS, roll="go_on", chosen=Window(min(state.game.unheld)))
    outcomes = each_window(switch) | {Command.ROLL: partial(_save, draft=draft)}
    return _page(state, question, outcomes, draft, back)


def _give_up(state: State) -> State:
    return state.home().tell(Say.NOTHING_CHANGED)


def _save(state: State, draft: Recount) -> State:
    if draft == as_it_stands(state.game):
        return _give_up(state)
    return take(state, *steps_of(state.game, draft)).tell(Say.RECOUNTED)


def _has_discarded(game: Game, draft: Recount) -> bool:
    return game.removal_owed and sum(draft.windows) == game.total - 1


def likely_seat(game: Game, draft: Recount) -> int:
    """A total that shows the discard shows the whole turn, unless the moves are plainly to come."""
    seat = game.staying_from(play(game, draft).seat)
    changed = sum(now != then for now, then in zip(draft.windows, game.windows, strict=True))
    moves_to_come = game.sure and game.moves_left and changed == 1
    return game.following if _has_discarded(game, draft) and not moves_to_come else seat


def steps_of(game: Game, draft: Recount) -> list[Step]:
    """What to log so that the draft's seat is to play, and owes no bar that the draft has lost."""
    steps: list[Step] = []
    if _has_discarded(game, draft) and draft.seat == game.seat and game.phase is Phase.REMOVE:
        barred = (w for w in WINDOWS if game.bars(w))
        steps.append(Remove(min(barred, key=lambda w: draft.windows[w - 1] - game.bars(w))))
        game = play(game, steps[0])
    # A seat that owes nothing more passes the turn on. To roll again, it must be handed it back.
    if (seat := play(game, draft).seat) != draft.seat:
        steps.append(replace(draft, seat=seat))
    return [*steps, draft]
