"""An empty window, and the escape."""

from functools import partial
from typing import Final

from companion.controller.intents import Command, Intent, NoSeat, Seat, Window
from companion.controller.modes.play import each_seat, each_window, in_play, taking
from companion.controller.state import Ignored, Outcome, Outcomes, Prompt, State, go
from companion.controller.view import Ask, Question, Refusal, Say
from companion.game.record import Record
from companion.game.rules import IsNotEmpty, Nobody, NobodyInstead, Win

WIN_S: Final = 2.5


def claim(state: State, holder: Seat | NoSeat | None = None) -> Prompt:
    """The table says who holds the window's card, and ROLL confirms it."""
    game, window = state.game, state.game.open_window or 0
    outcomes = each_seat(game, lambda seat: go(partial(claim, holder=Seat(seat))))
    outcomes[NoSeat()] = go(partial(claim, holder=NoSeat()))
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
        case NoSeat() if game.may_be_unheld:
            outcomes[Command.ROLL] = taking(Nobody())
        case NoSeat():
            oldest = _oldest_mark(state.record)
            question = question._replace(
                ask=Ask.NOBODY_INSTEAD, values=(window, oldest), roll=None, hold_roll="confirm"
            )
            outcomes[Command.ROLL] = Refusal(Say.TAKES_A_HOLD)
            outcomes[Command.HOLD_ROLL] = taking(NobodyInstead(oldest))
        case None:
            question = question._replace(ask=Ask.WHO_HOLDS, holds=(IsNotEmpty(window),))
            outcomes[Command.ROLL] = Refusal(Say.ANSWER_FIRST)
            outcomes[IsNotEmpty(window)] = taking(IsNotEmpty(window))
    if holder:
        outcomes[Command.UNDO] = lambda state: state.home().tell(Say.UNDID_ANSWER)
    return in_play(state, question, outcomes, is_unsaved=bool(holder))


def _oldest_mark(record: Record) -> int:
    def last_unmarked(window: int) -> int:
        return max(i for i, game in enumerate(record.games) if window not in game.unheld)

    return min(sorted(record.game.unheld), key=last_unmarked)


def reveal(state: State) -> Prompt:
    """The box knows the window's card. A win shows every card for good, so that takes a hold."""
    window, cards = state.game.open_window or 0, state.record.cards
    holder = next((seat for seat in state.game.staying if cards[seat - 1] == window), None)
    question = Question(
        Ask.REVEAL,
        (window,),
        topic="open",
        hold_roll="reveal",
        undo="go_back",
        dial=True,
        chosen=Window(window),
        marks={window: 0},
    )
    outcomes: dict[Intent, Outcome] = each_window(lambda _: Refusal(Say.BOX_KNOWS))
    outcomes[Command.ROLL] = Refusal(Say.TAKES_A_HOLD)
    outcomes[Command.HOLD_ROLL] = taking(Win(holder) if holder else Nobody())
    if state.has_board:
        question = question._replace(
            ask=Ask.REALLY_EMPTY, topic="check", holds=(IsNotEmpty(window),)
        )
        outcomes[IsNotEmpty(window)] = taking(IsNotEmpty(window))
    return in_play(state, question, outcomes)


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
