"""The table knows better than the box: whose turn it is, or that a window is empty."""

from functools import partial

from companion.controller.intents import Command, Seat, Window
from companion.controller.modes.play import each_seat, each_window, taking
from companion.controller.state import Prompt, State, go
from companion.controller.view import Ask, Question
from companion.game.rules import GiveTurn, IsEmpty


def whose_turn(state: State, seat: int | None = None) -> Prompt:
    game = state.game
    seat = seat or game.seat
    outcomes = each_seat(game, lambda other: go(partial(whose_turn, seat=other)))
    if seat != game.seat:
        outcomes[Command.ROLL] = taking(GiveTurn(seat))
    question = Question(
        Ask.WHOSE_TURN,
        (seat,),
        topic="menu",
        roll="confirm",
        undo="go_back",
        wants_choice=True,
        dial=True,
        chosen=Seat(seat),
    )
    return Prompt(question, outcomes)


def which_window(state: State) -> Prompt:
    question = Question(
        Ask.WHICH_WINDOW, topic="menu", undo="go_back", wants_choice=True, chosen=Window(1)
    )
    return Prompt(question, each_window(lambda window: go(partial(is_it_empty, window=window))))


def is_it_empty(state: State, window: int) -> Prompt:
    """Any press says no."""
    outcomes = each_window(lambda _: State.home)
    is_asked = window == state.game.open_window
    outcomes[Command.HOLD_ROLL] = State.home if is_asked else taking(IsEmpty(window))
    question = Question(
        Ask.IS_IT_EMPTY,
        (window,),
        topic="menu",
        hold_roll="say_yes",
        undo="say_no",
        chosen=Window(window),
        marks={window: 0},
    )
    return Prompt(question, outcomes)
