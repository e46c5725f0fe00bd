"""An empty window, and the escape."""

from functools import partial
from typing import Final

from companion.controller.intents import Command, NoSeat, Seat, Window
from companion.controller.modes.play import each_seat, each_window, in_play, taking
from companion.controller.state import Ignored, Outcomes, Prompt, State, go
from companion.controller.view import Ask, Question, Refusal, Say
from companion.game.doubt import could_be_empty
from companion.game.rules import Nobody, Win

WIN_S: Final = 2.5


def claim(state: State, holder: Seat | NoSeat | None = None) -> Prompt:
    """The table says who holds the window's card, and ROLL confirms it."""
    game, window = state.game, state.game.open_window or 0
    outcomes = each_seat(game, lambda seat: go(partial(claim, holder=Seat(seat))))
    nobody = go(partial(claim, holder=NoSeat()))
    outcomes[NoSeat()] = nobody if game.may_be_unheld else Refusal(Say.SOMEBODY_HOLDS_IT)
    question = Question(
        Ask.IS_IT_NOBODY,
        (window,),
        topic="open",
        roll="confirm",
        wants_choice=True,
        dial=True,
        chosen=holder,
    )
    match holder:
        case Seat(seat):
            question = question._replace(ask=Ask.IS_IT_SEAT, values=(window, seat))
            outcomes[Command.ROLL] = taking(Win(seat))
        case NoSeat():
            outcomes[Command.ROLL] = taking(Nobody())
        case None:
            question = question._replace(ask=Ask.WHO_HOLDS)
            outcomes[Command.ROLL] = Refusal(Say.ANSWER_FIRST)
    if holder:
        outcomes[Command.UNDO] = lambda state: state.home().tell(Say.UNDID_ANSWER)
    return in_play(state, question, outcomes, None if holder else "open")


def reveal(state: State, insisted: bool = False) -> Prompt:
    """The box knows the window's card. It waits, in case the window was mistyped.

    A win shows every card and can't be undone, so ROLL alone never believes the impossible.
    """
    window, cards = state.game.open_window or 0, state.record.cards
    question = Question(
        Ask.IS_IT_EMPTY,
        (window,),
        topic="check",
        roll="reveal",
        undo="go_back",
        chosen=Window(window),
        marks={window: 0},
    )
    outcomes = each_window(lambda _: Refusal(Say.BOX_KNOWS))
    holder = next((seat for seat in state.game.staying if cards[seat - 1] == window), None)
    outcomes[Command.ROLL] = taking(Win(holder) if holder else Nobody())
    if not (insisted or could_be_empty(state.record, window)):
        question = question._replace(ask=Ask.CANT_BE_EMPTY, roll=None)
        outcomes[Command.ROLL] = Refusal(Say.NOT_EMPTY_YET, (window,))
        outcomes[Window(window)] = go(partial(reveal, insisted=True))
    return in_play(state, question, outcomes, "open")


def won(state: State) -> Prompt:
    """A run of ROLL presses must not carry on past the win."""
    question = _about_the_win(state, Ask.WON)._replace(animated=True)
    outcomes = {**_over(state), Command.ROLL: Ignored()}
    return in_play(state, question, outcomes, timer=(WIN_S, go(_score)))


def _score(state: State) -> Prompt:
    question = _about_the_win(state, Ask.SCORE)._replace(roll="play_again")
    return in_play(state, question, {**_over(state), Command.ROLL: State.next_record})


def _about_the_win(state: State, ask: Ask) -> Question:
    return Question(ask, (state.game.open_window or 0,), state.game.winner, "won")


def _over(state: State) -> Outcomes:
    outcomes = each_window(lambda _: Refusal(Say.GAME_OVER))
    if state.record.cards:
        outcomes[Command.UNDO] = Refusal(Say.CARDS_SHOWN)
    return outcomes
