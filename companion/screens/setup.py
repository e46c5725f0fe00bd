"""Set-up, the choice of robots, and the dealt cards."""

from PIL import Image

from companion.controller.modes.cards import Dealing, LookAgain
from companion.controller.modes.setup import LEVEL_KEY, Seats, Setup
from companion.game.rules import PLAYERS
from companion.screens.board import LEFT
from companion.screens.sheet import BAND, Sheet, key_cap
from companion.screens.sprites import Font, art
from companion.screens.tiles import seat_tile, tile
from firmware.display.frames import WIDTH
from firmware.panels import Key

_SEAT_PITCH = 17


def setup(sheet: Sheet, _mode: Setup) -> None:
    chosen = sheet.record.settings
    sheet.band(sheet.say("how_many"), sheet.numbers(min(PLAYERS), max(PLAYERS)))
    _prisoner(sheet, 2, BAND)
    sheet.menu_hint(0, 52, LEFT)
    for seat in range(1, max(PLAYERS) + 1):
        x = LEFT + 2 + (seat - 1) * _SEAT_PITCH
        playing = seat <= chosen.players
        picture = "robot" if seat in chosen.robots else "person" if playing else "empty_seat"
        sheet.art(picture, x + 2, BAND + 2)
        if seat == chosen.players:
            sheet.slab(x, BAND + 16, 15, 17)
            sheet.text(str(seat), Font.COUNT, x, BAND + 18, 15, "centre", lit=False)
        else:
            sheet.text(str(seat), Font.SMALL, x, BAND + 20, 15, "centre")
    if chosen.dealt or chosen.robots:
        sheet.art("item_cards", LEFT + 4, 52)
    sheet.labelled_key(sheet.say("start"), sheet.key(Key.ROLL), LEFT + 18, 54, WIDTH - LEFT - 18)


def seats(sheet: Sheet, _mode: Seats) -> None:
    sheet.band(sheet.say("done"), sheet.key(Key.ROLL), above=sheet.say("seats_title"))
    for seat in sheet.game.seats:
        seat_tile(sheet, seat)
    level = sheet.record.settings.level
    tile(sheet, LEVEL_KEY, f"level_{level}", sheet.say(level))


def dealing(sheet: Sheet, mode: Dealing) -> None:
    if mode.showing:
        _card(sheet, mode.seat)
        return
    if mode.seat in sheet.record.looks:
        sheet.band(sheet.say("got_it"), sheet.key(Key.ROLL), seat=mode.seat)
    else:
        sheet.band(sheet.say("pass_to", mode.seat), seat=mode.seat)
    sheet.frame(4, BAND + 4, 28, 40, thickness=2)
    sheet.text("?", Font.COUNT, 4, BAND + 17, 28, "centre")
    sheet.text(sheet.say("hide_me"), Font.SMALL, 36, BAND + 7, WIDTH - 36, "centre")
    sheet.labelled_key(sheet.say("hold"), _seat_key(sheet, mode.seat), 36, BAND + 20, WIDTH - 36)
    sheet.text(sheet.say("to_see"), Font.SMALL, 36, BAND + 33, WIDTH - 36, "centre")


def look_again(sheet: Sheet, mode: LookAgain) -> None:
    if mode.seat:
        _card(sheet, mode.seat)
        return
    sheet.band(sheet.say("back"), sheet.back_key(), above=sheet.say("hold_your_seat"))
    for seat in mode.seats(sheet.table):
        seat_tile(sheet, seat)


def _seat_key(sheet: Sheet, seat: int) -> Image.Image:
    return art("stick_press") if sheet.panel.has_stick else key_cap(str(seat))


def _card(sheet: Sheet, seat: int) -> None:
    sheet.band(sheet.say("your_window"), seat=seat)
    _prisoner(sheet, 24, BAND + 2)
    sheet.frame(68, BAND + 2, 35, 35, thickness=2)
    sheet.text(str(sheet.record.cards[seat - 1]), Font.COUNT, 68, BAND + 13, 35, "centre")
    sheet.text(sheet.say("let_go"), Font.SMALL, 0, 56, WIDTH, "centre")


def _prisoner(sheet: Sheet, x: int, y: int) -> None:
    sheet.frame(x, y, 36, 35)
    sheet.art("prisoner", x + 3, y + 5)
    for bar in (x + 4, x + 30):
        sheet.fill(bar - 1, y + 1, 4, 33, lit=False)
        sheet.fill(bar, y, 2, 35)
        sheet.fill(bar - 3, y + 18, 8, 9, lit=False)
        sheet.art("fist", bar - 2 - (bar > x + 4), y + 19)
