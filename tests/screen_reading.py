"""Reading numbers off the pixels of a screen of play."""

from itertools import product

from PIL import ImageChops

from companion.screens.digits import COUNT, number
from companion.screens.grid import TAG, corner, count_left


def read_counts(screen):
    """The six counts, with None for any that isn't there."""
    return [_read_count(screen, *corner(window)) for window in range(1, 7)]


def _read_count(screen, x, y):
    for count in range(61):
        digits = number(count)
        left = x + count_left(digits.width)
        seen = screen.crop((left, y + TAG, left + digits.width, y + TAG + COUNT))
        if digits.tobytes() in (seen.tobytes(), ImageChops.invert(seen).tobytes()):
            return count
    return None


def contains(screen, mask, lit=True):
    """Whether the ink of `mask` stands anywhere on the screen, light on dark or dark on light."""
    ink = mask.crop(mask.getbbox())
    (width, height), wanted = ink.size, (ink if lit else ImageChops.invert(ink)).tobytes()
    spots = product(range(screen.width - width + 1), range(screen.height - height + 1))
    return any(screen.crop((x, y, x + width, y + height)).tobytes() == wanted for x, y in spots)
