"""What doctor shows on the display."""

from typing import Final

from PIL import Image

from companion.screens.canvas import Canvas
from companion.screens.sprites import Font
from firmware.display.frames import HEIGHT, WIDTH

# An SH1106's memory starts two columns left of the glass, and the others' starts at its edge.
# The wrong driver shifts the picture by that much, which pushes one whole stripe off the glass.
_STRIPE: Final = 2
_GAP: Final = 10
_ARROW: Final = 11
_LETTER_HEIGHT: Final = 13


def draw_test_picture(driver: str) -> Image.Image:
    canvas = _write("TOP", driver.upper(), "2 stripes?")
    for x in (0, WIDTH - _STRIPE):
        canvas.fill(x, 0, _STRIPE, HEIGHT)
    for step in range(_ARROW):
        for x in (_GAP + step, WIDTH - 1 - _GAP - step):
            canvas.fill(x, HEIGHT // 2 - step - 1, 1, 2 * step + 2)
    return canvas.image


def draw_prompt(key_name: str) -> Image.Image:
    return _write("Press", key_name).image


def _write(*lines: str) -> Canvas:
    canvas = Canvas()
    for row, line in enumerate(lines):
        middle = HEIGHT * (2 * row + 1) // (2 * len(lines))
        canvas.text(line, Font.BOLD, 0, middle - _LETTER_HEIGHT // 2, WIDTH, "centre")
    return canvas
