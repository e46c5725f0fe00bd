"""A person's turn: the roll, the removal and the moves, or none of them entered."""

from dataclasses import replace
from functools import partial
from typing import Final

from companion.controller.intents import Command, Intent, MoveAgain, Seat, Window
from companion.controller.modes import correction, overrule
from companion.controller.modes.die import roll_die
from companion.controller.modes.play import (
    each_window,
    in_play,
    lesson,
    take,
    taking,
    who_starts,
    with_last_turn,
)
from companion.controller.question import Answers, Board, Die, Question, ask
from companion.controller.state import Mode, Outcome, Prompt, State, go
from companion.controller.view import Cue, refusal
from companion.game import rules
from companion.game.rules import GUARD, WINDOWS, Game, Move, Remove, Skip, changes, with_count
from companion.languages import say

_MOVE_HOW: Final = say("move_how")  # for both halves of a move, so that a press rewrites little


def person_mode(game: Game) -> Mode:
    if not game.rolls:
        return _first_roll
    if not game.counting:
        return _uncounted
    return _turn if game.owed else _next_roll


def _to_roll(state: State, name: str) -> Question:
    """No old face is shown, or the next player would think that they have rolled."""
    game = state.game
    question = ask(name, answers={Command.ROLL: say("to_roll")}, seat=game.seat, badge=True)
    if game.counting:
        return question._replace(layout=Board((say("press"),), "roll", note=say("side_menu")))
    after_guard = game.face == GUARD and game.roller != game.seat
    roller = state.name(game.roller or 0)
    return question._replace(
        instruction=say("after_guard", roller) if after_guard else question.instruction,
        layout=Die("uncounted", None, say("if_empty") if game.rolls else None),
    )


def _first_roll(state: State) -> Prompt:
    question = _to_roll(state, "first_roll")._replace(dial=True, chosen=Seat(state.game.seat))
    question = question._replace(answers={**question.answers, Seat: None})
    outcomes = {Command.ROLL: roll_die, **who_starts(state.game)}
    return in_play(state, lesson(state, question), outcomes, screen="first_roll")


def _next_roll(state: State) -> Prompt:
    game, question = state.game, _to_roll(state, "roll_or_correct" if state.has_board else "roll")
    top_of_round = game.seat == game.staying_from(state.record.first_seat)
    if state.has_board and (game.face == GUARD or top_of_round or not game.sure):
        question = question._replace(chosen=Window(1))  # a quiet moment, so a cursor is out
    if state.has_board:
        question = question._replace(title_alone=say("roll_or_fix"))
    if not game.sure:
        question = question._replace(instruction=say("unsure_how"))
    question = with_last_turn(state, question._replace(pace="routine"))
    outcomes = correction.window_keys(state, refusal("roll_first"))
    return in_play(state, question, {Command.ROLL: roll_die, **outcomes})


def _uncounted(state: State) -> Prompt:
    game, following = state.game, state.name(state.game.following)
    outcomes = each_window(lambda window: go(partial(overrule.is_it_empty, window=window)))
    outcomes[Command.ROLL] = _roll_on if game.owed else roll_die
    question = _to_roll(state, "roll")
    if game.owed:
        question = question._replace(
            title=say("roll_on" if game.moves_left else "roll_on_none", game.moves_left),
            instruction=say("roll_on_how", following),
            layout=Die("uncounted", game.face, say("if_empty")),
            answers={Command.ROLL: say("to_pass_die", following)},
        )
    pointing = ask("which_window", layout=Board((say("or_roll"),), "roll"))
    return in_play(state, question._replace(pointing=pointing), outcomes)


