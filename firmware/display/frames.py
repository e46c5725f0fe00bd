"""Frames in the display's own layout: 8 pages of 128 bytes, each byte a column of 8 pixels."""

import re
from collections.abc import Iterator
from typing import Final

from PIL import Image

WIDTH: Final = 128
HEIGHT: Final = 64
PAGES: Final = HEIGHT // 8

Frame = tuple[bytes, ...]

# Starting a new run costs 7 bytes on I2C, so a shorter gap is cheaper to send again.
_RUN: Final = re.compile(rb"[^\0](?:\0{0,7}[^\0])*")


def pack(picture: Image.Image, rotation: int = 0) -> Frame:
    """Pack a 1-bit picture. A quarter turn makes Pillow's rows the display's columns."""
    turn = Image.Transpose.ROTATE_90 if rotation == 180 else Image.Transpose.ROTATE_270
    columns = picture.transpose(turn).tobytes()
    return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def unpack(frame: Frame, rotation: int = 0) -> Image.Image:
    columns = bytes(byte for column in zip(*reversed(frame), strict=True) for byte in column)
    turn = Image.Transpose.ROTATE_270 if rotation == 180 else Image.Transpose.ROTATE_90
    return Image.frombytes("1", (HEIGHT, WIDTH), columns).transpose(turn)


def changes(old: bytes, new: bytes) -> Iterator[tuple[int, bytes]]:
    """The runs that turn one page into another, each with its first column."""
    if old != new:
        difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(WIDTH)
        for run in _RUN.finditer(difference):
            yield run.start(), new[run.start() : run.end()]
