"""The table page's address, as a QR code and in words."""

import re
from functools import lru_cache

from PIL import Image

from companion.controller.modes.menu import Address
from companion.screens.canvas import Canvas
from companion.screens.sheet import Sheet
from companion.screens.sprites import Font, lettering
from firmware.display.frames import HEIGHT, WIDTH

_TEXT_X = HEIGHT + 3
_ROOM = WIDTH - _TEXT_X


def address(sheet: Sheet, mode: Address) -> None:
    if mode.url is None:
        sheet.band(sheet.say("thinking"))
    elif not mode.url:
        sheet.band(sheet.say("no_page"), sheet.back_key())
        sheet.art_at_centre("item_phones", WIDTH // 2, 30)
        sheet.text(sheet.say("check_network"), Font.SMALL, 0, 42, WIDTH, "centre")
    else:
        sheet.place(_qr_code(mode.url), 0, 0)
        sheet.text(sheet.say("scan_me"), Font.MEDIUM, _TEXT_X, 1, _ROOM, "centre")
        for row, line in enumerate(_wrap(mode.url.removeprefix("http://").rstrip("/"))[:4]):
            sheet.text(line, Font.SMALL, _TEXT_X, 18 + 9 * row, _ROOM, "centre")
        sheet.labelled_key(sheet.say("back"), sheet.back_key(), _TEXT_X, 56, _ROOM)


def _wrap(address: str) -> list[str]:
    lines = [""]
    for part in re.findall(r":?[^.:]{0,9}\.?", address.encode("ascii", "replace").decode()):
        if lettering(lines[-1] + part, Font.SMALL).width > _ROOM:
            lines.append("")
        lines[-1] += part
    return lines


@lru_cache(maxsize=1)
def _qr_code(url: str) -> Image.Image:
    """Dark modules on a lit square, which is the way round that every phone reads."""
    import segno

    matrix = segno.make_qr(url, error="l").matrix
    scale = max(1, (HEIGHT - 6) // len(matrix))
    margin = (HEIGHT - scale * len(matrix)) // 2
    canvas = Canvas(HEIGHT, HEIGHT)
    canvas.fill(0, 0, HEIGHT, HEIGHT)
    for y, row in enumerate(matrix):
        for x, dark in enumerate(row):
            canvas.fill(margin + x * scale, margin + y * scale, scale, scale, lit=not dark)
    return canvas.image
