"""The end: the winner climbs down from the open window and runs, and then the evening's score."""

from functools import cache
from typing import Final

from PIL import Image

from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font, art
from firmware.display.frames import HEIGHT, WIDTH

_WALL: Final = 30
_GROUND: Final = HEIGHT - 1
_RUN_S: Final = 1.6
_CARD_PITCH: Final = 15
_SCORE_PITCH: Final = 22
_MOST_IN_A_COLUMN: Final = 99


def won(sheet: Sheet, window: int) -> None:
    sheet.title(sheet.say("escapes"))
    sheet.place(_wall(), 0, BAND)
    sheet.text(str(window), Font.SMALL, 5, BAND + 7, 20, "centre")
    sheet.fill(0, _GROUND, WIDTH, 1)
    top = _GROUND - art("cheering").height
    if cards := sheet.view.status["cards"]:
        sheet.art("cheering", _WALL + 2, top)
        left = WIDTH - (5 + len(cards)) * _CARD_PITCH // 2 + 1
        for seat, card in enumerate(cards, 1):
            x, lit = left + (seat - 1) * _CARD_PITCH, seat == sheet.view.question.seat
            sheet.text(sheet.say("seat", seat), Font.SMALL, x, BAND + 4, 14, "centre")
            (sheet.slab if lit else sheet.frame)(x, BAND + 13, 14, 22)
            sheet.stamp(number(card), x + 2, BAND + 16, lit=not lit)
            _mark(sheet, seat, x + 4, BAND + 38)
        return
    sheet.art("moon", 114, BAND + 3)
    for x, y in ((42, 21), (61, 28), (78, 19), (101, 25)):
        sheet.art("star", x, y)
    x = _WALL + 1 + int(min(1, sheet.elapsed / _RUN_S) * 56)
    running = sheet.elapsed < _RUN_S
    sheet.art(f"runner_{1 + int(sheet.elapsed * 8) % 2}" if running else "cheering", x, top)


def score(sheet: Sheet, _window: int) -> None:
    """A column for each seat: its wins, and its card if the box dealt them."""
    view, cards, prompt = sheet.view, sheet.view.status["cards"], sheet.say("escapes")
    sheet.band(prompt, sheet.roll_key)
    asked = ",".join(map(str, sorted(view.news.asked)))
    sheet.footer(prompt, sheet.say("was_asked", asked) if asked else sheet.say("score"))
    left, top = WIDTH - (5 + len(view.score)) * _SCORE_PITCH // 2, BAND + (0 if cards else 5)
    sheet.art("cup", left - 16, top + 10)
    for seat, wins in enumerate(view.score, 1):
        x = left + (seat - 1) * _SCORE_PITCH
        sheet.text(sheet.say("seat", seat), Font.SMALL, x, top, _SCORE_PITCH, "centre")
        digits = number(min(wins, _MOST_IN_A_COLUMN))
        sheet.stamp_at_centre(digits, x + _SCORE_PITCH // 2, top + 16)
        if cards:
            lit = seat == view.question.seat
            (sheet.slab if lit else sheet.frame)(x + 3, top + 26, 11, 14)
            sheet.text(str(cards[seat - 1]), Font.BOLD, x + 3, top + 26, 11, "centre", not lit)
            _mark(sheet, seat, x + 15, top + 30)
    if cards:
        sheet.art("item_cards", left - 16, top + 27)


def _mark(sheet: Sheet, seat: int, x: int, y: int) -> None:
    """An eye for a card that was looked at again."""
    if seat in sheet.view.robots:
        sheet.art("small_robot", x, y)
    elif (looks := sheet.view.status["looks"]) and looks[seat - 1]:
        sheet.art("small_eye", x, y)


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
