"""Leaving a game: the whole table for a new one, or one player while the rest play on."""

from functools import partial

from companion.controller.intents import Command, Seat
from companion.controller.modes.play import each_seat, take
from companion.controller.state import Action, Prompt, State
from companion.controller.view import Ask, Question, Refusal, Say
from companion.game.record import Record
from companion.game.rules import PLAYERS, Quit


def who_leaves(state: State, seat: int | None = None) -> Prompt:
    """A seat that can't leave is still marked, so that the ROLL after it ends no game."""
    record = state.record

    def mark(seat: int) -> Action:
        why, mode = _must_stay(record, seat), partial(who_leaves, seat=seat)
        return lambda state: state.go(mode).refuse(why) if why else state.go(mode)

    outcomes = each_seat(state.game, mark)
    question = Question(
        Ask.NEW_GAME, topic="menu", roll="say_yes", undo="say_no", wants_choice=True
    )
    outcomes[Command.ROLL] = State.next_record
    if seat:
        question = question._replace(ask=Ask.LEAVES, values=(seat,), chosen=Seat(seat))
        outcomes[Command.ROLL] = _must_stay(record, seat) or partial(_leave, seat=seat)
    return Prompt(question, outcomes, screen=Ask.NEW_GAME)


def _must_stay(record: Record, seat: int) -> Refusal | None:
    if len(record.game.staying) <= min(PLAYERS):
        return Refusal(Say.TWO_MUST_STAY)
    return Refusal(Say.ONE_PERSON) if record.people == (seat,) else None


def _leave(state: State, seat: int) -> State:
    return take(state, Quit(seat)).tell(Say.HAS_LEFT, seat)
