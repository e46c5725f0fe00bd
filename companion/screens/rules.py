"""The rules, a picture and a few words to a page."""

from typing import Final

from companion.game.rules import GUARD
from companion.screens import faces
from companion.screens.board import LEFT
from companion.screens.digits import number
from companion.screens.setup import prisoner
from companion.screens.sheet import BAND, LAST_LINE, Sheet
from companion.screens.sprites import Font
from firmware.display.frames import HEIGHT, WIDTH

_TOP: Final = BAND + 1
_TEXT: Final = LEFT + 2


def rules(sheet: Sheet, name: str, page: int, pages: int) -> None:
    sheet.band(sheet.say(f"rules_{name}"), sheet.roll_key)
    sheet.paragraph(sheet.say(f"rules_{name}_text"), _TEXT, BAND, WIDTH - _TEXT, HEIGHT - BAND)
    sheet.text(f"{page}/{pages}", Font.SMALL, 0, LAST_LINE, LEFT, "centre")
    match name:
        case "goal":
            sheet.art("open_window", 0, _TOP)
            sheet.art("runner_1", 21, _TOP + 12)
        case "set_up":
            for bar in range(10):
                sheet.fill(1 + 4 * bar, _TOP, 2, 17)
            sheet.stamp(number(10), 0, _TOP + 20)
            sheet.art("item_cards", 26, _TOP + 23)
        case "guard":
            sheet.place(faces.die(GUARD, faces.BESIDE_COUNTS), 0, _TOP)
        case "discard":
            sheet.place(faces.die(1, faces.BESIDE_COUNTS), 0, _TOP)
        case "moves":
            sheet.place(faces.die(4, faces.BESIDE_COUNTS), 0, _TOP)
        case "nobody":
            sheet.art_at_centre("open_window", 20, _TOP + 10)
            sheet.text("×", Font.BOLD, 0, _TOP + 21, LEFT, "centre")
        case _:
            prisoner(sheet, 2, _TOP)
