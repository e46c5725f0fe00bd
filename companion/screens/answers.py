"""A question that isn't about a window: each key stands beside what it does."""

from typing import Final

from companion.controller.inputs import place_of
from companion.controller.intents import PLACES, Command, Seat
from companion.screens.canvas import wrap
from companion.screens.sheet import BAND, CAP, LINE, Sheet, cap
from companion.screens.sprites import Font, lettering
from firmware.display.frames import HEIGHT, WIDTH

Row = tuple[str, str]  # a key, and what it does

_GAP: Final = 3


def ask(sheet: Sheet, *_values: object) -> None:
    """The screen of any question that has none of its own."""
    sheet.band(badge=sheet.question.topic == "cards")
    holds = [(hold_key(sheet), sheet.about("_hold"))] if sheet.about("_hold") else []
    rows(sheet, *roll(sheet), *hold_roll(sheet), *holds, *undo(sheet))


def who_holds(sheet: Sheet, _window: int) -> None:
    """No seat is shown, or whoever's turn it is would press their own."""
    sheet.band()
    nobody = [(str(PLACES), sheet.say("nobody"))] if sheet.has_number_keys else []
    rows(sheet, _seats(sheet), *nobody, (hold_key(sheet), sheet.say("not_empty")))


def confirm(sheet: Sheet, *_values: int) -> None:
    sheet.band()
    other = [] if sheet.has_number_keys else [(sheet.say("stick"), sheet.say("another_answer"))]
    rows(sheet, *roll(sheet), *hold_roll(sheet), (sheet.controls.undo, sheet.say("say_no")), *other)


def is_it_empty(sheet: Sheet, _window: int) -> None:
    sheet.band()
    rows(sheet, *hold_roll(sheet), (sheet.say("any_key"), sheet.say("say_no")))


def plug_pad(sheet: Sheet) -> None:
    sheet.band()
    rows(sheet, (sheet.say("hold_key", sheet.controls.menu), sheet.say("open_menu")))


def which_seat(sheet: Sheet, *_seat: int) -> None:
    sheet.band()
    has_seats = sheet.controls.kind != "button" and any(
        isinstance(i, Seat) for i in sheet.question.takes
    )
    rows(sheet, *roll(sheet), *([_seats(sheet)] if has_seats else []), *undo(sheet))


def _seats(sheet: Sheet) -> Row:
    seats = [choice.number for choice in sheet.question.takes if isinstance(choice, Seat)]
    numbers = f"{seats[0]}-{seats[-1]}" if len(seats) > 1 else seats[0]
    return pick_key(sheet, numbers), sheet.about("_pick")


def pick_key(sheet: Sheet, numbers: int | str) -> str:
    return str(numbers) if sheet.has_number_keys else sheet.say("stick")


def hold_key(sheet: Sheet) -> str:
    return sheet.say("hold_key", pick_key(sheet, place_of(sheet.question.holds[0]) or 0))


def roll(sheet: Sheet) -> list[Row]:
    question, key = sheet.question, sheet.controls.roll
    if not (question.roll and Command.ROLL in question.takes):
        return []
    is_held = sheet.controls.kind == "button" and question.yes_or_no
    return [
        (
            sheet.say("hold_key", key) if is_held else key,
            sheet.about("_roll") or sheet.say(question.roll),
        )
    ]


def hold_roll(sheet: Sheet) -> list[Row]:
    verb, key = sheet.question.hold_roll, sheet.say("hold_key", sheet.controls.roll)
    return [(key, sheet.about("_hold_roll") or sheet.say(verb))] if verb else []


def undo(sheet: Sheet) -> list[Row]:
    verb = sheet.question.undo
    return [(sheet.controls.undo, sheet.about("_undo") or sheet.say(verb))] if verb else []


def rows(sheet: Sheet, *answers: Row) -> None:
    """In large letters if they all fit on a line each."""
    caps = [cap(key) for key, _ in answers]
    pitch = (HEIGHT - BAND) // max(2, len(answers))
    lefts = [key.width + _GAP for key in caps]
    widest = max((left for left in lefts if left < WIDTH // 3), default=0)
    lefts = [max(left, widest) for left in lefts]
    widths = (lettering(text, Font.MEDIUM).width for _, text in answers)
    is_large = all("\n" not in text for _, text in answers) and all(
        left + width <= WIDTH for left, width in zip(lefts, widths, strict=True)
    )
    for row, ((_, text), key, left) in enumerate(zip(answers, caps, lefts, strict=True)):
        middle = BAND + row * pitch + pitch // 2
        sheet.place(key, 0, middle - CAP // 2)
        if is_large:
            sheet.text(text, Font.MEDIUM, left, middle - 7, WIDTH - left)
        else:
            lines = wrap(text, Font.SMALL, WIDTH - left)
            sheet.lines(
                "\n".join(lines), left, middle - len(lines) * LINE // 2, WIDTH - left, "left"
            )
