"""The pages of a recount."""

from companion.controller.modes.recount import ADJUSTMENTS, Adjust, Counts, Unheld, WhoseTurn
from companion.game.rules import BARS, Recount
from companion.screens.board import CELL_HEIGHT, CELL_WIDTH, LEFT, corner, draw_board
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font
from companion.screens.tiles import seat_tile
from firmware.panels import Key


def counts(sheet: Sheet, mode: Counts) -> None:
    sheet.band(sheet.say("all_correct"), sheet.key(Key.ROLL), above=sheet.say("fix_counts"))
    _draft(sheet, mode.draft)


def adjust(sheet: Sheet, mode: Adjust) -> None:
    sheet.band(sheet.say("done"), sheet.key(Key.ROLL), above=sheet.say("bars_on", mode.window))
    sheet.frame(2, BAND + 6, 35, 35, thickness=2)
    sheet.text(str(mode.bars), Font.COUNT, 2, BAND + 17, 35, "centre")
    for key, amount in enumerate(ADJUSTMENTS, 1):
        (x, y), lit = corner(key), key == sheet.table.cursor
        (sheet.slab if lit else sheet.frame)(x + 1, y + 1, CELL_WIDTH - 1, CELL_HEIGHT - 1)
        if not sheet.panel.has_stick:
            sheet.fill(x + 2, y + 2, 6, 8)
            sheet.text(str(key), Font.SMALL, x + 2, y + 1, 5, "centre", lit=False)
        sheet.text(f"{amount:+}", Font.BOLD, x + 3, y + 9, CELL_WIDTH - 6, "right", lit=not lit)


def whose_turn(sheet: Sheet, mode: WhoseTurn) -> None:
    prompt = sheet.say("done" if mode.is_last(sheet.table) else "next")
    sheet.band(prompt, sheet.key(Key.ROLL), above=sheet.say("whose_turn"))
    for seat in sheet.game.seats:
        seat_tile(sheet, seat, chosen=seat == mode.draft.seat)


def unheld(sheet: Sheet, mode: Unheld) -> None:
    sheet.band(sheet.say("done"), sheet.key(Key.ROLL), above=sheet.say("fix_unheld"))
    _draft(sheet, mode.draft)


def _draft(sheet: Sheet, draft: Recount) -> None:
    """The windows, and what that leaves in the box as a check on the counting."""
    draw_board(sheet, draft.windows, draft.unheld, [sheet.table.cursor])
    sheet.text(sheet.say("box"), Font.SMALL, 0, BAND + 9, LEFT, "centre")
    box = str(BARS - sum(draft.windows)).replace("-", "−")
    sheet.text(box, Font.COUNT, 0, BAND + 20, LEFT, "centre")
