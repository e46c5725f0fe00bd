"""The game in play as both pages are sent it: the controller's view, ready to draw and to say."""

from typing import Any, Final

from companion.controller.view import Ask, Refusal, View
from companion.web import board, hints, question
from companion.web.phrases import Phrase, phrase

_LAST_STEPS: Final = 12


def scene(view: View, *, every_hint: bool = False) -> dict[str, Any]:
    game, asked, only_rolls = view.game, view.question, not view.tracks_game
    rolling, refused = asked.ask is Ask.ROLLING, isinstance(view.news.notice, Refusal)
    # The face is saved before the die tumbles, and the pages wait for the box to uncover it.
    played = 0 if only_rolls else len(view.steps) - rolling
    is_routine = asked.pace == "routine" and game.sure and not refused
    return {
        "game": view.status["game"],
        "begun": bool(view.games),
        "won": bool(game.winner),
        "turn": view.presses if only_rolls else game.rolls,
        "presses": view.presses,
        "ask": asked.ask,
        "fleeting": asked.pace == "fleeting",
        "only_rolls": only_rolls,
        "face": None if rolling else view.status["face"],
        "title": question.title(view),
        "notice": question.notice(view),
        "refused": refused,
        "remarks": question.remarks(view),
        "question": question.question(view),
        "shown_only": question.shown_only(view),
        "options": hints.options(view),
        "pointed": hints.pointed(view),
        "hints": [hint.words for hint in hints.hints(view) if every_hint or not is_routine],
        "seat": asked.seat,
        "seats": board.seats(view.status, view.score),
        "windows": board.windows(view.board, asked.marks),
        "sure": view.board.sure,
        "counting": view.board.counting,
        "has_board": view.has_board,
        "ledge": _ledge(view),
        "saved": {
            "revision": view.status["revision"],
            "phase": view.status["phase"],
            "windows": game.windows,
            "totals": (game.true_totals[0], game.true_totals[-1]),
        },
        "played": played,
        "steps": [
            board.tell_step(view.games[index], view.steps[index], view.robots)
            for index in range(max(0, played - _LAST_STEPS), played)
        ],
    }


def _ledge(view: View) -> Phrase:
    game = view.game
    if view.question.topic == "correct":
        bars = sum(view.board.windows)
        true = game.true_total(bars)
        if bars == true:
            return phrase("total_right", phrase("bars", bars))
        off = phrase("bars", abs(bars - true))
        return phrase("total_over" if bars > true else "total_under", off, true)
    if game.sure or game.winner or not game.counting:
        return board.ledge(game)
    return phrase("unsure_how", phrase("unsure_check"))
