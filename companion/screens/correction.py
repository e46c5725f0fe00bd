"""The screens that put the counts right."""

from companion.screens import answers
from companion.screens.grid import windows
from companion.screens.play import side
from companion.screens.sheet import Sheet


def correct(sheet: Sheet, excess: int) -> None:
    sheet.band()
    if excess or not sheet.question.roll:
        total = "too_many" if excess > 0 else "too_few_bars" if excess else "total_is_true"
        side(sheet, f"{sheet.say(total, abs(excess))}\n{sheet.say('to_save')}")
    else:
        side(sheet, sheet.say(f"if_right_{sheet.question.roll}"))
    windows(sheet)


def ask_to_save(sheet: Sheet, *_totals: int) -> None:
    sheet.band()
    back = (sheet.controls.undo, sheet.say("correct_more"))
    answers.rows(sheet, *answers.hold_roll(sheet), back, *answers.roll(sheet))


def robot_needs_counts(sheet: Sheet) -> None:
    sheet.band()
    side(sheet, sheet.say("to_correct"))
    windows(sheet)


def which_window(sheet: Sheet) -> None:
    sheet.band()
    side(sheet, sheet.say("go_back"), sheet.controls.undo)
    windows(sheet)
