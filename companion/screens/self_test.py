"""The self-test's pages, and the one for a fault that stops the box from starting."""

from companion.controller.view import Say
from companion.languages import table
from companion.screens import answers
from companion.screens.canvas import Canvas
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font, lettering
from firmware.display.frames import HEIGHT, WIDTH

_ROOM = (0, BAND + 1, WIDTH, HEIGHT - BAND - 1)


def summary(sheet: Sheet, version: str, panel: str, faults: int) -> None:
    sheet.band()
    found = sheet.say("faults", faults) if faults else sheet.say("no_fault")
    for row, line in enumerate((sheet.say("version", version), panel, found)):
        sheet.text(line, Font.MEDIUM, 0, BAND + 2 + 15 * row, WIDTH, "centre")


def fault(sheet: Sheet, _index: int, _faults: int, name: str, *values: int | str) -> None:
    sheet.band()
    words = str(values[0]) if name == Say.CONFIG_FAULT else sheet.say(f"{name}_why", *values)
    sheet.paragraph(words, *_ROOM)


def press_key(sheet: Sheet, label: str) -> None:
    sheet.band()
    name = lettering(label, Font.BOLD)
    sheet.stamp_at_centre(name.resize((name.width * 2, name.height * 2)), WIDTH // 2, BAND + 18)
    sheet.text(sheet.say("stop_test"), Font.SMALL, 0, HEIGHT - 9, WIDTH, "centre")


def keys_tested(sheet: Sheet, *dead: str) -> None:
    sheet.band(
        sheet.say("keys_dead") if dead else None, ", ".join(dead[:4]) + "…" * (len(dead) > 4)
    )
    answers.rows(sheet, *answers.roll(sheet))


def halted(language: str) -> Canvas:
    words, canvas = table(language, "screen"), Canvas()
    canvas.fill(0, 0, WIDTH, BAND - 1)
    canvas.text(words["halted"], Font.MEDIUM, 0, 1, WIDTH, "centre", lit=False)
    canvas.paragraph(words["halted_pins"], *_ROOM)
    return canvas
