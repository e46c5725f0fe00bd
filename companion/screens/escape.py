"""The end: the winner climbs down from the open window and runs, and then the evening's score."""

from functools import cache
from typing import Final

from PIL import Image

from companion.screens.canvas import Canvas
from companion.screens.sheet import BAND, LINE, Sheet, cap
from companion.screens.sprites import Font, art
from firmware.display.frames import HEIGHT, WIDTH

_WALL: Final = 30
_GROUND: Final = HEIGHT - 1
_RUN_S: Final = 1.6


def won(sheet: Sheet, window: int) -> None:
    """Dealt cards are shown at once, since that is what the table is waiting for."""
    if sheet.view.status["cards"]:
        score(sheet, window)
        return
    sheet.band()
    sheet.place(_wall(), 0, BAND)
    sheet.text(str(window), Font.SMALL, 5, BAND + 7, 20, "centre")
    sheet.fill(0, _GROUND, WIDTH, 1)
    top = _GROUND - art("cheering").height
    sheet.art("moon", 114, BAND + 3)
    for x, y in ((42, 21), (61, 28), (78, 19), (101, 25)):
        sheet.art("star", x, y)
    x = _WALL + 1 + int(min(1, sheet.elapsed / _RUN_S) * 56)
    running = sheet.elapsed < _RUN_S
    sheet.art(f"runner_{1 + int(sheet.elapsed * 8) % 2}" if running else "cheering", x, top)


def score(sheet: Sheet, _window: int) -> None:
    """A line for each seat: its card if the box dealt them, its wins, and anything to note."""
    view, cards = sheet.view, sheet.view.status["cards"]
    sheet.band()
    pitch = min(12, (HEIGHT - BAND) // len(view.score))
    for seat, wins in enumerate(view.score, 1):
        y, words = BAND + 2 + (seat - 1) * pitch, [sheet.say("wins", wins), *_notes(sheet, seat)]
        if cards:
            words.insert(0, sheet.say("had_card", cards[seat - 1]))
        sheet.place(cap(sheet.say("seat", seat), LINE), 0, y)
        sheet.text(", ".join(words), Font.SMALL, 16, y, WIDTH - 16)


def _notes(sheet: Sheet, seat: int) -> list[str]:
    status = sheet.view.status
    looked = status["looks"][seat - 1] if status["looks"] else 0
    notes = {"left": seat in status["left"], "robot": seat in status["inmates"], "looked": looked}
    return [sheet.say(f"note_{name}", looked + 1) for name, applies in notes.items() if applies][:1]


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
