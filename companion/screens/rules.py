"""The rules, a picture and a few words to a page."""

from typing import Final

from companion.game.rules import GUARD
from companion.screens import faces
from companion.screens.digits import number
from companion.screens.grid import SIDE
from companion.screens.setup import prisoner
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font
from firmware.display.frames import HEIGHT, WIDTH

_TOP: Final = BAND + 7
_TEXT: Final = SIDE + 4


def rules(sheet: Sheet, name: str, *_pages: int) -> None:
    sheet.band(sheet.say(f"rules_{name}"))
    sheet.paragraph(sheet.say(f"rules_{name}_text"), _TEXT, BAND, WIDTH - _TEXT, HEIGHT - BAND)
    match name:
        case "goal":
            sheet.art("open_window", 0, _TOP)
            sheet.art("runner_1", 21, _TOP + 12)
        case "set_up":
            for bar in range(10):
                sheet.fill(1 + 4 * bar, _TOP, 2, 17)
            sheet.stamp(number(10), 9, _TOP + 20)
        case "roll":
            sheet.place(faces.die(GUARD, faces.BESIDE_COUNTS), 0, _TOP)
        case "moves":
            sheet.place(faces.die(4, faces.BESIDE_COUNTS), 0, _TOP)
        case "nobody":
            sheet.art_at_centre("open_window", 20, _TOP + 10)
        case "correct":
            sheet.stamp_at_centre(number(9), 20, _TOP + 10)
            sheet.text("−1  +1", Font.SMALL, 0, _TOP + 22, SIDE, "centre")
        case _:
            prisoner(sheet, 2, _TOP)
