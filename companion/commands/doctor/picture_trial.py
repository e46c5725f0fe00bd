"""Shows the test picture, and works out the right settings from what the person sees."""

from collections.abc import Iterator
from typing import Final

from companion.commands.doctor.console import Console
from companion.commands.doctor.display import DisplayError, TrialDisplay
from companion.commands.doctor.findings import Finding, fault, ok
from companion.commands.doctor.pictures import draw_test_picture
from companion.commands.doctor.wires import check_wires, reseat, suggest_reset
from firmware.panels import Panel

_STRIPES: Final = "Does EACH arrow point at a solid stripe, from top to bottom?"


def try_picture(console: Console, display: TrialDisplay, panel: Panel) -> Iterator[Finding]:
    try:
        yield from _ask(console, display, panel)
    except DisplayError as error:
        yield fault(f"A write to it failed: {error}.", *check_wires(panel.display))


def _ask(console: Console, display: TrialDisplay, panel: Panel) -> Iterator[Finding]:
    wiring = panel.display
    # The SSD1306 and the SSD1309 take the same commands.
    other = "ssd1306" if wiring.driver == "sh1106" else "sh1106"
    console.say("\nThe display should now show two arrows, with words between them.")
    lit = False
    for driver in (wiring.driver, other):
        if driver == other:
            console.say(f"Now it is driven as an {other.upper()}.")
        display.use(driver, wiring.rotation)
        display.show(draw_test_picture(driver))
        lit = lit or console.confirm("Is anything lit?")
        if lit and console.confirm(_STRIPES):
            break
    else:
        display.use(wiring.driver, wiring.rotation)
        yield _garbled(panel) if lit else _dark(panel)
        return
    upright = console.confirm("Are the words the right way up?")
    if driver == other:
        chip = "an SH1106" if other == "sh1106" else "an SSD1306 or SSD1309"
        yield fault(
            f"It is {chip}, whatever it was sold as.",
            f'Write `driver = "{other}"` under [display].',
        )
    if not upright:
        rotation = 180 - wiring.rotation
        display.use(driver, rotation)
        yield fault("It is upside down.", f"Write `rotation = {rotation}` under [display].")
    elif driver != other:
        yield ok(f"The picture is right as an {driver.upper()}.")


def _dark(panel: Panel) -> Finding:
    if panel.has_stick:
        return fault("It stays dark.", reseat(panel))
    return fault("It stays dark.", *check_wires(panel.display), *suggest_reset(panel))


def _garbled(panel: Panel) -> Finding:
    return fault(
        "Neither driver gives a whole picture.",
        "Check that the case doesn't hide an edge of the glass.",
        "The display must have 128×64 pixels, and an SSD1306, SSD1309 or SH1106.",
        *check_wires(panel.display)[1:],
    )
