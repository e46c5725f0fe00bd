"""A small neural network that rates a position: the higher, the likelier the robot wins.

Each window adds its own share to the last layer, so a search works out a share once and uses it
in many positions. The sums are whole numbers, and so the same on every machine.

The 32 sums of a layer lie side by side in one long integer, 64 bits each. One multiplication or
addition then does the work of 32, which is what makes the network quick enough in pure Python.
"""

from collections.abc import Iterable
from importlib.resources import files
from operator import mul
from struct import Struct
from typing import Final

Packed = int

UNITS: Final = 32
WEIGHT_SCALE: Final = 10_000
FEATURE_SCALE: Final = 4096
_LANES: Final = Struct(f"<{UNITS}q")


def _pack(sums: Iterable[int]) -> Packed:
    return sum(value << 64 * lane for lane, value in enumerate(sums))


def _read_layers() -> list[list[list[int]]]:
    text = files("companion.robot").joinpath("_weights.txt").read_text(encoding="ascii")
    sections = [section.splitlines()[1:] for section in text.split("#")]
    return [[[int(n) for n in row.split()] for row in rows] for rows in sections if rows]


*_hidden, (_OUTPUT,) = _read_layers()
_OTHER_WINDOW, _CONTEXT, _OWN_WINDOW, _POOLED = ([_pack(row) for row in rows] for rows in _hidden)
_SIGN_BITS: Final = _pack([1 << 63] * UNITS)


def own_share(features: Iterable[float]) -> Packed:
    # Another window's share has been through two layers of weights.
    return _weigh(features, _OWN_WINDOW) * WEIGHT_SCALE


def context(own_features: Iterable[float]) -> Packed:
    """What the robot's own window and its company add to the first layer of each other window."""
    return _weigh(own_features, _CONTEXT)


def other_share(features: Iterable[float], context: Packed) -> Packed:
    return sum(map(mul, _activate(context + _weigh(features, _OTHER_WINDOW)), _POOLED))


def rating(shares: Iterable[Packed]) -> int:
    return sum(map(mul, _activate(sum(shares)), _OUTPUT))


def _weigh(features: Iterable[float], rows: list[Packed]) -> Packed:
    return sum([int(x * FEATURE_SCALE) * row for x, row in zip(features, rows, strict=True) if x])


def _activate(sums: Packed) -> list[int]:
    """Unpack the sums, with 0 for those below 0."""
    # A negative sum has borrowed from the next. Lifting them all above 0 pays that back.
    lanes = ((sums + _SIGN_BITS) ^ _SIGN_BITS).to_bytes(_LANES.size, "little")
    return [value if value > 0 else 0 for value in _LANES.unpack(lanes)]
