"""Reading numbers off the pixels of a screen of play."""

from PIL import ImageChops

from companion.screens.digits import COUNT, number
from companion.screens.grid import CELL_WIDTH, TAG, corner


def read_counts(screen):
    """The six counts, with None for any that isn't there."""
    return [_read_count(screen, *corner(window)) for window in range(1, 7)]


def _read_count(screen, x, y):
    for count in range(61):
        digits = number(count)
        left = x + TAG + (CELL_WIDTH - TAG - digits.width) // 2
        seen = screen.crop((left, y + TAG, left + digits.width, y + TAG + COUNT))
        if digits.tobytes() in (seen.tobytes(), ImageChops.invert(seen).tobytes()):
            return count
    return None
