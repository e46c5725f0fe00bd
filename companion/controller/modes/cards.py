"""Showing each person their dealt card, and only while they hold a key. Every look is logged."""

from functools import partial

from companion.controller.intents import Command, Seat
from companion.controller.modes.play import each_seat, in_play
from companion.controller.state import Action, Mode, Outcome, Prompt, State, go
from companion.controller.view import Ask, Cue, Question, Refusal, Say
from companion.game.record import Look


def deal_to(seat: int, showing: bool = False) -> Mode:
    return partial(_dealing, seat=seat, showing=showing)


def _dealing(state: State, seat: int, showing: bool) -> Prompt:
    """The box is passed round. It stays with `seat` until ROLL, so nobody sees the next card."""
    seen = seat in state.record.looks
    outcomes = each_seat(state.game, lambda _: Refusal(Say.CARD_IS_FOR, (seat,)))
    outcomes[Seat(seat)] = _wait_for_the_hold
    question = Question(Ask.CARD, seat=seat, topic="cards", chosen=Seat(seat))
    if showing:
        outcomes[Command.LET_GO] = go(deal_to(seat))
        return in_play(state, question, outcomes, is_busy=True, secret=state.record.cards[seat - 1])
    outcomes[Look(seat)] = _look(seat, deal_to(seat, showing=True))
    outcomes[Command.ROLL] = State.home if seen else Refusal(Say.LOOK_FIRST)
    ask = Ask.CARD_SEEN if seen else Ask.PASS_TO
    question = question._replace(ask=ask, roll="go_on", holds=(Look(seat),))
    return in_play(state, question, outcomes, is_busy=True)


def look_again(state: State) -> Prompt:
    """No seat is preselected, or whoever holds a stick would see that seat's card."""

    def press(seat: int) -> Outcome:
        return Refusal(Say.IS_ROBOT, (seat,)) if seat in state.record.robots else _wait_for_the_hold

    outcomes, holds = each_seat(state.game, press), tuple(map(Look, state.record.people))
    for hold in holds:
        outcomes[hold] = _look(hold.seat, partial(_looking, seat=hold.seat))
    question = Question(
        Ask.WHOSE_CARD, topic="cards", undo="go_back", wants_choice=True, holds=holds
    )
    return Prompt(question, outcomes)


def _looking(state: State, seat: int) -> Prompt:
    question = Question(Ask.CARD, seat=seat, topic="cards")
    return Prompt(question, {Command.LET_GO: State.home}, secret=state.record.cards[seat - 1])


def _wait_for_the_hold(state: State) -> State:
    return state


def _look(seat: int, showing: Mode) -> Action:
    """A second look chirps, so that the table can tell."""
    return lambda state: state.log(Look(seat)).go(
        showing, Cue.LOOK if seat in state.record.looks else Cue.TICK
    )
