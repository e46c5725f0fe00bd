"""Shows the test picture, and works out the right settings from what the person sees."""

from collections.abc import Iterator
from typing import Final

from companion.commands.doctor.console import Console
from companion.commands.doctor.display import BUS_ERRORS, TrialDisplay, draw_test_picture
from companion.commands.doctor.findings import Finding, fault, ok
from companion.commands.doctor.wires import check_wires, suggest_reset
from firmware.panels import Panel

_STRIPES: Final = "Does EACH arrow point at a solid stripe, from top to bottom?"
_FLOODED: Final = "Is the WHOLE screen lit now, and not just a band at one edge?"
# By the driver to advise. The SSD1306 and the SSD1309 take the same commands.
_CHIPS: Final = {"ssd1306": "an SSD1306 or SSD1309", "sh1106": "an SH1106", "ch1116": "a CH1116"}


def try_picture(console: Console, display: TrialDisplay, panel: Panel) -> Iterator[Finding]:
    try:
        yield from _ask(console, display, panel)
    except BUS_ERRORS as error:
        yield fault(f"A write to it failed: {error}.", *check_wires(panel))


def _ask(console: Console, display: TrialDisplay, panel: Panel) -> Iterator[Finding]:
    wiring = panel.display
    configured = "ssd1306" if wiring.driver == "ssd1309" else wiring.driver
    others = [driver for driver in ("ssd1306", "sh1106") if driver != configured]
    console.say("\nThe display should now show two arrows, with words between them.")
    lit = False
    for driver in (wiring.driver, *others):
        if driver in others:
            console.say(f"Now it is driven as {_CHIPS[driver]}.")
        display.use(driver, wiring.rotation)
        display.show(draw_test_picture(driver))
        lit = lit or console.confirm("Is anything lit?")
        if lit and console.confirm(_STRIPES):
            break
    else:
        display.use(wiring.driver, wiring.rotation)
        if lit:
            yield fault(
                "No driver gives a whole picture.",
                "Check that the case doesn't hide an edge of the glass.",
                "The display must have 128×64 pixels, and an SSD1306, SSD1309, SH1106 or CH1116.",
                *check_wires(panel)[1:],
            )
        else:
            yield fault("It stays dark.", *check_wires(panel), *suggest_reset(panel))
        return
    upright = console.confirm("Are the words the right way up?")
    rotation = wiring.rotation if upright else 180 - wiring.rotation
    if driver != "sh1106":  # The pictures of all the others start at the same column.
        display.oled.flood()
        driver = "ssd1306" if console.confirm(_FLOODED) else "ch1116"
    display.use(driver, rotation)
    if driver != configured:
        yield fault(
            f"It is {_CHIPS[driver]}, whatever it was sold as.",
            f'Write `driver = "{driver}"` under [display].',
        )
    if not upright:
        yield fault("It is upside down.", f"Write `rotation = {rotation}` under [display].")
    elif driver == configured:
        yield ok(f"The picture is right. It is {_CHIPS[driver]}.")
