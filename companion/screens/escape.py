"""The end: the winner climbs down from the open window and runs."""

from functools import cache

from PIL import Image

from companion.controller.modes.turn import Escape, Over
from companion.screens.canvas import Canvas
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font, art
from firmware.display.frames import HEIGHT, WIDTH
from firmware.panels import Key

_WALL = 30
_CARD_PITCH = 15
_GROUND = HEIGHT - 1


def escape(sheet: Sheet, mode: Over) -> None:
    sheet.band(sheet.say("escapes"), sheet.key(Key.ROLL), seat=sheet.game.winner)
    sheet.place(_wall(), 0, BAND)
    sheet.text(str(sheet.game.open_window), Font.SMALL, 5, BAND + 7, 20, "centre")
    sheet.fill(0, _GROUND, WIDTH, 1)
    running = isinstance(mode, Escape)
    if sheet.record.cards and not running:
        sheet.art("cheering", _WALL + 2, _GROUND - art("cheering").height)
        _cards(sheet)
        return
    sheet.art("moon", 114, BAND + 3)
    for x, y in ((42, 21), (61, 28), (78, 19), (101, 25)):
        sheet.art("star", x, y)
    if running:
        x = _WALL + 1 + int(min(1, sheet.elapsed / mode.lasts) * 56)
        sheet.art(f"runner_{1 + int(sheet.elapsed * 8) % 2}", x, _GROUND - 23)
    else:
        sheet.art("cheering", _WALL + 57, _GROUND - art("cheering").height)


def _cards(sheet: Sheet) -> None:
    """Every seat's card, with an eye under each that was looked at again."""
    record = sheet.record
    left = WIDTH - (5 + len(record.cards)) * _CARD_PITCH // 2 + 1
    for seat, card in enumerate(record.cards, 1):
        x, won = left + (seat - 1) * _CARD_PITCH, seat == sheet.game.winner
        sheet.text(sheet.say("seat", seat), Font.SMALL, x, BAND + 4, 14, "centre")
        (sheet.slab if won else sheet.frame)(x, BAND + 13, 14, 21)
        sheet.text(str(card), Font.COUNT, x, BAND + 17, 14, "centre", lit=not won)
        if seat in record.robots:
            sheet.art("small_robot", x + 4, BAND + 37)
        elif record.looks_again(seat):
            sheet.art("small_eye", x + 4, BAND + 37)


@cache
def _wall() -> Image.Image:
    wall = Canvas(_WALL, HEIGHT - BAND)
    for course, y in enumerate(range(0, HEIGHT - BAND, 6)):
        wall.fill(0, y, _WALL, 1)
        for x in range(4 if course % 2 else 9, _WALL, 10):
            wall.fill(x, y, 1, 6)
    wall.fill(_WALL - 1, 0, 1, HEIGHT)
    wall.fill(3, 2, 24, 18, lit=False)
    wall.art("open_window", 5, 4)
    wall.fill(11, 18, 8, 29, lit=False)
    for y in range(18, 42, 6):
        wall.art("rope", 13, y)
    return wall.image
