"""The menu, its questions, and the die's fairness."""

from companion.controller.view import Say
from companion.game.fairness import verdict
from companion.game.rules import FACES
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font
from companion.screens.tiles import TILE_WIDTH, item_tiles, tile_corner
from firmware.display.frames import WIDTH


def menu(sheet: Sheet) -> None:
    if sheet.controls.kind == "button":
        sheet.title(sheet.say("menu_one_button"), above=sheet.say("menu"))
    else:
        sheet.title(sheet.say("menu"), sheet.pick_key(1, 6))
    item_tiles(sheet)


def yes_or_no(sheet: Sheet, line: str | None = None) -> None:
    ask = sheet.view.question.ask
    message(sheet, ask, f"item_{ask.removesuffix('_off')}", line or f"{ask}_means")
    yes = sheet.say("yes_hold" if sheet.controls.kind == "button" else "yes")
    sheet.labelled_key(sheet.say("no"), sheet.back_key, 0, 54, 46)
    sheet.labelled_key(yes, sheet.roll_key, 46, 54, WIDTH - 46)


def power_off(sheet: Sheet) -> None:
    lost = any(trouble.name is Say.NOT_SAVED for trouble in sheet.view.news.troubles)
    yes_or_no(sheet, "game_is_lost" if lost else "game_is_kept")


def goodbye(sheet: Sheet) -> None:
    message(sheet, "goodbye", "moon", "unplug_when_dark")


def unplug(sheet: Sheet) -> None:
    message(sheet, "goodbye", "item_power", "just_unplug")
    sheet.labelled_key(sheet.say("back"), sheet.back_key, 0, 54, WIDTH)


def waiting(sheet: Sheet) -> None:
    sheet.band(sheet.say("waiting"))


def message(sheet: Sheet, title: str, picture: str, line: str) -> None:
    sheet.band(sheet.say(title))
    sheet.art_at_centre(picture, WIDTH // 2, BAND + 10)
    sheet.text(sheet.say(line), Font.SMALL, 0, BAND + 21, WIDTH, "centre")


def fairness(sheet: Sheet, *counts: int) -> None:
    sheet.title(sheet.say("rolls", sum(counts)), sheet.back_key, sheet.say(verdict(counts)))
    for place, (face, count) in enumerate(zip(FACES, counts, strict=True), 1):
        x, y = tile_corner(place)
        if isinstance(face, int):
            for bar in range(face):
                sheet.fill(x + 1 + 2 * bar, y + 3, 1, 8)
        else:
            sheet.art("small_cap", x, y + 4)
        sheet.text(str(count), Font.SMALL, x + 13, y + 3, TILE_WIDTH - 13)
        sheet.frame(x, y + 13, TILE_WIDTH - 2, 6)
        sheet.fill(x + 1, y + 14, (TILE_WIDTH - 4) * count // max(1, *counts), 4)
