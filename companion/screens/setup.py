"""Set-up, the choice of language and robots, and the dealt cards."""

from companion.controller.intents import Choice, Item, Seat, SetLanguage
from companion.languages import table
from companion.screens import answers
from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.grid import tiles
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font


def language(sheet: Sheet) -> None:
    sheet.band(sheet.about("_ask"))
    offered = (choice for choice in sheet.question.takes if isinstance(choice, SetLanguage))
    tiles(sheet, {choice: table(choice.code, "screen")["language"] for choice in offered})


def players(sheet: Sheet) -> None:
    view, start = sheet.view, sheet.say("start", sheet.game.players)
    sheet.band()
    if view.dealt:
        robots = sheet.say("players_robots", ",".join(map(str, view.robots)))
        start += "\n" + (robots if view.robots else sheet.say("players_dealt"))
    choices = (*sheet.question.takes, *sheet.question.refuses)
    items = sorted((i for i in choices if isinstance(i, Item)), key=lambda item: item.tile)
    rows = [(_row_key(sheet, item.tile), sheet.say(f"item_{item.name}")) for item in items]
    answers.rows(sheet, (sheet.controls.roll, start), *rows)


def _row_key(sheet: Sheet, tile: int) -> str:
    cursor = sheet.view.cursor or 0
    if sheet.has_number_keys:
        return str(tile)
    return sheet.say("click" if tile == cursor else "row_below" if tile > cursor else "row_above")


def robots(sheet: Sheet) -> None:
    sheet.band()
    kinds = {
        s: "is_robot_tile" if s in sheet.view.robots else "is_person" for s in sheet.game.seats
    }
    tiles(
        sheet,
        {Seat(seat): sheet.say(kind, sheet.say("seat", seat)) for seat, kind in kinds.items()},
    )


def card(sheet: Sheet) -> None:
    sheet.band(badge=True)
    prisoner(sheet, 8, BAND + 7)
    sheet.text(sheet.about("_window"), Font.MEDIUM, 54, BAND + 20, 48)
    sheet.stamp(number(int(sheet.secret or 0)), 104, BAND + 16)


def whose_card(sheet: Sheet) -> None:
    sheet.band()
    seats = (choice for choice in sheet.question.takes if isinstance(choice, Seat))
    labels: dict[Choice, str] = {
        s: sheet.say("card_of", sheet.say("seat", s.number)) for s in seats
    }
    tiles(sheet, labels)


def prisoner(canvas: Canvas, x: int, y: int) -> None:
    canvas.frame(x, y, 36, 35)
    canvas.art("prisoner", x + 3, y + 5)
    for bar in (x + 4, x + 30):
        canvas.fill(bar - 1, y + 1, 4, 33, lit=False)
        canvas.fill(bar, y, 2, 35)
        canvas.fill(bar - 3, y + 18, 8, 9, lit=False)
        canvas.art("fist", bar - 2 - (bar > x + 4), y + 19)
