"""The check, and the pages of a recount."""

from companion.controller.inputs import place_of
from companion.controller.intents import Add
from companion.screens import answers
from companion.screens.digits import number
from companion.screens.grid import CELL_WIDTH, SIDE, corner, frame, put, windows
from companion.screens.play import side
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font


def check(sheet: Sheet, excess: int = 0) -> None:
    sheet.band(how=None if excess else sheet.say("check_how"))
    side(sheet, "check_skip" if excess else "check_save")
    windows(sheet, is_draft=True)


def robot_needs_counts(sheet: Sheet, excess: int) -> None:
    how = "robot_needs_low" if excess < 0 else "robot_needs_high"
    sheet.band(how=sheet.say(how) if sheet.question.wants_choice else "")
    side(sheet, "robot_recount")
    windows(sheet, is_draft=True)


def counts(sheet: Sheet, excess: int = 0) -> None:
    sheet.band(
        sheet.say("counts_over" if excess > 0 else "counts_under", abs(excess)) if excess else None
    )
    side(sheet, "done")
    windows(sheet, is_draft=True)


def proposal(sheet: Sheet, *values: int) -> None:
    if not sheet.has_number_keys:  # the stick needs the amounts to point at
        bars_on(sheet, *values)
        return
    sheet.band()
    by_hand = (str(place_of(sheet.question.chosen)), sheet.about("_pick"))
    answers.rows(sheet, *answers.roll(sheet), *answers.undo(sheet), by_hand)


def bars_on(sheet: Sheet, _window: int, bars: int, *_proposal: int) -> None:
    sheet.band()
    sheet.lines(sheet.say("bars_now"), 0, BAND + 5, SIDE - 1)
    sheet.stamp_at_centre(number(bars), SIDE // 2, BAND + 33)
    for choice in sheet.question.takes:
        if isinstance(choice, Add) and (place := place_of(choice)):
            key = frame(place, CELL_WIDTH, sheet.has_number_keys)
            key.text(f"{choice.bars:+}", Font.BOLD, 2, 9, CELL_WIDTH - 3, "centre")
            put(sheet, place, key, *corner(place))
