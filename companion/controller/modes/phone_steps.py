"""A whole step from a phone or a program. It is taken or declined, and never half made."""

from typing import Final

from companion.controller.intents import Count, Enter
from companion.controller.modes.play import take, undo
from companion.controller.modes.recount import likely_seat, steps_of
from companion.controller.state import State
from companion.controller.view import Cue, Declined, Say
from companion.game import public, rules
from companion.game.rules import Move, Phase, Recount, Remove

_REASONS: Final[dict[type, str]] = {
    rules.NoSuchWindow: "no_window",
    rules.EmptyWindow: "empty",
    rules.SameWindow: "same_window",
    rules.BadCount: "bad_count",
}


def enter(state: State, entry: Enter) -> State | Declined:
    record, game, step = state.record, state.game, entry.step
    if entry.revision not in (None, record.revision):
        return Declined("stale")
    if (
        not (state.prompt.is_home or state.prompt.cut_short)
        or state.prompt.question.topic == "cards"
    ):
        return Declined("busy")
    if public.phase(record) is Phase.SETUP or not state.equipment.tracks_game:
        return Declined("not_begun")
    needs_counts = isinstance(step, Count) and not game.sure
    if game.seat in record.robots and not (game.winner or needs_counts):
        return Declined("robot")
    try:
        return _take(state, entry)
    except rules.IllegalStep as error:
        return Declined(_REASONS.get(type(error), game.phase.value))


def _take(state: State, entry: Enter) -> State | Declined:
    game = state.game
    match step := entry.step:
        case Remove(window):
            return take(state, step).tell(Say.PHONE_REMOVED, window)
        case Move(source, target):
            return take(state, step).tell(Say.PHONE_MOVED, source, target)
        case Count(windows, player):
            draft = Recount(windows, game.seat, tuple(sorted(game.unheld)))
            seat = likely_seat(game, draft) if player is None else player
            if seat not in game.staying:
                return Declined("no_seat")
            steps = steps_of(game, Recount(windows, seat, draft.unheld))
            return take(state, *steps).tell(Say.PHONE_COUNTED)
    if not state.record.has_steps_to_undo:
        return Declined("nothing_to_undo")
    if game.winner and state.record.cards:
        return Declined("cards_shown")
    return undo(state).home(Cue.UNDO).tell(Say.PHONE_UNDID)
