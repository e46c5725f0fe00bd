"""The game in play as both pages are sent it: the controller's view, ready to draw and to say."""

from typing import Any, Final

from companion.controller.question import Board, Die
from companion.controller.view import Refusal, View
from companion.game.rules import GUARD
from companion.languages import Phrase, name_seat, say
from companion.story.telling import story_of
from companion.web import board, hints

_LAST_STEPS: Final = 12


def scene(view: View, *, every_hint: bool = False) -> dict[str, Any]:
    game, asked, news, only_rolls = view.game, view.question, view.news, not view.tracks_game
    # The face is saved before the die tumbles, and the pages wait for the box to uncover it.
    rolling = isinstance(asked.layout, Die) and asked.layout.stage == "tumbling"
    played = 0 if only_rolls else len(view.steps) - rolling
    is_old = isinstance(asked.layout, Board) and not game.owed  # the face of the turn before
    refused = isinstance(news.notice, Refusal)
    is_routine = asked.pace == "routine" and game.sure and not refused
    return {
        "game": view.status["game"],
        "begun": bool(view.games),
        "won": bool(game.winner),
        "turn": view.status["revision"] if only_rolls else game.rolls,
        "presses": view.presses,
        "die": "rolling" if rolling else "old" if is_old else "new",
        "fleeting": asked.pace == "fleeting",
        "only_rolls": only_rolls,
        "face": None if rolling else view.status["face"],
        "title": asked.heading or _heading(view),
        "notice": news.notice,
        "refused": refused,
        "remarks": [*news.standing, *[say("resumed")] * bool(news.resumed)],
        "question": asked.title,
        "shown_only": asked.summary,
        "options": hints.options(view),
        "pointed": hints.pointed(view),
        "hints": hints.hints(view) if every_hint or not is_routine else [],
        "seat": asked.seat,
        "seats": board.seats(view.status, view.score),
        "windows": board.windows(view.board, asked.marks),
        "sure": view.board.sure,
        "counting": view.board.counting,
        "has_board": view.has_board,
        "phone_buttons": view.phone_buttons,
        "controls": {"forms": view.controls.forms, **view.controls.blanks},
        "last_turn": asked.last_turn if asked.marks else None,
        "ledge": _ledge(view),
        "saved": {
            "revision": view.status["revision"],
            "windows": game.windows,
            "totals": (game.true_totals[0], game.true_totals[-1]),
        },
        "names": view.names,
        "story": _story(view),
        "played": played,
        "steps": [
            board.tell_step(view.games[index], view.steps[index], view.robots)
            for index in range(max(0, played - _LAST_STEPS), played)
        ],
    }


def _story(view: View) -> list[Phrase]:
    if not view.tells_story:
        return []
    return story_of(view.games, view.steps, tuple(view.status["cards"] or ())).lines(view.robots)


def _heading(view: View) -> Phrase:
    seat, face = view.question.seat, view.status["face"]
    if seat:
        return say("title_turn", name_seat(seat, view.robots))
    return say("guard_face" if face == GUARD else "bars" if face else "no_face", face)


def _ledge(view: View) -> Phrase:
    game = view.game
    if view.question.is_draft:
        bars = sum(view.board.windows)
        true = game.true_total(bars)
        if bars == true:
            return say("total_right", say("bars", bars))
        off = say("bars", abs(bars - true))
        return say("total_over" if bars > true else "total_under", off, true)
    if game.sure or game.winner or not game.counting:
        return board.ledge(game)
    return say("unsure_and_how", say("unsure_check"))
