"""Six tiles across the whole screen, laid out like the number keys."""

from typing import Final

from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font
from firmware.panels import Key

TILE_WIDTH, TILE_HEIGHT = 42, 23
_PITCH: Final = 43


def tile_corner(key: int) -> tuple[int, int]:
    row, column = divmod(key - 1, 3)
    return column * _PITCH, BAND + 1 + row * (TILE_HEIGHT + 1)


def tile(sheet: Sheet, key: int, picture: str, label: str, *, chosen: bool = False) -> None:
    """Lit if it is chosen or pointed at. It shows its number if the panel has that key."""
    x, y = tile_corner(key)
    lit = chosen or key == sheet.table.cursor
    (sheet.slab if lit else sheet.frame)(x, y, TILE_WIDTH, TILE_HEIGHT)
    if Key.KEY1 in sheet.panel.pins:
        sheet.fill(x + 1, y + 1, 7, 8)
        sheet.text(str(key), Font.SMALL, x + 1, y, 6, "centre", lit=False)
    sheet.art_at_centre(picture, x + TILE_WIDTH // 2, y + 8, lit=not lit)
    sheet.text(label, Font.SMALL, x + 1, y + 14, TILE_WIDTH - 2, "centre", lit=not lit)


def seat_tile(sheet: Sheet, seat: int, *, chosen: bool = False) -> None:
    picture = "robot" if seat in sheet.record.robots else "person"
    tile(sheet, seat, picture, sheet.say("seat", seat), chosen=chosen)
