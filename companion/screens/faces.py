"""The die: a guard's cap, or a digit and as many bars, in a frame. At rest and tumbling."""

import math
from functools import cache
from typing import Final, NamedTuple

from PIL import Image

from companion.game.rules import FACES, Face
from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.sprites import Font, art, lettering


class Size(NamedTuple):
    width: int
    height: int
    digit: int  # its height
    bar: int  # its width
    gap: int  # between two bars


BESIDE_COUNTS: Final = Size(40, 36, 28, 2, 1)
ALONE: Final = Size(84, 48, 40, 5, 4)
WHOLE_SCREEN: Final = Size(128, 64, 52, 8, 7)

FRAME_S: Final = 1 / 30
CUBE: Final = 48
# The tumble is the same for every roll, so that it gives nothing away.
_TUMBLE: Final = (3, 0, 5, 2, 4)
_FRAMES_A_TURN: Final = 3


@cache
def die(face: Face | None, size: Size, *, spent: bool = False) -> Image.Image:
    """A spent face belongs to an earlier turn, and has a dotted edge."""
    width, height = size.width, size.height
    canvas = Canvas(width, height)
    if spent:
        canvas.dotted_frame(0, 0, width, height)
    else:
        canvas.frame(0, 0, width, height, thickness=2)
    if isinstance(face, int):
        digit, top = number(face, size.digit), (height - size.digit) // 2
        pitch, space = size.bar + size.gap, 1 + size.gap + size.bar // 2
        left = (width - digit.width - space - face * pitch + size.gap) // 2
        canvas.stamp(digit, left, top)
        for bar in range(face):
            canvas.fill(left + digit.width + space + bar * pitch, top, size.bar, size.digit)
    else:
        sign = art("cap") if face else lettering("?", Font.BOLD)
        scale = 1 if face and size is BESIDE_COUNTS else size.digit / sign.height
        scale = scale if face else int(scale)
        sign = sign.resize((round(sign.width * scale), round(sign.height * scale)))
        canvas.stamp(sign, (width - sign.width) // 2, (height - sign.height) // 2)
    return canvas.image


def tumbling(elapsed: float) -> Image.Image:
    return _tumble_frame(int(elapsed / FRAME_S + 0.01) % (len(_TUMBLE) * _FRAMES_A_TURN))


@cache
def _tumble_frame(frame: int) -> Image.Image:
    """A cube rolling towards the player: one side tips away as the next comes over the top."""
    turn, part = divmod(frame, _FRAMES_A_TURN)
    angle = (part + 0.5) / _FRAMES_A_TURN * math.pi / 2
    top = round(CUBE * math.sin(angle) / (math.sin(angle) + math.cos(angle)))
    leaving, coming = (_side(FACES[_TUMBLE[(turn + n) % len(_TUMBLE)]]) for n in (0, 1))
    canvas = Canvas(CUBE, CUBE)
    canvas.place(coming.resize((CUBE, top)), 0, 0)
    canvas.place(leaving.resize((CUBE, CUBE - top)), 0, top)
    return canvas.image


def _side(face: Face) -> Image.Image:
    """With no digit, so that a passing side is not taken for the result."""
    side = Canvas(CUBE, CUBE)
    side.frame(0, 0, CUBE, CUBE, thickness=2)
    if isinstance(face, int):
        for bar in range(face):
            side.fill((CUBE + 3 - 8 * face) // 2 + 8 * bar, 8, 5, CUBE - 16)
    else:
        side.art_at_centre("cap", CUBE // 2, CUBE // 2)
    return side.image
