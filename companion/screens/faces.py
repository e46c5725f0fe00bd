"""The die: a guard's cap or some bars, in a frame. At rest and tumbling."""

import math
from functools import cache
from typing import Final, NamedTuple

from PIL import Image

from companion.game.rules import FACES, Face
from companion.screens.canvas import Canvas
from companion.screens.sprites import art


class Size(NamedTuple):
    width: int
    height: int
    bar: int  # its width
    pitch: int


BESIDE_COUNTS: Final = Size(32, 32, 3, 6)
ALONE: Final = Size(48, 48, 5, 8)
LANDED: Final = Size(88, 48, 8, 16)

FRAME_S: Final = 1 / 30
CUBE: Final = ALONE.width
# The tumble is the same for every roll, so that it gives nothing away.
_TUMBLE: Final = (3, 0, 5, 2, 4)
_FRAMES_A_TURN: Final = 3


@cache
def die(face: Face, size: Size) -> Image.Image:
    width, height, bar, pitch = size
    canvas, margin = Canvas(width, height), height // 16
    canvas.frame(0, 0, width, height)
    if isinstance(face, int):
        left = (width - bar - pitch * (face - 1)) // 2
        for x in range(left, left + pitch * face, pitch):
            canvas.fill(x, margin, bar, height - 2 * margin)
    else:
        cap = art("cap").resize((min(width, 64) - 4, height - 8))
        canvas.stamp_at_centre(cap, width // 2, height // 2)
    return canvas.image


def tumbling(elapsed: float) -> Image.Image:
    return _tumble_frame(int(elapsed / FRAME_S + 0.01) % (len(_TUMBLE) * _FRAMES_A_TURN))


@cache
def _tumble_frame(frame: int) -> Image.Image:
    """A cube rolling towards the player: one side tips away as the next comes over the top."""
    turn, part = divmod(frame, _FRAMES_A_TURN)
    angle = (part + 0.5) / _FRAMES_A_TURN * math.pi / 2
    top = round(CUBE * math.sin(angle) / (math.sin(angle) + math.cos(angle)))
    leaving, coming = (die(FACES[_TUMBLE[(turn + n) % len(_TUMBLE)]], ALONE) for n in (0, 1))
    canvas = Canvas(CUBE, CUBE)
    canvas.place(coming.resize((CUBE, top)), 0, 0)
    canvas.place(leaving.resize((CUBE, CUBE - top)), 0, top)
    return canvas.image
