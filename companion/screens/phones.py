"""How a phone joins the box's Wi-Fi and opens the table page, as QR codes and in words."""

import re
from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from companion.screens.canvas import Canvas
from companion.screens.menu import message
from companion.screens.sheet import LAST_LINE, Sheet
from companion.screens.sprites import Font, lettering
from companion.screens.tiles import item_tiles
from firmware.display.frames import HEIGHT, WIDTH

_TEXT_X = HEIGHT + 2
_ROOM = WIDTH - _TEXT_X


def join_wifi(sheet: Sheet, network: str) -> None:
    password = str(sheet.secret)
    name, key = (re.sub(r'[\\;,:"]', r"\\\g<0>", text) for text in (network, password))
    lines = (*_wrap(network), password[:6], password[6:])
    _code(sheet, f"WIFI:T:WPA;S:{name};P:{key};;", lines)
    sheet.invert(_TEXT_X + 10, 17 + 9 * (len(lines) - 2), _ROOM - 20, 18)


def open_page(sheet: Sheet, url: str) -> None:
    _code(sheet, url, _wrap(url.removeprefix("http://").rstrip("/")))


def keep_wifi(sheet: Sheet) -> None:
    sheet.title(sheet.say("keep_wifi"), sheet.pick_key(1, 2) if sheet.has_number_keys else None)
    item_tiles(sheet)


def no_page(sheet: Sheet) -> None:
    message(sheet, "no_page", "item_phones", "check_network")
    sheet.labelled_key(sheet.say("back"), sheet.back_key, 0, 54, WIDTH)


def _code(sheet: Sheet, content: str, lines: Sequence[str]) -> None:
    sheet.place(_qr_code(content), 0, 0)
    sheet.text(sheet.say(sheet.view.question.ask), Font.MEDIUM, _TEXT_X, 1, _ROOM, "centre")
    for row, line in enumerate(lines[:4]):
        sheet.text(line, Font.SMALL, _TEXT_X, 17 + 9 * row, _ROOM, "centre")
    sheet.labelled_key(sheet.say("next"), sheet.roll_key, _TEXT_X, LAST_LINE, _ROOM)


def _wrap(address: str) -> list[str]:
    lines = [""]
    for part in re.findall(r":?[^.:-]{0,10}[.-]?", address.encode("ascii", "replace").decode()):
        if lettering(lines[-1] + part, Font.SMALL).width > _ROOM:
            lines.append("")
        lines[-1] += part
    return lines


@lru_cache(maxsize=1)
def _qr_code(content: str) -> Image.Image:
    """Dark modules on a lit square, which is the way round that every phone reads."""
    import segno

    matrix = segno.make_qr(content, error="l").matrix
    scale = max(1, (HEIGHT - 6) // len(matrix))
    margin = (HEIGHT - scale * len(matrix)) // 2
    canvas = Canvas(HEIGHT, HEIGHT)
    canvas.fill(0, 0, HEIGHT, HEIGHT)
    for y, row in enumerate(matrix):
        for x, dark in enumerate(row):
            canvas.fill(margin + x * scale, margin + y * scale, scale, scale, lit=not dark)
    return canvas.image
