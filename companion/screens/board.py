"""The six cell windows, laid out like their keys."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Final

from PIL import Image

from companion.game.rules import WITHIN_ONE_ROLL
from companion.screens.canvas import Canvas
from companion.screens.sheet import BAND
from companion.screens.sprites import Font

LEFT: Final = 41
# A cell is three pages of the display high, so a change to it rewrites no other.
CELL_WIDTH, CELL_HEIGHT = 29, 24
_MOST_BARS_DRAWN: Final = 12


def corner(key: int) -> tuple[int, int]:
    row, column = divmod(key - 1, 3)
    return LEFT + column * CELL_WIDTH, BAND + row * CELL_HEIGHT


def draw_board(
    canvas: Canvas,
    windows: Sequence[int],
    unheld: Collection[int],
    focus: Collection[int | None] = (),
    arrows: Mapping[int, str] | None = None,
) -> None:
    for window, bars in enumerate(windows, 1):
        arrow = arrows.get(window) if arrows else None
        canvas.place(_cell(window, bars, window in unheld, window in focus, arrow), *corner(window))


@lru_cache(maxsize=128)
def _cell(window: int, bars: int, unheld: bool, focus: bool, arrow: str | None) -> Image.Image:
    """Lit when one roll can open it. Dotted and crossed when nobody holds its card."""
    cell = Canvas(CELL_WIDTH, CELL_HEIGHT)
    width, height = CELL_WIDTH - 1, CELL_HEIGHT - 1
    weak = bars <= WITHIN_ONE_ROLL and not unheld
    if focus:
        cell.frame(0, 0, CELL_WIDTH, CELL_HEIGHT, thickness=2)
        if weak:
            cell.slab(3, 3, CELL_WIDTH - 6, CELL_HEIGHT - 6)
    elif weak:
        cell.slab(1, 1, width, height)
    elif unheld:
        cell.dotted_frame(1, 1, width, height)
    else:
        cell.frame(1, 1, width, height)

    cell.fill(2, 2, 6, 8)
    cell.text(str(window), Font.SMALL, 2, 1, 5, "centre", lit=False)
    cell.text(str(bars), Font.COUNT, 9, 3 + (focus and weak), 18, "centre", lit=not weak)
    if mark := arrow or ("cross" if unheld else None):
        cell.art(mark, 3, 11, lit=not weak)
    for bar in range(min(bars, _MOST_BARS_DRAWN)):
        pitch = 4 if bars <= WITHIN_ONE_ROLL else 2
        x = 15 - (min(bars, _MOST_BARS_DRAWN) * pitch) // 2 + bar * pitch + pitch // 4
        cell.fill(x, 18, pitch // 2, 5 if not weak else 4, lit=not weak)
    return cell.image
