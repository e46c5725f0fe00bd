"""The pages of a recount."""

from companion.controller.inputs import place_of
from companion.controller.intents import Add, Command
from companion.screens.board import CELL_HEIGHT, CELL_WIDTH, LEFT, corner, draw_board
from companion.screens.digits import number
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font
from companion.screens.tiles import seat_tile


def counts(sheet: Sheet, excess: int) -> None:
    verdict = "too_many" if excess > 0 else "missing" if excess else "all_correct"
    prompt = sheet.say(verdict, abs(excess))
    sheet.band(prompt, sheet.roll_key if Command.ROLL in sheet.view.question.takes else None)
    sheet.paragraph(sheet.say("fix_counts"), 0, BAND + 2, LEFT - 1, 36)
    draw_board(sheet, recounting=True)
    sheet.footer(prompt)


def bars_on(sheet: Sheet, window: int, bars: int, proposal: int | None = None) -> None:
    prompt = (
        sheet.say("bars_on", window) if proposal is None else sheet.say("proposal", bars, proposal)
    )
    sheet.band(prompt, sheet.roll_key)
    sheet.frame(2, BAND + 1, 35, 35, thickness=2)
    sheet.stamp_at_centre(number(bars), 20, BAND + 18)
    sheet.text(f"– {window} –", Font.SMALL, 2, BAND + 38, 35, "centre")
    for choice in sheet.view.question.takes:
        if isinstance(choice, Add) and (place := place_of(choice)):
            (x, y), lit = corner(place), place == sheet.view.cursor
            (sheet.slab if lit else sheet.frame)(x + 1, y + 1, CELL_WIDTH - 1, CELL_HEIGHT - 1)
            if sheet.has_number_keys:
                sheet.fill(x + 2, y + 2, 6, 8)
                sheet.text(str(place), Font.SMALL, x + 2, y + 1, 5, "centre", lit=False)
            amount = f"{choice.bars:+}"
            sheet.text(amount, Font.BOLD, x + 3, y + 9, CELL_WIDTH - 6, "right", lit=not lit)


def whose_turn(sheet: Sheet) -> None:
    sheet.title(sheet.say("whose_turn"), sheet.roll_key)
    for seat in sheet.game.seats:
        seat_tile(sheet, seat)


def wrong_cross(sheet: Sheet) -> None:
    prompt = sheet.say("wrong_cross")
    sheet.band(prompt, sheet.roll_key)
    sheet.paragraph(sheet.say("fix_cross"), 0, BAND + 2, LEFT - 1, 36)
    draw_board(sheet, recounting=True)
    sheet.footer(prompt)
