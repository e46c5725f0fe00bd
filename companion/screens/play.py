"""The screens of a turn. Each keeps the face and the six counts in view, if the table counts."""

from collections.abc import Mapping
from functools import cache
from typing import Final

from PIL import Image

from companion.controller.intents import Command, NoSeat
from companion.controller.view import Ask
from companion.game.rules import GUARD, Face
from companion.screens import faces
from companion.screens.board import LEFT, draw_board
from companion.screens.canvas import Canvas
from companion.screens.sheet import BAND, LAST_LINE, Sheet
from companion.screens.sprites import Font, art, lettering
from firmware.display.frames import WIDTH

_UNDER_DIE: Final = BAND + faces.BESIDE_COUNTS.height
_ASIDE: Final = faces.ALONE.width + 2  # where the hints beside a large face begin
_SLOT: Final = 11


def roll(sheet: Sheet, *values: int) -> None:
    """Any question that ROLL alone answers."""
    view = sheet.view
    prompt = sheet.say(view.question.ask, *values)
    takes_roll = Command.ROLL in view.question.takes and view.question.ask is not Ask.ROBOT_ROLLS
    sheet.band(prompt, sheet.roll_key if takes_roll else None)
    if view.game.untapped and not (
        view.cursor or view.news.asked or view.question.seat in view.robots
    ):
        _face_alone(sheet)
    else:
        _table(sheet, _picked(sheet))
    hint = None
    if view.question.dial:
        hint = sheet.say("who_starts" if sheet.has_number_keys else "who_starts_stick")
    sheet.footer(prompt, hint)


