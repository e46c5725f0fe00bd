"""Six places that lie like the number keys: the windows with their counts, or tiles with words."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from companion.controller.inputs import place_of
from companion.controller.inputs.grid import COLUMNS
from companion.controller.intents import PLACES, Choice, Item
from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.sheet import BAND, LINE, Sheet
from companion.screens.sprites import Font, lettering

SIDE: Final = 38  # left of the windows
CELL_WIDTH: Final = 30
TILE_WIDTH: Final = 43
ROW: Final = 24
TAG: Final = 7  # the width of a place's number, and how far down its count begins


def corner(place: int, left: int = SIDE, width: int = CELL_WIDTH) -> tuple[int, int]:
    row, column = divmod((place - 1) % PLACES, COLUMNS)
    return left + column * width, BAND + row * ROW


def windows(sheet: Sheet) -> None:
    """A word above a count says what it was, that nobody has its card, or that it is unsure."""
    board, is_draft = sheet.view.board, sheet.question.topic == "correct"
    for window, (bars, saved) in enumerate(zip(board.windows, sheet.game.windows, strict=True), 1):
        if is_draft and bars != saved:
            word = sheet.say("mark_was", saved)
        elif window in board.unheld:
            word = sheet.say("mark_unheld")
        else:
            word = sheet.say("mark_unsure") if board.counting and not board.sure else ""
        put(sheet, window, _cell(window, bars if board.counting else None, word), *corner(window))


@lru_cache(maxsize=128)
def _cell(window: int, bars: int | None, word: str) -> Canvas:
    cell, room = frame(window, CELL_WIDTH), CELL_WIDTH - TAG
    digits = lettering("?", Font.BOLD) if bars is None else number(bars)
    cell.stamp(digits, count_left(digits.width), TAG)
    if word:
        cell.fill(TAG, 0, room, 1, lit=False)
        cell.text(word, Font.TINY, TAG, 0, room, "centre")
    return cell


def count_left(width: int) -> int:
    return (CELL_WIDTH + TAG - 2 - width) // 2


def frame(tag: int, width: int, is_tagged: bool = True) -> Canvas:
    """The upper row has no line above it, which would touch the band's words."""
    place = Canvas(width, ROW)
    place.fill(0, 0, width, (tag - 1) % PLACES >= COLUMNS)
    place.fill(0, 0, 1, ROW)
    if is_tagged:
        place.fill(0, 0, TAG - 1, LINE)
        place.text(
            str(tag), Font.SMALL, 1, 0, lettering("0", Font.SMALL).width, "centre", lit=False
        )
    return place


def put(sheet: Sheet, place: int, picture: Canvas, x: int, y: int) -> None:
    image = picture.image
    sheet.overflows += picture.overflows
    sheet.place(image, x, y)
    if place == sheet.view.cursor:
        sheet.invert(x, y, image.width, ROW)


def tiles(sheet: Sheet, labels: Mapping[Choice, str] | None = None) -> None:
    """These choices and the items on offer. Of more than six, the six around the cursor."""
    question, page = sheet.question, ((sheet.view.cursor or 1) - 1) // PLACES
    items = (item for item in (*question.takes, *question.refuses) if isinstance(item, Item))
    named: dict[Choice, str] = {item: sheet.say(f"item_{item.name}") for item in items}
    for choice, label in {**named, **(labels or {})}.items():
        if (place := place_of(choice)) and (place - 1) // PLACES == page:
            tile = frame(place, TILE_WIDTH, sheet.has_number_keys)
            tile.lines(label, 2, LINE, TILE_WIDTH - 3)
            if question.dial and choice == question.chosen:
                tile.invert(0, 0, TILE_WIDTH, ROW)
            put(sheet, place, tile, *corner(place, 0, TILE_WIDTH))
