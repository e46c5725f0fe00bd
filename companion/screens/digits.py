"""Numbers that can be read across a table, from `fonts/digits.hex`."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from PIL import Image

COUNT: Final = 16  # pixels. This size has every digit, and the larger ones only the die's.
_GAP: Final = 2


@lru_cache(maxsize=64)
def number(value: int, height: int = COUNT) -> Image.Image:
    digits = [_digit(height, digit) for digit in str(value)]
    pitch = digits[0].width + _GAP
    mask = Image.new("1", (pitch * len(digits) - _GAP, height))
    for index, digit in enumerate(digits):
        mask.paste(digit, (index * pitch, 0))
    return mask


def _digit(height: int, digit: str) -> Image.Image:
    width, rows = _font()[str(height), digit]
    return Image.frombytes("1", (int(width), height), bytes.fromhex(rows))


@cache
def _font() -> dict[tuple[str, str], list[str]]:
    text = (Path(__file__).parent / "fonts" / "digits.hex").read_text("utf-8")
    lines = (line.split(":") for line in text.splitlines() if not line.startswith("#"))
    return {(height, digit): rest for height, digit, *rest in lines}
