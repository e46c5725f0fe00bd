"""Six tiles across the whole screen, laid out like the number keys."""

from typing import Final

from companion.controller.inputs import place_of
from companion.controller.intents import PLACES, Choice, Item, Seat
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font

TILE_WIDTH, TILE_HEIGHT = 42, 23
_PITCH: Final = 43


def tile_corner(place: int) -> tuple[int, int]:
    row, column = divmod((place - 1) % PLACES, 3)
    return column * _PITCH, BAND + 1 + row * (TILE_HEIGHT + 1)


def tile(sheet: Sheet, choice: Choice, picture: str, label: str) -> None:
    """Lit if it is marked or pointed at. It shows its number if the panel has that key."""
    question, place = sheet.view.question, place_of(choice) or 1
    x, y = tile_corner(place)
    lit = choice == question.chosen if question.dial else place == sheet.view.cursor
    (sheet.slab if lit else sheet.frame)(x, y, TILE_WIDTH, TILE_HEIGHT)
    if sheet.has_number_keys:
        sheet.fill(x + 1, y + 1, 7, 8)
        sheet.text(str(place), Font.SMALL, x + 1, y, 6, "centre", lit=False)
    sheet.art_at_centre(picture, x + TILE_WIDTH // 2, y + 8, lit=not lit)
    sheet.text(label, Font.SMALL, x + 1, y + 14, TILE_WIDTH - 2, "centre", lit=not lit)


def seat_tile(sheet: Sheet, seat: int) -> None:
    picture = "robot" if seat in sheet.view.robots else "person"
    tile(sheet, Seat(seat), picture, sheet.say("seat", seat))


def item_tiles(sheet: Sheet) -> None:
    """The items on question: the six among which the cursor is, if there are more."""
    question, page = sheet.view.question, ((sheet.view.cursor or 1) - 1) // PLACES
    for item in (*question.takes, *question.refuses):
        if isinstance(item, Item) and (item.tile - 1) // PLACES == page:
            tile(sheet, item, f"item_{item.name}", sheet.say(f"item_{item.name}"))