def rolling(sheet: Sheet) -> None:
    sheet.band(sheet.say("rolling"))
    sheet.place(faces.tumbling(sheet.elapsed), (WIDTH - faces.CUBE) // 2, BAND)


def landed(sheet: Sheet, face: Face) -> None:
    sheet.place(faces.die(face, faces.WHOLE_SCREEN), 0, 0)


def die_only(sheet: Sheet) -> None:
    face = sheet.view.status["face"]
    prompt = sheet.say("die_guard" if face == GUARD else "die")
    sheet.band(prompt, sheet.roll_key)
    sheet.place(faces.die(face, faces.ALONE), 0, BAND)
    if isinstance(face, int):  # what the face asks for: one bar discarded, and the rest moved
        for picture, count, y in (("bin", 1, 25), ("arrow", face - 1, 42))[: 1 + (face > 1)]:
            sheet.art_at_centre(picture, _ASIDE + 12, y)
            sheet.text(str(count), Font.BOLD, _ASIDE + 22, y - 7, 10)
    sheet.menu_hint("hint_menu", _ASIDE, _UNDER_DIE, WIDTH - _ASIDE)
    sheet.footer(prompt)


def discard(sheet: Sheet, window: int | None = None) -> None:
    """A lit band with a bin, where a move has a dark one with two slots. A robot names `window`."""
    prompt = sheet.say("robot_discards", window) if window else sheet.say("discard")
    sheet.band(prompt, sheet.roll_key if window else None, lit=True)
    _table(sheet, {window: "lift"} if window else None)
    sheet.footer(f"{sheet.say('discard')} ({window})" if window else prompt)


def move(sheet: Sheet, source: int | None = None, target: int | None = None) -> None:
    """Only a robot names `target`. The slot that the next key fills is lit."""
    word = sheet.say("move")
    x = sheet.band(word, sheet.roll_key if target else None) + 3
    sheet.place(_slots(source, target), x, 0)
    if source and target:
        _table(sheet, {source: "lift", target: "drop"})
    else:
        _table(sheet, _picked(sheet))
    sheet.footer(f"{word} {source or '?'} → {target or '?'}")


@cache
def _slots(source: int | None, target: int | None) -> Image.Image:
    second = _SLOT + art("arrow").width + 2
    slots = Canvas(second + _SLOT, BAND - 1)
    slots.art("arrow", _SLOT + 1, 4)
    for x, window, lit in ((0, source, not source), (second, target, bool(source and not target))):
        (slots.slab if lit else slots.frame)(x, 0, _SLOT, BAND - 1)
        slots.text(str(window or "?" * lit), Font.BOLD, x, 1, _SLOT, "centre", lit=not lit)
    return slots.image


def who_holds(sheet: Sheet, window: int) -> None:
    """No seat is shown, or whoever's turn it is would press their own."""
    prompt = sheet.say("who_holds", window)
    if not sheet.has_number_keys:
        sheet.band(prompt, sheet.pick_key(1, 6))
    else:
        answers = [(sheet.pick_key(1, sheet.game.players), sheet.say("a_player"))]
        if NoSeat() in sheet.view.question.takes:
            answers.append((sheet.pick_key(6), sheet.say("nobody")))
        left = sheet.band(prompt) + 2
        for row, (key, label) in enumerate(answers):
            y, x = 8 * row if len(answers) > 1 else 4, WIDTH - key.width
            sheet.stamp(key, x, y)
            sheet.text(label, Font.SMALL, left, y, x - left - 2, "right")
        prompt += f"  6 = {answers[1][1]}" if len(answers) > 1 else ""
    _open_window(sheet, prompt, window)


def confirm(sheet: Sheet, window: int, *seat: int) -> None:
    prompt = sheet.say(sheet.view.question.ask, window, *seat)
    sheet.band(prompt, sheet.roll_key)
    _open_window(sheet, prompt, window)


def _open_window(sheet: Sheet, prompt: str, window: int) -> None:
    _table(sheet)
    hint = sheet.say("not_empty" if sheet.has_number_keys else "not_empty_stick", window)
    sheet.footer(prompt, hint if sheet.view.question.holds else None)


def _picked(sheet: Sheet) -> dict[int, str]:
    shown = zip(sheet.view.board.windows, sheet.game.windows, strict=True)
    return {window: "lift" for window, (left, bars) in enumerate(shown, 1) if left < bars}


def _table(sheet: Sheet, arrows: Mapping[int, str] | None = None) -> None:
    """The face, what is still owed of it, and the windows."""
    game = sheet.game
    sheet.place(faces.die(game.face, faces.BESIDE_COUNTS, spent=_spent(sheet)), 0, BAND)
    draw_board(sheet, arrows)
    if not game.owed:
        sheet.menu_hint("hint_menu" if game.sure else "hint_recount", 0, _UNDER_DIE, LEFT)
    else:
        sheet.place(_owed(game.moves_left, game.removal_owed), 0, LAST_LINE)


@cache
def _owed(moves: int, discard: bool) -> Image.Image:
    """Right-aligned, so that each step clears one sign and moves none."""
    signs = Canvas(LEFT, 8)
    for index in range(moves):
        signs.art("to_move", LEFT - 9 - 7 * index, 1)
    if discard:
        signs.art("small_bin", LEFT - 11 - 7 * moves, 0)
    return signs.image


def _face_alone(sheet: Sheet) -> None:
    """The table isn't tapping, so the counts give way, to how a game ends and how they return."""
    room = WIDTH - _ASIDE
    sheet.place(faces.die(sheet.game.face, faces.ALONE, spent=_spent(sheet)), 0, BAND)
    sheet.text(sheet.say("hint_open"), Font.TINY, _ASIDE, BAND + 1, room, "centre")
    sheet.text(sheet.say("hint_open_how"), Font.TINY, _ASIDE, BAND + 7, room, "centre")
    keys = [sheet.pick_key(1, 6), *([] if sheet.has_number_keys else [sheet.pick_key(1)])]
    for index, key in enumerate(keys, 1):
        sheet.stamp_at_centre(key, _ASIDE + room * index // (len(keys) + 1), BAND + 18)
    unsure = sheet.say("hint_unsure")
    width = lettering(unsure, Font.TINY).width + 4
    sheet.slab(_ASIDE + (room - width) // 2, _UNDER_DIE - 9, width, 8)
    sheet.text(unsure, Font.TINY, _ASIDE, _UNDER_DIE - 8, room, "centre", lit=False)
    sheet.menu_hint("hint_recount", _ASIDE, _UNDER_DIE, room)


def _spent(sheet: Sheet) -> bool:
    return sheet.game.roller is not None and not sheet.game.mid_turn
