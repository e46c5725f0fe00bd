"""Describe the table to the network, as it would be after a turn.

The order is that of the rows in `_weights.txt`. A `change` is the bars that a window gains.
"""

from functools import cache
from math import fsum, prod
from operator import mul
from typing import NamedTuple

from companion.game.rules import PLAYERS, WINDOWS, WITHIN_ONE_ROLL
from companion.robot.profiles import LOADS_OWN, TAKES_OWN, Aims, Manners, dug_by
from companion.robot.suspicion import suspect
from companion.robot.view import View


class _Holders(NamedTuple):
    """Who may hold a window. A blunt rival is one who aims at the weakest."""

    next_rival: float
    last_rival: float
    blunt_holder: float
    blunt_others: float  # the part of the rivals that is blunt and does not hold it


class Features:
    def __init__(self, view: View) -> None:
        self._game, self._card = view.game, view.card
        self._image = view.own_profile  # what the table can make of the robot
        self._dug = dug_by(view.rivals)
        self._suspicion = suspect(view)
        self._company = _company(view)
        self._holders = {window: _holders(view, window) for window in WINDOWS}

    def of_own_window(self, change: int) -> list[float]:
        bars, taken, dug = self._after(self._card, change)
        return [
            *(bars <= limit for limit in range(1, 13)),
            2 * _ramp(bars, 20) - 1,
            *(self._game.players == players for players in PLAYERS),
            taken == 0,
            _ramp(taken, 3),
            2 * _ramp(taken, 12),
            2 * _ramp(dug, 12),
            self._image.chance_of(self._card),
            *self._company,
            change > 0,
            _ramp(-change, 5),
        ]

    def of_other_window(self, window: int, change: int, own_change: int) -> list[float]:
        bars, taken, dug = self._after(window, change)
        own_bars, own_taken, own_dug = self._after(self._card, own_change)
        held, wait = self._suspicion[window]
        reach = _ramp(WITHIN_ONE_ROLL + 1 - bars, WITHIN_ONE_ROLL)
        gap, lead = bars - own_bars, taken - own_taken
        dug_lead = lead + dug - own_dug
        cleared = window in self._image.passed_up
        unheld, holders = window in self._game.unheld, self._holders[window]
        shelter = 0 if unheld else _ramp(1 - gap, 4)
        looks = self._looks_after(window, change)
        lure = looks / (looks + self._looks_after(self._card, own_change))
        return [
            1,
            2 * _ramp(bars, 20) - 1,
            reach,
            bars <= WITHIN_ONE_ROLL,
            unheld,
            # How soon a rival may leave by it.
            held,
            held * reach,
            2 * held * _ramp(12 - bars, 12),
            wait / 3,
            # Whether it draws the bars of those who aim at the weakest window,
            gap < 0,
            gap == 0,
            _ramp(gap, 5),
            _ramp(-gap, 5),
            # at the robot's favourite,
            2 * _ramp(taken, 12),
            lead > 0,
            lead == 0 and taken > 0,
            _ramp(lead, 5),
            cleared,
            not cleared and lead > 0,
            0 if cleared else (1 - held) * _ramp(lead + 1, 3),
            self._image.chance_of(window),
            # or at the most dug.
            2 * _ramp(dug, 12),
            dug_lead > 0,
            _ramp(dug_lead, 5),
            # Who holds it, since nobody loads their own window.
            holders.next_rival,
            holders.last_rival,
            2 * holders.blunt_holder,
            shelter * (1 - holders.next_rival),
            2 * shelter * holders.blunt_others,
            # Whether it will pass for the robot's own after this turn.
            lure,
            0 if unheld else lure * _ramp(4 - gap, 8),
        ]

    def _looks_after(self, window: int, change: int) -> float:
        """Roughly the odds that the table would give for a window being the robot's."""
        fits = _fits(change, self._game.owed)
        return fsum(map(mul, self._image.cards[window - 1], fits))

    def _after(self, window: int, change: int) -> tuple[int, int, int]:
        """A window's bars, those that the robot took from it, and those that its rivals took."""
        index = window - 1
        bars = self._game.windows[index] + change
        return bars, self._image.taken[index] + max(0, -change), self._dug[index]


@cache
def _fits(change: int, owed: int) -> tuple[float, ...]:
    """For each manner, roughly how well a turn fits a window being the card."""
    taken, loaded = max(0, -change), max(0, change)
    return tuple(
        prod([takes] * taken + [0.4 * (1 - takes)] * (owed - taken) + [4 * loads] * loaded)
        for takes, loads in zip(TAKES_OWN, LOADS_OWN, strict=True)
    )


def _holders(view: View, window: int) -> _Holders:
    holds = [rival.chance_of(window) for rival in view.rivals]
    blunt = [Aims(*rival.aims).weakest for rival in view.rivals]
    holder = fsum(map(mul, holds, blunt))
    return _Holders(holds[0], holds[-1], holder, (fsum(blunt) - holder) / len(blunt))


def _company(view: View) -> list[float]:
    """How the rivals dig and aim on average, how the next one aims, and whether all are blunt."""
    rivals = view.rivals
    cards = [odds for rival in rivals for odds in rival.cards]
    manners = Manners(*(fsum(odds) / len(rivals) for odds in zip(*cards, strict=True)))
    aims = [fsum(odds) / len(rivals) for odds in zip(*(r.aims for r in rivals), strict=True)]
    return [
        manners.open,
        manners.aimless,
        *(3 * aim - 1 for aim in (*aims[:-1], *rivals[0].aims[:-1])),  # the last aim is implied
        3 * min(Aims(*rival.aims).weakest for rival in rivals),
    ]


def _ramp(count: int, top: int) -> float:
    return 0 if count <= 0 else 1 if count >= top else count / top
