"""The die: a guard's cap or 1 to 5 bars, at rest and tumbling."""

import math
from functools import cache
from typing import Final

from PIL import Image

from companion.game.rules import FACES, Face
from companion.screens.canvas import Canvas
from companion.screens.sprites import Font

SIZE: Final = 35
LARGE: Final = 47  # on the `die` panel, where it has the whole height to itself
FRAME_S: Final = 1 / 30
# The tumble is the same for every roll, so that it gives nothing away.
_TUMBLE: Final = (3, 0, 5, 2, 4)
_FRAMES_A_TURN: Final = 3


@cache
def die(face: Face | None, size: int = SIZE, *, spent: bool = False) -> Image.Image:
    """A spent face belongs to an earlier turn, and has a dotted edge."""
    canvas, middle = Canvas(size, size), size // 2
    if spent:
        canvas.dotted_frame(0, 0, size, size)
    else:
        canvas.frame(0, 0, size, size, thickness=2)
    if face is None:
        canvas.text("?", Font.COUNT, 0, middle - 6, size, "centre")
    elif isinstance(face, int):
        width = size // 9
        pitch = width + (2 if face == 5 else 3)
        for bar in range(face):
            x = (size - width - (face - 1) * pitch) // 2 + bar * pitch
            canvas.fill(x, 7, width, size - 14)
    else:
        canvas.art_at_centre("cap", middle + 1, middle + 1)
    return canvas.image


def tumbling(elapsed: float, size: int = SIZE) -> Image.Image:
    return _tumble_frame(int(elapsed / FRAME_S + 0.01) % (len(_TUMBLE) * _FRAMES_A_TURN), size)


@cache
def _tumble_frame(frame: int, size: int) -> Image.Image:
    """A cube rolling towards the player: one face tips away as the next comes over the top."""
    turn, part = divmod(frame, _FRAMES_A_TURN)
    angle = (part + 0.5) / _FRAMES_A_TURN * math.pi / 2
    top = round(size * math.sin(angle) / (math.sin(angle) + math.cos(angle)))
    leaving, coming = (die(FACES[_TUMBLE[(turn + n) % len(_TUMBLE)]], size) for n in (0, 1))
    canvas = Canvas(size, size)
    canvas.place(coming.resize((size, top)), 0, 0)
    canvas.place(leaving.resize((size, size - top)), 0, top)
    return canvas.image
