"""Who holds what: the rivals' profiles, joined by the fact that no two hold the same card."""

from itertools import permutations
from math import fsum
from typing import NamedTuple

from companion.game.rules import WINDOWS
from companion.robot.view import View


class Suspicion(NamedTuple):
    held: float  # the chance that a rival holds the window
    wait: float  # how many rivals play before its holder, times that chance


def deals(view: View) -> dict[tuple[int, ...], float]:
    """The chance of each way to deal cards to `view.rivals`."""
    fits = [[rival.chance_of(card) for card in WINDOWS] for rival in view.rivals]
    possible = [w for w in WINDOWS if w != view.card and w not in view.game.unheld]
    weights = {}
    for deal in permutations(possible, len(fits)):
        weight = 1.0
        for fit, card in zip(fits, deal, strict=True):
            weight *= fit[card - 1]
        weights[deal] = weight
    total = fsum(weights.values())
    return {deal: weight / total for deal, weight in weights.items()}


def suspect(view: View) -> dict[int, Suspicion]:
    held, wait = dict.fromkeys(WINDOWS, 0.0), dict.fromkeys(WINDOWS, 0.0)
    for deal, chance in deals(view).items():
        for place, card in enumerate(deal):
            held[card] += chance
            wait[card] += chance * place
    return {window: Suspicion(held[window], wait[window]) for window in WINDOWS}
