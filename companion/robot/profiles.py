"""What the steps so far say about each seat: its card, how it digs, and where it aims.

Each step is weighed by Bayes' rule. Floats are added with `fsum`, since `sum` rounds differently
from Python 3.12 on. The network was trained on these odds, so a change here means training anew.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import fsum
from operator import mul
from typing import Final, NamedTuple

from companion.game.rules import BARS, WINDOWS, Game, Move, Remove, Roll, Step


class Manners(NamedTuple):
    """A figure for each way to dig."""

    open: float  # digs its own window
    mixed: float  # digs its own window and others
    feinting: float  # digs other windows for now
    aimless: float


class Aims(NamedTuple):
    """A figure for each way to choose a target."""

    weakest: float
    most_dug: float  # the window that its rivals together took most bars from
    favourite: float  # the weakest of its rivals' favourites
    threat: float  # the window that is likeliest to let a rival out soon
    anywhere: float


MANNER_PRIOR: Final = Manners(0.6, 0.2, 0.15, 0.05)
TAKES_OWN: Final = Manners(0.97, 0.55, 0.05, 0.17)
LOADS_OWN: Final = Manners(0.003, 0.02, 0.03, 0.18)
MISSES_WIN: Final = Manners(0.005, 0.02, 0.02, 0.9)
AIM_PRIOR: Final = Aims(0.3, 0.1, 0.25, 0.25, 0.1)
KEEPS_TO_AIM: Final = 0.9
# Each bar makes a window 0.7 times as threatening. A float's powers may round differently.
THREAT_BY_BARS: Final = tuple(7**bars / 10**bars for bars in range(BARS + 1))
# Each turn a feint may end, and anybody may change their ways.
FEINT_ENDS: Final = 0.2
CHANGES_WAYS: Final = 0.03
# No card is ever ruled out, for people make mistakes, and so do those who key them in.
DOUBT: Final = 1e-7


@dataclass(frozen=True, slots=True)
class Profile:
    taken: tuple[int, ...]  # bars that the seat took, by window
    passed_up: frozenset[int]  # windows that one of its rolls could have opened
    cards: tuple[Sequence[float], ...]  # by window, the chance of that card with each manner
    aims: Sequence[float]

    def chance_of(self, card: int) -> float:
        return fsum(self.cards[card - 1])

    def favourites(self, among: Iterable[int]) -> list[int]:
        """The windows that the seat took most bars from, and never passed up."""
        taken = {w: self.taken[w - 1] for w in among if w not in self.passed_up}
        most = max([1, *taken.values()])
        return [window for window, bars in taken.items() if bars == most]


Profiles = tuple[Profile, ...]


def first_impressions(players: int) -> Profiles:
    manners = tuple(prior / len(WINDOWS) for prior in MANNER_PRIOR)
    blank = Profile((0,) * len(WINDOWS), frozenset(), (manners,) * len(WINDOWS), AIM_PRIOR)
    return (blank,) * players


def observe(profiles: Profiles, before: Game, step: Step) -> Profiles:
    """Return the profiles after `step`, as played from `before`."""
    earlier, later = profiles[: before.seat - 1], profiles[before.seat :]
    profile = profiles[before.seat - 1]
    match step:
        case Roll(int(face)):
            passed_up = profile.passed_up | {w for w in WINDOWS if before.windows[w - 1] <= face}
            profile = Profile(profile.taken, passed_up, *_drift(profile))
        case Remove(source):
            cards = _weigh_cards(profile, before, source, None)
            profile = Profile(_count(profile.taken, source), profile.passed_up, cards, profile.aims)
        case Move(source, target):
            cards = _weigh_cards(profile, before, source, target)
            aims = _weigh_aims(profile, earlier + later, before, step)
            profile = Profile(_count(profile.taken, source), profile.passed_up, cards, aims)
    return (*earlier, profile, *later)


def dug_by(profiles: Profiles) -> list[int]:
    """How many bars these seats took from each window."""
    return [sum(taken) for taken in zip(*[profile.taken for profile in profiles], strict=True)]


def _count(taken: tuple[int, ...], source: int) -> tuple[int, ...]:
    return (*taken[: source - 1], taken[source - 1] + 1, *taken[source:])


def _drift(profile: Profile) -> tuple[tuple[Sequence[float], ...], Sequence[float]]:
    def blend(odds: Sequence[float], priors: Sequence[float], fresh: float) -> list[float]:
        return [(1 - CHANGES_WAYS) * p + fresh * q for p, q in zip(odds, priors, strict=True)]

    cards = []
    for odds in profile.cards:
        open_, mixed, feinting, aimless = odds
        ended = FEINT_ENDS * feinting
        fresh = CHANGES_WAYS * fsum(odds) + DOUBT
        cards.append(blend((open_ + ended, mixed, feinting - ended, aimless), MANNER_PRIOR, fresh))
    return tuple(cards), blend(profile.aims, AIM_PRIOR, CHANGES_WAYS)


def _weigh_cards(
    profile: Profile, game: Game, source: int, target: int | None
) -> tuple[Sequence[float], ...]:
    taken, all_taken = profile.taken, sum(profile.taken)
    cards = []
    for card, odds, bars in zip(WINDOWS, profile.cards, game.windows, strict=True):
        fits: Sequence[float] = TAKES_OWN
        if card != source:
            # A bluffer tends to go back to the same decoys.
            habit = (taken[source - 1] + 0.5) / (all_taken - taken[card - 1] + 2.5)
            shares = (habit, habit, habit, 1 / 5)
            fits = [(1 - own) * share for own, share in zip(TAKES_OWN, shares, strict=True)]
        if target == card:
            fits = _times(fits, LOADS_OWN)
        elif target is not None:
            choices = 5 if card == source else 4
            fits = [fit * (1 - own) / choices for fit, own in zip(fits, LOADS_OWN, strict=True)]
        if bars <= game.owed <= bars - (card == source) + (card == target):
            fits = _times(fits, MISSES_WIN)
        cards.append(_times(odds, fits))
    total = fsum(map(fsum, cards))
    return tuple([p / total for p in odds] for odds in cards)


def _weigh_aims(profile: Profile, rivals: Profiles, game: Game, move: Move) -> list[float]:
    def fit(pulls: Sequence[float]) -> float:
        pull = pulls[choices.index(move.target)] if move.target in choices else 0
        return (1 - KEEPS_TO_AIM) / 5 + KEEPS_TO_AIM * pull / fsum(pulls)

    def lowest(ranks: list[int]) -> list[bool]:
        first = min(ranks)
        return [rank == first for rank in ranks]

    choices = [w for w in WINDOWS if w != move.source and w not in game.unheld]
    dug, bars = dug_by(rivals), game.windows
    favourites = {window for rival in rivals for window in rival.favourites(choices)}
    threats = [
        fsum([r.chance_of(w) for r in rivals]) * THREAT_BY_BARS[bars[w - 1]] for w in choices
    ]
    fits = Aims(
        weakest=fit(lowest([bars[w - 1] for w in choices])),
        most_dug=fit(lowest([-dug[w - 1] for w in choices])),
        favourite=fit(lowest([bars[w - 1] - 100 * (w in favourites) for w in choices])),
        # The greatest threat is only the likeliest target, since the seat's own odds are not ours.
        threat=fit([t * t * t * t for t in threats]),
        anywhere=1 / 5,
    )
    odds = _times(profile.aims, fits)
    total = fsum(odds)
    return [p / total for p in odds]


def _times(left: Sequence[float], right: Sequence[float]) -> list[float]:
    return list(map(mul, left, right))
