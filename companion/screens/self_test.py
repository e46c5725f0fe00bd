"""The self-test's pages, and the one for a fault that stops the box from starting."""

from companion.controller.view import Say
from companion.languages import table
from companion.screens.canvas import Canvas
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font, lettering
from firmware.display.frames import HEIGHT, WIDTH

_ROOM = (0, BAND + 1, WIDTH, HEIGHT - BAND - 1)


def summary(sheet: Sheet, version: str, panel: str, faults: int) -> None:
    sheet.band(sheet.say("self_test"), sheet.roll_key)
    found = sheet.say("faults", faults) if faults else sheet.say("no_fault")
    for row, line in enumerate((sheet.say("version", version), panel, found)):
        sheet.text(line, Font.MEDIUM, 0, BAND + 2 + 15 * row, WIDTH, "centre")


def fault(sheet: Sheet, index: int, faults: int, name: str, *values: int | str) -> None:
    sheet.band(sheet.say("fault", index, faults), sheet.roll_key)
    words = str(values[0]) if name == Say.CONFIG_FAULT else sheet.say(f"{name}_why", *values)
    sheet.paragraph(words, *_ROOM)


def press_key(sheet: Sheet, label: str) -> None:
    sheet.title(sheet.say("press_key"))
    name = lettering(label, Font.BOLD)
    sheet.stamp_at_centre(name.resize((name.width * 2, name.height * 2)), WIDTH // 2, BAND + 18)
    sheet.text(sheet.say("or_wait"), Font.SMALL, 0, HEIGHT - 9, WIDTH, "centre")


def keys_tested(sheet: Sheet, *dead: str) -> None:
    sheet.band(sheet.say("keys_dead" if dead else "keys_tested"), sheet.roll_key)
    if dead:
        sheet.paragraph(", ".join(dead), *_ROOM)
    else:
        sheet.art_at_centre("item_self_test", WIDTH // 2, BAND + 24)


def halted(language: str, reason: str) -> Canvas:
    words, canvas = table(language, "screen"), Canvas()
    canvas.fill(0, 0, WIDTH, BAND - 1)
    canvas.text(words["halted"], Font.MEDIUM, 0, 1, WIDTH, "centre", lit=False)
    canvas.paragraph(words[f"halted_{reason}"], *_ROOM)
    return canvas