def _turn(state: State, is_asking: bool = False) -> Prompt:
    """It `is_asking` once ROLL has come with steps owed. A second ROLL then ends the turn."""
    game, source = state.game, state.bar_in_hand
    question, outcomes = _put_down(state, source) if source else _pick_up(state)
    owed = say("then_move" if game.removal_owed else "to_move", game.moves_left)
    layout = Board((owed,) if game.moves_left else (), face=game.face)
    question = question._replace(layout=layout, seat=game.seat, badge=True, pace="routine")
    ask_first = go(partial(_turn, is_asking=True), Cue.QUESTION)
    outcomes[Command.ROLL] = ask_first if state.has_board else refusal("finish_turn")
    if is_asking:
        question = _unentered(state)._replace(board=question.board, marks=question.marks)
        outcomes[Command.ROLL] = _roll_on
        if not source:
            outcomes[Command.UNDO] = State.home
        if not state.must_count:
            outcomes[Command.HOLD_ROLL] = _stop_counting
    screen = "unentered" if is_asking else "turn"
    again = {} if source else _move_again(state)
    return in_play(
        state, question, outcomes, is_unsaved=bool(source), screen=screen, held_over=again
    )


def _move_again(state: State) -> dict[Intent, Outcome]:
    last = state.record.steps[-1]
    if isinstance(last, Move) and state.game.bars(last.source):
        return {MoveAgain(last.target): taking(last)}
    return {}


def _unentered(state: State) -> Question:
    game = state.game
    player, following = state.name(game.seat), state.name(game.following)
    step = "put" if state.bar_in_hand else "remove" if game.removal_owed else "pick"
    answers: Answers = {Window: say(f"unentered_{step}", player)}
    answers[Command.ROLL] = say("unentered_roll", following)
    answers[Command.HOLD_ROLL] = say("stop_counting")
    pointing = ask("unentered", player, layout=Board((say("unentered_side", following),), "roll"))
    how = say("unentered_face", player, game.face)
    return Question(pointing.title, how, answers=answers, pointing=pointing, seat=game.seat)


def _pick_up(state: State) -> tuple[Question, dict[Intent, Outcome]]:
    game, last = state.game, state.record.steps[-1]
    outcomes = each_window(
        lambda w: partial(touch, window=w) if game.bars(w) else refusal("empty", w)
    )
    question = ask("discard")
    if not game.removal_owed:
        question = Question(say("move_from", game.moves_left), _MOVE_HOW, marks=changes(last))
    again = (window for window, bars in changes(last).items() if bars < 0)
    likely = next((w for w in (*again, *WINDOWS) if game.bars(w)), 1)
    question = question._replace(answers={Window: None}, chosen=Window(1), likely=Window(likely))
    return question, outcomes


def _put_down(state: State, source: int) -> tuple[Question, dict[Intent, Outcome]]:
    game, last = state.game, state.record.steps[-1]
    again = last.target if isinstance(last, Move) else source
    question = Question(say("move_to", source), _MOVE_HOW, chosen=Window(source))._replace(
        answers={Window: None, MoveAgain: say("repeat_move") if game.moves_left > 1 else None},
        board=game._replace(windows=with_count(game.windows, source, game.bars(source) - 1)),
        marks={source: -1},
        labels={Window(source): say("put_back", source)},
        likely=Window(source % len(WINDOWS) + 1 if again == source else again),
    )
    drop = partial(State.put_bar_back, why="undid_pick")
    outcomes = each_window(lambda target: partial(touch, window=target))
    # The press makes the move, and its hold goes on at the next prompt.
    outcomes |= dict.fromkeys(MoveAgain(target) for target in WINDOWS if target != source)
    return question, outcomes | {Command.UNDO: drop, Command.MENU: drop}


def touch(before: State, window: int) -> State:
    """A window's key while steps are owed. Whoever presses it finishes any move that is begun."""
    state = replace(before, hands=before.hands.keeping())
    game, source = state.game, state.bar_in_hand
    if source == window:
        return replace(state, bar_in_hand=None).home(Cue.UNDO)
    if source:
        return take(state, Move(source, window))
    if not game.bars(window):
        return before.refuse(refusal("empty", window))
    if game.removal_owed:
        return take(state, Remove(window))
    return replace(state, bar_in_hand=window).home(Cue.PICK)


def _roll_on(state: State) -> State:
    """The turn was played on the board alone. A robot that is next asks for the counts first."""
    if state.game.following in state.record.robots:
        return state.play(Skip()).home(Cue.QUESTION)
    return roll_die(state, Skip())


def _stop_counting(state: State) -> State:
    return roll_die(state, rules.StopCounting()).tell("stopped_counting")
