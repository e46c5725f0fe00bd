"""Who holds what: the rivals' profiles, joined by the fact that no two hold the same card."""

from itertools import permutations
from math import fsum
from typing import Final, NamedTuple

from companion.game.rules import BARS, WINDOWS
from companion.robot.knowledge import Knowledge

# Each bar makes a window 0.7 times as threatening. A float's powers may round differently.
THREAT_BY_BARS: Final[tuple[float, ...]] = tuple(7**bars / 10**bars for bars in range(BARS + 1))


class Suspicion(NamedTuple):
    held: float  # the chance that a rival holds the window
    wait: float  # how many rivals play before its holder, times that chance

    def threat(self, bars: int) -> float:
        """Of two equal threats the later is the greater: the next seat can see to the sooner."""
        return (self.held + self.wait / 10) * THREAT_BY_BARS[bars]


def _deals(known: Knowledge) -> dict[tuple[int, ...], float]:
    """The chance of each way to deal cards to `known.rivals`."""
    fits = [[rival.chance_of(card) for card in WINDOWS] for rival in known.rivals]
    possible = [w for w in WINDOWS if w != known.card and w not in known.game.unheld]
    weights = {}
    for deal in permutations(possible, len(fits)):
        weight = 1.0
        for fit, card in zip(fits, deal, strict=True):
            weight *= fit[card - 1]
        weights[deal] = weight
    total = fsum(weights.values())
    return {deal: weight / total for deal, weight in weights.items()}


def suspect(known: Knowledge) -> dict[int, Suspicion]:
    held, wait = dict.fromkeys(WINDOWS, 0.0), dict.fromkeys(WINDOWS, 0.0)
    for deal, chance in _deals(known).items():
        for place, card in enumerate(deal):
            held[card] += chance
            wait[card] += chance * place
    return {window: Suspicion(held[window], wait[window]) for window in WINDOWS}
