"""What doctor shows on the display, through the daemon's own driver with any chip's set-up."""

from contextlib import suppress
from typing import Final

from luma.core.error import Error as LumaError

from companion.screens.canvas import Canvas
from companion.screens.sprites import Font
from firmware.display.frames import HEIGHT, WIDTH, Frame, pack
from firmware.display.link import Link
from firmware.display.oled import Light, Oled

BUS_ERRORS: Final = (OSError, LumaError)

# An SH1106's memory starts two columns left of the glass, and the others' starts at its edge.
# The wrong driver shifts the picture by that much, which pushes one whole stripe off the glass.
_STRIPE: Final = 2
_GAP: Final = 10
_ARROW: Final = 11
_LETTER_HEIGHT: Final = 13


class TrialDisplay:
    """Any method but `close` may raise one of `BUS_ERRORS`."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.oled = Oled(link)
        self._drawn: Frame | None = None

    def use(self, driver: str, rotation: int) -> None:
        self._link.wiring = self._link.wiring._replace(driver=driver, rotation=rotation)
        self.oled = Oled(self._link)

    def show(self, canvas: Canvas) -> None:
        self._drawn = pack(canvas.image, self._link.wiring.rotation)
        self.oled.show(self._drawn, Light.BRIGHT)

    def close(self) -> None:
        """A still picture that is left on burns in."""
        if self._drawn:
            with suppress(*BUS_ERRORS):
                self.oled.show(self._drawn, Light.DARK)
        self._link.release()


def draw_test_picture(driver: str) -> Canvas:
    canvas = draw_words("TOP", driver.upper(), "2 stripes?")
    for x in (0, WIDTH - _STRIPE):
        canvas.fill(x, 0, _STRIPE, HEIGHT)
    for step in range(_ARROW):
        for x in (_GAP + step, WIDTH - 1 - _GAP - step):
            canvas.fill(x, HEIGHT // 2 - step - 1, 1, 2 * step + 2)
    return canvas


def draw_words(*lines: str) -> Canvas:
    canvas = Canvas()
    for row, line in enumerate(lines):
        middle = HEIGHT * (2 * row + 1) // (2 * len(lines))
        canvas.text(line, Font.BOLD, 0, middle - _LETTER_HEIGHT // 2, WIDTH, "centre")
    return canvas
