"""A person's turn: the roll, the removal and the moves, or none of them entered."""

from functools import partial

from companion.controller.intents import Command, Intent, Seat, Window
from companion.controller.modes import correction, hands, overrule
from companion.controller.modes.die import press_roll, second_roll
from companion.controller.modes.play import (
    each_window,
    in_play,
    last_turn,
    take,
    taking,
    who_starts,
)
from companion.controller.state import Mode, Outcome, Prompt, State, go
from companion.controller.view import Ask, Cue, Question, Refusal, Say
from companion.frozen import replace
from companion.game.rules import (
    GUARD,
    WINDOWS,
    Game,
    Move,
    Remove,
    Skip,
    StopCounting,
    changes,
    with_count,
)


def person_mode(game: Game) -> Mode:
    if not game.rolls:
        return _first_roll
    if not game.counting:
        return _uncounted
    return _turn if game.owed else _next_roll


def _first_roll(state: State) -> Prompt:
    seat = state.game.seat
    question = Question(
        Ask.FIRST_ROLL, seat=seat, roll="roll", wants_choice=True, dial=True, chosen=Seat(seat)
    )
    outcomes = {Command.ROLL: press_roll, **who_starts(state.game)}
    return in_play(state, question, outcomes, screen="first_roll")


def _next_roll(state: State) -> Prompt:
    game, record = state.game, state.record
    question = Question(
        Ask.ROLL, seat=game.seat, pace="routine", roll="roll", marks=last_turn(record)
    )
    top_of_round = game.seat == game.staying_from(record.first_seat)
    if state.has_board and (game.face == GUARD or top_of_round or not game.sure):
        question = question._replace(ask=Ask.ROLL_OR_CORRECT, chosen=Window(1))
    outcomes = correction.window_keys(state, Refusal(Say.ROLL_FIRST))
    return in_play(state, question, {Command.ROLL: press_roll, **outcomes})


def _uncounted(state: State) -> Prompt:
    game = state.game
    outcomes = each_window(lambda window: go(partial(overrule.is_it_empty, window=window)))
    outcomes[Command.ROLL] = _roll_on if game.owed else press_roll
    question = Question(Ask.ROLL, seat=game.seat, roll="roll")
    if game.owed:
        question = Question(Ask.ROLL_ON, (game.following,), game.seat, roll="pass_die")
    return in_play(state, question, outcomes)


def _turn(state: State, asked_at: float | None = None) -> Prompt:
    """`asked_at` is when ROLL came with steps owed. A second ROLL then ends the turn."""
    game, source = state.game, state.bar_in_hand
    question, outcomes = _put_down(state, source) if source else _pick_up(state)
    outcomes[Command.ROLL] = _ask_first if state.has_board else Refusal(Say.FINISH_TURN)
    if asked_at is not None:
        question = question._replace(
            ask=Ask.UNENTERED, values=(game.following,), pace=None, roll="pass_die", chosen=None
        )
        outcomes[Command.ROLL] = second_roll(asked_at, _roll_on)
        if not source:
            outcomes[Command.UNDO] = State.home
        if not state.must_count:
            question = question._replace(hold_roll="stop_counting")
            outcomes[Command.HOLD_ROLL] = _stop_counting
    screen = Ask.UNENTERED if asked_at else "turn"
    return in_play(state, question, outcomes, is_unsaved=bool(source), screen=screen)


def _pick_up(state: State) -> tuple[Question, dict[Intent, Outcome]]:
    game, last = state.game, state.record.steps[-1]
    outcomes = each_window(
        lambda w: partial(touch, window=w) if game.bars(w) else Refusal(Say.EMPTY, (w,))
    )
    if isinstance(last, Move) and game.bars(last.source):
        outcomes[last] = taking(last)
    question = Question(Ask.DISCARD, seat=game.seat)
    if not game.removal_owed:
        question = Question(Ask.MOVE_FROM, (game.moves_left,), game.seat, marks=changes(last))
    return question._replace(pace="routine", wants_choice=True, chosen=Window(1)), outcomes


def _put_down(state: State, source: int) -> tuple[Question, dict[Intent, Outcome]]:
    game = state.game
    question = Question(
        Ask.MOVE_TO,
        (source,),
        game.seat,
        pace="routine",
        wants_choice=True,
        holds=tuple(Move(source, target) for target in WINDOWS if target != source),
        chosen=Window(source),
        board=replace(game, windows=with_count(game.windows, source, game.bars(source) - 1)),
        marks={source: -1},
    )
    drop = partial(hands.put_bar_back, why=Say.UNDID_PICK)
    outcomes = each_window(lambda target: partial(touch, window=target))
    return question, outcomes | {Command.UNDO: drop, Command.MENU: drop}


def touch(before: State, window: int) -> State:
    """A window's key while steps are owed."""
    if refusal := hands.kept_by_another(before):
        return before.refuse(refusal)
    state = hands.keep(before)
    game, source = state.game, state.bar_in_hand
    if source == window:
        return replace(state, bar_in_hand=None).home(Cue.UNDO)
    if source:
        return take(state, Move(source, window))
    if not game.bars(window):
        return before.refuse(Refusal(Say.EMPTY, (window,)))
    if game.removal_owed:
        return take(state, Remove(window))
    return replace(state, bar_in_hand=window).home(Cue.PICK)


def _ask_first(state: State) -> State:
    return state.go(partial(_turn, asked_at=state.now), Cue.QUESTION)


def _roll_on(state: State) -> State:
    """The turn was played on the board alone. A robot that is next asks for the counts first."""
    if state.game.following in state.record.robots:
        return state.play(Skip()).home(Cue.QUESTION)
    return press_roll(state, Skip())


def _stop_counting(state: State) -> State:
    return press_roll(state, StopCounting()).tell(Say.STOPPED_COUNTING)
