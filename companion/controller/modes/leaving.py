"""Leaving a game: the whole table for a new one, or one player while the rest play on."""

from functools import partial

from companion.controller.intents import PLACES, Command, Intent, Seat
from companion.controller.modes.play import take
from companion.controller.state import Detour, Outcome, Prompt, State, go
from companion.controller.view import Ask, Question, Refusal, Say
from companion.game.record import Record
from companion.game.rules import PLAYERS, Quit, Skip


def who_leaves(state: State, seat: int | None = None) -> Prompt:
    """A seat that can't leave is still marked, so that the ROLL after it ends no game."""
    outcomes: dict[Intent, Outcome] = {Command.ROLL: State.next_record}
    for other in range(1, PLACES + 1):
        why, mode = _must_stay(state.record, other), partial(who_leaves, seat=other)
        outcomes[Seat(other)] = Detour(why, mode) if why else go(mode)
    question = Question(
        Ask.NEW_GAME, topic="menu", roll="say_yes", undo="say_no", wants_choice=True, dial=True
    )
    if seat:
        question = question._replace(ask=Ask.LEAVES, values=(seat,), chosen=Seat(seat))
        outcomes[Command.ROLL] = _must_stay(state.record, seat) or partial(_leave, seat=seat)
    return Prompt(question, outcomes)


def _must_stay(record: Record, seat: int) -> Refusal | None:
    if seat not in record.game.staying:
        return Refusal(Say.NOT_PLAYING, (seat,))
    if len(record.game.staying) <= min(PLAYERS):
        return Refusal(Say.TWO_MUST_STAY)
    return Refusal(Say.ONE_PERSON) if record.people == (seat,) else None


def _leave(state: State, seat: int) -> State:
    """What they still owe may have been played on the board."""
    is_unentered = seat == state.game.seat and state.game.owed and state.has_board
    return take(state, *([Skip()] if is_unentered else []), Quit(seat)).tell(Say.HAS_LEFT, seat)
