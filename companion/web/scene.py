"""The game in play as both pages are sent it: the controller's view, ready to draw and to say."""

from dataclasses import replace
from typing import Any, Final

from companion.controller.view import Ask, Say, View
from companion.game.rules import Move, Remove
from companion.web import board, hints, question
from companion.web.phrases import Phrase, phrase

_LAST_STEPS: Final = 12
# A table knows how to answer these, and would tire of being told at every turn.
_ROUTINE: Final = (Ask.ROLL, Ask.DISCARD, Ask.MOVE_FROM, Ask.MOVE_TO, Ask.DIE)
# These pass in a moment, so a voice would only fall behind.
_FLEETING: Final = (Ask.ROLLING, Ask.LANDED, Ask.ROBOT_THINKS, Ask.WAITING)


def scene(view: View, *, every_hint: bool = False) -> dict[str, Any]:
    game, rolling = view.game, view.ask is Ask.ROLLING
    only_rolls, recounting = view.controls.kind == "button", view.ask in question.RECOUNT
    # The face is saved before the die tumbles, and the pages wait for the box to uncover it.
    played = 0 if only_rolls else len(view.steps) - rolling
    shown = replace(game, windows=view.counts, unheld=view.unheld, sure=game.sure or recounting)
    is_routine = view.ask in _ROUTINE and game.sure and not (view.notice and view.notice.refusal)
    return {
        "game": view.status["game"],
        "begun": bool(view.games),
        "won": bool(game.winner),
        "turn": view.presses if only_rolls else game.rolls,
        "presses": view.presses,
        "ask": view.ask,
        "fleeting": view.ask in _FLEETING,
        "only_rolls": only_rolls,
        "face": None if rolling else view.status["face"],
        "title": question.title(view),
        "notice": question.notice(view),
        "refused": bool(view.notice and view.notice.refusal),
        "remarks": question.remarks(view),
        "question": question.question(view),
        "shown_only": question.shown_only(view),
        "options": hints.options(view),
        "pointed": hints.pointed(view),
        "hints": [hint.words for hint in hints.hints(view) if every_hint or not is_routine],
        "seat": view.seat,
        "seats": board.seats(view.status, view.score),
        "windows": board.windows(shown, _marks(view)),
        "sure": shown.sure,
        "ledge": _ledge(view),
        "played": played,
        "steps": [
            board.tell_step(view.games[index], view.steps[index], view.robots)
            for index in range(max(0, played - _LAST_STEPS), played)
        ],
    }


def _marks(view: View) -> board.Marks:
    """Where a bar is to leave and arrive, or else where the last ones did."""
    match view.notice:
        case (Say.PUT_BACK | Say.LEAVE_BAR, (int(window),), _):
            return {window: "+"}
        case (Say.MOVE_BACK, (int(source), int(target)), _):
            return board.marks_of(Move(source, target))
    match view.ask, view.values:
        case Ask.MOVE_TO | Ask.ROBOT_DISCARDS, (int(window),):
            return board.marks_of(Remove(window))
        case Ask.ROBOT_MOVES, (int(source), int(target)):
            return board.marks_of(Move(source, target))
        case Ask.BARS_ON | Ask.PROPOSAL | Ask.IS_IT_EMPTY, (int(window), *_):
            return {window: "?"}
        case Ask.MOVE_FROM | Ask.ROBOT_THINKS, _:
            return board.marks_of(view.steps[-1])
        case Ask.ROLL | Ask.ROBOT_ROLLS | Ask.ROBOT_WAITS, _:
            changes = enumerate(view.changes, 1)
            return {window: f"{bars:+}".replace("-", "−") for window, bars in changes if bars}
    return {}


def _ledge(view: View) -> Phrase:
    if view.ask in question.RECOUNT:
        return phrase("counted", phrase("bars", sum(view.counts)))
    if view.game.sure or view.game.winner:
        return board.ledge(view.game)
    how = "hold_to" if view.controls.menu_is_held else "press_to"
    return phrase("unsure_how", phrase(how, view.controls.menu, phrase("to_pick_recount")))
