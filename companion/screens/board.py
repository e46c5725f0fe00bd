"""The six windows, laid out like their keys. Each is a count on a sill that bears its number."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from PIL import Image

from companion.game.rules import WITHIN_ONE_ROLL
from companion.screens.canvas import Canvas
from companion.screens.digits import COUNT, number
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font, art, lettering

LEFT: Final = 41
# A count lies on two pages of the display and its sill on a third, so a change rewrites little.
CELL_WIDTH, CELL_HEIGHT = 29, 24
_SILL: Final = COUNT + 1  # its first row


def corner(place: int) -> tuple[int, int]:
    row, column = divmod(place - 1, 3)
    return LEFT + column * CELL_WIDTH, BAND + row * CELL_HEIGHT


def draw_board(
    sheet: Sheet, arrows: Mapping[int, str] | None = None, *, recounting: bool = False
) -> None:
    """A window that one roll can open is lit, except where that must mean the stick's cursor."""
    view = sheet.view
    unsure = not (view.game.sure or recounting)
    for window, bars in enumerate(view.board.windows, 1):
        change = 0 if view.game.owed else view.question.marks.get(window)
        weak = bars <= WITHIN_ONE_ROLL and window not in view.board.unheld and not unsure
        if arrows and window in arrows:
            middle, sides = arrows[window], "block"
        elif change and not recounting:
            middle, sides = f"{change:+}", "block"
        elif window in view.board.unheld or window in view.news.asked:
            middle, sides = str(window), "cross" if window in view.board.unheld else "small_eye"
        else:
            middle, sides = str(window), "warning" if weak else "dots" if unsure else "line"
        (x, y), lit, pointed = corner(window), weak and sheet.has_number_keys, window == view.cursor
        sheet.place(_cell(bars, unsure, middle, sides, lit), x, y)
        if pointed:
            sheet.invert(x, y, CELL_WIDTH, CELL_HEIGHT)
        if lit or pointed:  # the count fills its two pages, so its margin lies in the one above
            sheet.fill(x + 2 * lit, y - 1, CELL_WIDTH - 4 * lit, 1)


@lru_cache(maxsize=128)
def _cell(bars: int, unsure: bool, middle: str, sides: str, lit: bool) -> Image.Image:
    """The sill has the window's number in its middle, or else what happens to the window."""
    cell, digits = Canvas(CELL_WIDTH, CELL_HEIGHT), number(bars)
    if lit:
        cell.slab(1, -1, CELL_WIDTH - 2, COUNT + 2)
    x = (CELL_WIDTH - digits.width) // 2
    cell.stamp(digits, x, 0, not lit)
    if unsure:
        cell.text("?", Font.TINY, x + digits.width + (bars < 10), 0, 3, lit=not lit)
    if middle.isalpha():
        sign, y = art(middle), _SILL
    else:
        sign, y = lettering(middle, Font.TINY if lit else Font.SMALL), _SILL + (1 if lit else -1)
    cell.stamp(sign, (CELL_WIDTH - sign.width) // 2, y)
    side = art(sides)
    for x in (2, CELL_WIDTH - 2 - side.width):
        cell.stamp(side, x, _SILL + 1)
    return cell.image
