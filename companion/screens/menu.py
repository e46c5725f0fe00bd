"""The menu, and the pages behind it that only tell."""

from companion.game.fairness import verdict
from companion.game.rules import FACES, GUARD
from companion.screens.grid import TILE_WIDTH, corner, tiles
from companion.screens.sheet import BAND, LINE, Sheet
from companion.screens.sprites import Font
from firmware.display.frames import HEIGHT, WIDTH


def menu(sheet: Sheet) -> None:
    sheet.band()
    tiles(sheet)


def keep_wifi(sheet: Sheet) -> None:
    sheet.band(how=sheet.say("menu"))
    tiles(sheet)


def goodbye(sheet: Sheet) -> None:
    sheet.band()
    sheet.art("moon", 8, BAND + 10)
    sheet.paragraph(sheet.about("_text"), 30, BAND + LINE, WIDTH - 30, HEIGHT - BAND - LINE)


def fairness(sheet: Sheet, *counts: int) -> None:
    sheet.band(sheet.say(verdict(counts)), sheet.say("rolls", sum(counts)))
    for place, (face, count) in enumerate(zip(FACES, counts, strict=True), 1):
        (x, y), room = corner(place, 0, TILE_WIDTH), TILE_WIDTH - 3
        name = sheet.say("fairness_guard") if face == GUARD else sheet.say("fairness_face", face)
        sheet.text(name, Font.SMALL, x, y + 1, room)
        sheet.text(f"{count}×", Font.SMALL, x, y + 1 + LINE, room)
        sheet.fill(x, y + 18, room * count // max(1, *counts), 3)
