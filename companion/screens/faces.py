"""The die: a guard's cap or a digit, in a frame. At rest and tumbling."""

import math
from functools import cache
from typing import Final, NamedTuple

from PIL import Image

from companion.game.rules import FACES, Face
from companion.screens.canvas import Canvas
from companion.screens.digits import number
from companion.screens.sprites import art


class Size(NamedTuple):
    side: int
    digit: int  # its height
    edge: int
    wider_by: int = 0


BESIDE_COUNTS: Final = Size(32, 28, 1)
ALONE: Final = Size(48, 40, 2)
UNCOUNTED: Final = Size(48, 40, 2, 32)
LANDED: Final = Size(64, 52, 2)

FRAME_S: Final = 1 / 30
CUBE: Final = 48
# The tumble is the same for every roll, so that it gives nothing away.
_TUMBLE: Final = (3, 0, 5, 2, 4)
_FRAMES_A_TURN: Final = 3


@cache
def die(face: Face, size: Size) -> Image.Image:
    """With no bars beside the digit, where a 1 would read as 11."""
    width = size.side + size.wider_by
    canvas = Canvas(width, size.side)
    canvas.frame(0, 0, width, size.side, size.edge)
    if isinstance(face, int):
        sign = number(face, size.digit)
    else:
        sign = art("cap").resize((size.side - 2 * size.edge - 2, size.digit - 4))
    canvas.stamp_at_centre(sign, width // 2, size.side // 2)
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
