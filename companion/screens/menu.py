"""The menu and the screens behind it."""

from companion.controller.modes.menu import (
    AskNewGame,
    AskPowerOff,
    Fairness,
    Goodbye,
    Item,
    Menu,
    Unplug,
)
from companion.game.fairness import verdict
from companion.game.rules import FACES
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font
from companion.screens.tiles import TILE_WIDTH, tile, tile_corner
from firmware.display.frames import WIDTH
from firmware.panels import Key


def menu(sheet: Sheet, mode: Menu) -> None:
    if sheet.panel.only_rolls:
        sheet.band(sheet.say("menu_one_button"), above=sheet.say("menu"))
    else:
        sheet.band(sheet.say("menu"), sheet.numbers(1, 6))
    for key, item in mode.items(sheet.table).items():
        tile(sheet, key, *_picture_and_label(sheet, item))


def _picture_and_label(sheet: Sheet, item: Item) -> tuple[str, str]:
    chosen, name = sheet.record.settings, f"item_{item}"
    match item:
        case Item.LANGUAGE:
            return name, sheet.say("language")
        case Item.BACK:
            return name, sheet.say("back")
        case Item.ROBOTS:
            return "robot", sheet.say(name)
        case Item.CARDS if chosen.dealt or chosen.robots:
            return name, sheet.say("item_cards_dealt")
        case Item.SOUND if not chosen.sound or sheet.panel.buzzer is None:
            name = "item_muted"
    return name, sheet.say(name)


def ask_new_game(sheet: Sheet, _mode: AskNewGame) -> None:
    _message(sheet, "ask_new_game", "item_new_game", "new_game_ends")
    _yes_or_no(sheet)


def ask_power_off(sheet: Sheet, _mode: AskPowerOff) -> None:
    fate = "game_is_kept" if sheet.table.saving else "game_is_lost"
    _message(sheet, "ask_power_off", "item_power", fate)
    _yes_or_no(sheet)


def goodbye(sheet: Sheet, _mode: Goodbye) -> None:
    _message(sheet, "goodbye", "moon", "unplug_when_dark")


def unplug(sheet: Sheet, _mode: Unplug) -> None:
    _message(sheet, "goodbye", "item_power", "just_unplug")
    sheet.labelled_key(sheet.say("back"), sheet.back_key(), 0, 54, WIDTH)


def _message(sheet: Sheet, title: str, picture: str, line: str) -> None:
    sheet.band(sheet.say(title))
    sheet.art_at_centre(picture, WIDTH // 2, BAND + 10)
    sheet.text(sheet.say(line), Font.SMALL, 0, BAND + 21, WIDTH, "centre")


def _yes_or_no(sheet: Sheet) -> None:
    yes = sheet.say("yes_hold" if sheet.panel.only_rolls else "yes")
    sheet.labelled_key(sheet.say("no"), sheet.back_key(), 0, 54, 50)
    sheet.labelled_key(yes, sheet.key(Key.ROLL), 50, 54, WIDTH - 50)


def fairness(sheet: Sheet, mode: Fairness) -> None:
    counts = mode.counts
    if not counts:
        sheet.band(sheet.say("thinking"))
        return
    sheet.band(sheet.say("rolls", sum(counts)), sheet.back_key(), above=sheet.say(verdict(counts)))
    for key, (face, count) in enumerate(zip(FACES, counts, strict=True), 1):
        x, y = tile_corner(key)
        if isinstance(face, int):
            for bar in range(face):
                sheet.fill(x + 1 + 2 * bar, y + 3, 1, 8)
        else:
            sheet.art("small_cap", x, y + 4)
        sheet.text(str(count), Font.SMALL, x + 13, y + 3, TILE_WIDTH - 13)
        sheet.frame(x, y + 13, TILE_WIDTH - 2, 6)
        sheet.fill(x + 1, y + 14, (TILE_WIDTH - 4) * count // max(1, *counts), 4)
