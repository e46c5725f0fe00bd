"""A person's turn: the roll, the discard and the moves, or none of them entered."""

from functools import partial
from typing import Final, Literal

from companion.controller.intents import Command, Intent, Seat, Window
from companion.controller.modes import check
from companion.controller.modes.die import press_roll
from companion.controller.modes.play import (
    each_window,
    in_play,
    last_turn,
    take,
    taking,
    who_starts,
)
from companion.controller.state import Mode, Outcome, Pick, Prompt, State, go
from companion.controller.view import Ask, Cue, Question, Refusal, Say
from companion.frozen import replace
from companion.game.rules import WINDOWS, Game, Move, Recount, Remove, Skip, changes, with_count

_INVITE_S: Final = 2
_SECOND_ROLL_S: Final = 0.5  # any sooner, it is the same press


def person_mode(game: Game) -> Mode:
    return _turn if game.owed else _next_roll if game.rolls else _first_roll


def _first_roll(state: State) -> Prompt:
    seat = state.game.seat
    question = Question(
        Ask.FIRST_ROLL, seat=seat, roll="roll", wants_choice=True, dial=True, chosen=Seat(seat)
    )
    return in_play(state, question, {Command.ROLL: press_roll, **who_starts(state.game)})


def _next_roll(state: State, invites: bool = False) -> Prompt:
    game, record = state.game, state.record
    outcomes = {Command.ROLL: press_roll, **check.window_keys(state, Refusal(Say.ROLL_FIRST))}
    if invites:
        return in_play(state, check.next_change(state, game.windows), outcomes, calls="any")
    question = Question(
        Ask.ROLL, seat=game.seat, pace="routine", roll="roll", marks=last_turn(record)
    )
    just_counted = any(isinstance(step, Recount) for step in record.last_action)
    will_invite = check.is_open(record) and game.is_counted and not just_counted
    timer = (_INVITE_S, go(partial(_next_roll, invites=True))) if will_invite else None
    return in_play(state, question, outcomes, calls="any", timer=timer)


def _turn(state: State, asked_at: float | None = None) -> Prompt:
    """`asked_at` is when ROLL came with steps owed. A second ROLL then ends the turn."""
    game, pick = state.game, state.picks.get(state.source)
    question, outcomes = _put_down(state, pick) if pick else _pick_up(state)
    outcomes[Command.ROLL] = _ask_first if game.sure else _roll_on
    if asked_at is not None:
        question = question._replace(
            ask=Ask.UNTAPPED,
            values=(game.following,),
            pace=None,
            roll="pass_die",
            wants_choice=True,
        )
        outcomes[Command.ROLL] = partial(_roll_again, asked_at=asked_at)
        outcomes[Command.UNDO] = go(_turn)
    # While the counts are sure, a slow press on a window with bars stays a press.
    calls: Literal["any", "empty"] = "empty" if game.sure and asked_at is None else "any"
    return in_play(state, question, outcomes, None if pick else calls)


def _pick_up(state: State) -> tuple[Question, dict[Intent, Outcome]]:
    game, last = state.game, state.record.steps[-1]

    def lift(window: int) -> Outcome:
        if not game.bars(window):
            return Refusal(Say.EMPTY, (window,))
        if game.removal_owed:
            return taking(Remove(window))
        return lambda state: state.with_pick(Pick(window, game.bars(window))).home(Cue.PICK)

    outcomes = each_window(lift)
    if isinstance(last, Move) and game.bars(last.source):
        outcomes[last] = taking(last)
    question = Question(Ask.DISCARD, seat=game.seat)
    if not game.is_counted:
        return Question(Ask.ROLL_ON, (game.following,), game.seat, roll="pass_die"), outcomes
    if not game.removal_owed:
        question = question._replace(
            ask=Ask.MOVE_FROM, values=(game.moves_left,), marks=changes(last)
        )
    chosen = None if game.untapped else Window(1)
    return question._replace(pace="routine", wants_choice=True, chosen=chosen), outcomes


def _put_down(state: State, pick: Pick) -> tuple[Question, dict[Intent, Outcome]]:
    game, source = state.game, pick.window

    def put(state: State, target: int) -> State:
        state = state.with_pick(None)
        if target == source:
            return state.home(Cue.UNDO)
        if game.bars(source) < pick.bars:
            return state.home().refuse(Refusal(Say.TOO_LATE))
        return take(state, Move(source, target))

    def drop(state: State) -> State:
        return state.with_pick(None).home().tell(Say.UNDID_PICK, source)

    left = min(game.bars(source), pick.bars - 1)
    question = Question(
        Ask.MOVE_TO,
        (source,),
        game.seat,
        pace="routine",
        wants_choice=True,
        holds=tuple(Move(source, target) for target in WINDOWS if target != source),
        chosen=None if game.untapped else Window(source),
        board=replace(game, windows=with_count(game.windows, source, left)),
        marks={source: -1},
    )
    outcomes = each_window(lambda target: partial(put, target=target))
    return question, outcomes | {Command.UNDO: drop, Command.MENU: drop}


def _ask_first(state: State) -> State:
    return state.go(partial(_turn, asked_at=state.now), Cue.QUESTION)


def _roll_again(state: State, asked_at: float) -> State:
    too_soon = state.now < asked_at + _SECOND_ROLL_S
    return state.go(state.mode, Cue.QUESTION) if too_soon else _roll_on(state)


def _roll_on(state: State) -> State:
    """The turn was played on the board alone. A robot that is next asks for the counts first."""
    if state.game.following in state.record.robots:
        return state.play(Skip()).home(Cue.QUESTION)
    return press_roll(state, Skip())
