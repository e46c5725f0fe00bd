"""Set-up, the choice of language and robots, and the dealt cards."""

from typing import Final

from companion.controller.intents import Seat, SetLanguage
from companion.game.rules import PLAYERS
from companion.languages import table
from companion.screens.board import LEFT
from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.sheet import BAND, LAST_LINE, Sheet
from companion.screens.sprites import Font
from companion.screens.tiles import item_tiles, seat_tile, tile
from firmware.display.frames import WIDTH

_SEAT_PITCH: Final = 17


def language(sheet: Sheet) -> None:
    above = sheet.say("menu_one_button") if sheet.controls.kind == "button" else None
    sheet.title(sheet.say("which_language"), sheet.roll_key, above)
    for choice in sheet.view.question.takes:
        if isinstance(choice, SetLanguage):
            tile(sheet, choice, "item_language", table(choice.code, "screen")["item_language"])


def players(sheet: Sheet) -> None:
    view, chosen = sheet.view, sheet.game.players
    sheet.title(sheet.say("players"), sheet.pick_key(min(PLAYERS), max(PLAYERS)))
    prisoner(sheet, 2, BAND)
    for seat in range(1, max(PLAYERS) + 1):
        x = LEFT + 2 + (seat - 1) * _SEAT_PITCH
        picture = "robot" if seat in view.robots else "person" if seat <= chosen else "empty_seat"
        sheet.art(picture, x + 2, BAND)
        if seat == chosen:
            sheet.slab(x, BAND + 13, 16, 18)
            sheet.stamp(number(seat), x + 3, BAND + 14, lit=False)
        else:
            sheet.text(str(seat), Font.SMALL, x, BAND + 18, 16, "centre")
    if view.dealt:
        sheet.art("item_cards", LEFT + 2, LAST_LINE - 11)
    sheet.labelled_key(sheet.say("start"), sheet.roll_key, LEFT + 16, 48, WIDTH - LEFT - 16)
    sheet.text(sheet.say("rules_and_menu"), Font.SMALL, 0, LAST_LINE, WIDTH, "centre")


def robots(sheet: Sheet) -> None:
    sheet.title(sheet.say("done"), sheet.roll_key, sheet.say("robots"))
    for seat in sheet.game.seats:
        seat_tile(sheet, seat)
    item_tiles(sheet)


def pass_to(sheet: Sheet) -> None:
    _face_down(sheet, sheet.say("pass_to", sheet.view.question.seat or 0))


def card_seen(sheet: Sheet) -> None:
    _face_down(sheet, sheet.say("card_seen"), seen=True)


def card(sheet: Sheet) -> None:
    sheet.band(sheet.say("card"))
    prisoner(sheet, 24, BAND + 2)
    sheet.frame(68, BAND + 2, 35, 35, thickness=2)
    sheet.stamp_at_centre(number(int(sheet.secret or 0)), 86, BAND + 19)
    sheet.text(sheet.say("let_go"), Font.SMALL, 0, LAST_LINE, WIDTH, "centre")


def whose_card(sheet: Sheet) -> None:
    how = sheet.say("whose_card" if sheet.has_number_keys else "whose_card_stick")
    sheet.title(sheet.say("back"), sheet.back_key, how)
    for choice in sheet.view.question.takes:
        if isinstance(choice, Seat):
            seat_tile(sheet, choice.number)


def prisoner(canvas: Canvas, x: int, y: int) -> None:
    canvas.frame(x, y, 36, 35)
    canvas.art("prisoner", x + 3, y + 5)
    for bar in (x + 4, x + 30):
        canvas.fill(bar - 1, y + 1, 4, 33, lit=False)
        canvas.fill(bar, y, 2, 35)
        canvas.fill(bar - 3, y + 18, 8, 9, lit=False)
        canvas.art("fist", bar - 2 - (bar > x + 4), y + 19)


def _face_down(sheet: Sheet, prompt: str, *, seen: bool = False) -> None:
    room = WIDTH - 36
    sheet.band(prompt, sheet.roll_key if seen else None)
    sheet.frame(4, BAND + 2, 28, 33, thickness=2)
    sheet.text("?", Font.BOLD, 4, BAND + 12, 28, "centre")
    sheet.text(sheet.say("hide_me"), Font.SMALL, 36, BAND + 3, room, "centre")
    sheet.labelled_key(
        sheet.say("hold"), sheet.pick_key(sheet.view.question.seat or 0), 36, BAND + 15, room
    )
    sheet.text(sheet.say("to_see"), Font.SMALL, 36, BAND + 27, room, "centre")
    sheet.footer(prompt)
