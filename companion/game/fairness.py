"""Is the die fair? Pearson's chi-square test over the count of each face."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import Final

from companion.game.rules import FACES

ENOUGH_ROLLS: Final = 5 * len(FACES)  # the test needs five of each face to be expected


class Verdict(StrEnum):
    TOO_FEW = "too_few"
    FAIR = "fair"
    UNUSUAL = "unusual"  # a fair die looks this uneven 1 time in 100
    LOADED = "loaded"  # and this uneven 1 time in 1,000


def p_value(counts: Sequence[int]) -> float:
    """The chance that a fair die gives counts at least this uneven."""
    expected = sum(counts) / len(FACES)
    x = sum((count - expected) ** 2 for count in counts) / expected
    # The tail of the distribution has a closed form at five degrees of freedom.
    return math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)


def verdict(counts: Sequence[int]) -> Verdict:
    if sum(counts) < ENOUGH_ROLLS:
        return Verdict.TOO_FEW
    chance = p_value(counts)
    if chance < 0.001:
        return Verdict.LOADED
    return Verdict.UNUSUAL if chance < 0.01 else Verdict.FAIR
