"""Leaving a game: the whole table for a new one, or one player while the rest play on."""

from functools import partial

from companion.controller.intents import PLACES, Command, Intent, Seat
from companion.controller.modes.play import take
from companion.controller.question import IN_MENU, SAY_NO, Answers, ask
from companion.controller.state import Action, Detour, Outcome, Prompt, State, go
from companion.controller.view import Refusal, refusal
from companion.game.record import Record
from companion.game.rules import PLAYERS, Quit, Skip
from companion.languages import say


def who_leaves(state: State, seat: int | None = None, anew: Action = State.next_record) -> Prompt:
    """A seat that can't leave is still marked, so that the ROLL after it ends no game."""
    outcomes: dict[Intent, Outcome] = {Command.ROLL: anew}
    for other in range(1, PLACES + 1):
        why, mode = _must_stay(state.record, other), partial(who_leaves, seat=other)
        outcomes[Seat(other)] = Detour(why, mode) if why else go(mode)
    name = "play_again" if state.game.winner else "new_game"
    question = ask(name)
    answers: Answers = {Command.ROLL: say(f"{name}_roll"), Seat: say(f"{name}_pick")}
    answers[Command.UNDO] = say("go_back" if state.game.winner else "new_game_undo")
    if seat:
        question = ask("leaves", state.name(seat), chosen=Seat(seat))
        answers = {Command.ROLL: say("leaves_roll"), Seat: None, **SAY_NO}
        outcomes[Command.ROLL] = _must_stay(state.record, seat) or partial(_leave, seat=seat)
    question = question._replace(answers=answers, heading=IN_MENU, yes_or_no=True, dial=True)
    return Prompt(question, outcomes)


def _must_stay(record: Record, seat: int) -> Refusal | None:
    if seat not in record.game.staying:
        return refusal("not_playing", seat)
    if len(record.game.staying) <= min(PLAYERS):
        return refusal("two_must_stay")
    return refusal("one_person") if record.people == (seat,) else None


def _leave(state: State, seat: int) -> State:
    """What they still owe may have been played on the board."""
    if state.game.winner:
        return state.next_record(leaver=seat)
    is_unentered = seat == state.game.seat and state.game.owed and state.has_board
    steps = (Skip(), Quit(seat)) if is_unentered else (Quit(seat),)
    return take(state, *steps).tell("has_left", state.name(seat))
