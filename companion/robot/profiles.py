"""What the steps so far say about each seat: which card it holds, and how it plays.

Each step is weighed by Bayes' rule. Floats are added with `fsum`, since `sum` rounds differently
from Python 3.12 on.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum
from operator import mul
from typing import Final, NamedTuple

from companion.game.rules import WINDOWS, Game, Move, Remove, Roll, Step, with_count


class Manners(NamedTuple):
    """A figure for each way to dig."""

    open: float  # digs its own window
    mixed: float  # digs its own window and others
    feinting: float  # digs other windows for now
    aimless: float


MANNER_PRIOR: Final = Manners(0.6, 0.2, 0.15, 0.05)
TAKES_OWN: Final = Manners(0.97, 0.55, 0.05, 0.17)
LOADS_OWN: Final = Manners(0.003, 0.02, 0.03, 0.18)
MISSES_WIN: Final = Manners(0.005, 0.02, 0.02, 0.9)
# Each turn a feint may end, and anybody may change their ways.
FEINT_ENDS: Final = 0.2
CHANGES_WAYS: Final = 0.03
# No card is ever ruled out, for people make mistakes, and so do those who key them in.
DOUBT: Final = 1e-7

_NO_BARS: Final = (0,) * len(WINDOWS)


@dataclass(frozen=True, slots=True)
class Profile:
    """One seat. Each field has an entry for each window."""

    cards: tuple[Sequence[float], ...]  # the chance of that card, with each manner
    taken: tuple[int, ...] = _NO_BARS
    loaded: tuple[int, ...] = _NO_BARS
    singled_out: tuple[int, ...] = _NO_BARS  # bars loaded on it although another was weaker

    def chance_of(self, card: int) -> float:
        return fsum(self.cards[card - 1])


Profiles = tuple[Profile, ...]


def first_impressions(players: int) -> Profiles:
    manners = tuple(prior / len(WINDOWS) for prior in MANNER_PRIOR)
    return (Profile((manners,) * len(WINDOWS)),) * players


def read_seats(games: Sequence[Game], steps: Sequence[Step]) -> Iterator[Profiles]:
    """What any observer can make of the seats, before each step and after the last."""
    profiles = first_impressions(games[0].players)
    for before, step in zip(games, steps, strict=False):
        yield profiles
        profiles = observe(profiles, before, step)
    yield profiles


def observe(profiles: Profiles, before: Game, step: Step) -> Profiles:
    """Return the profiles after `step`, as played from `before`."""
    profile = profiles[before.seat - 1]
    match step:
        case Roll(int()):
            profile = replace(profile, cards=tuple(map(_drift, profile.cards)))
        case Remove(source):
            cards = _weigh_cards(profile, before, source, None)
            profile = replace(profile, cards=cards, taken=_add(profile.taken, source))
        case Move(source, target):
            weakest = min(before.bars(w) for w in WINDOWS if w != source and w not in before.unheld)
            profile = Profile(
                _weigh_cards(profile, before, source, target),
                _add(profile.taken, source),
                _add(profile.loaded, target),
                _add(profile.singled_out, target, before.bars(target) > weakest),
            )
    return (*profiles[: before.seat - 1], profile, *profiles[before.seat :])


def passes_up(game: Game, card: int, source: int, target: int | None) -> bool:
    """Whether this step gives up a win on `card`. With unsure counts there may have been none."""
    bars = game.windows[card - 1]
    return game.sure and bars <= game.owed <= bars - (card == source) + (card == target)


def _add(counts: tuple[int, ...], window: int, bars: int = 1) -> tuple[int, ...]:
    return with_count(counts, window, counts[window - 1] + bars)


def _drift(odds: Sequence[float]) -> Sequence[float]:
    """One card's odds by manner, a turn later."""
    open_, mixed, feinting, aimless = odds
    ended = FEINT_ENDS * feinting
    kept = (open_ + ended, mixed, feinting - ended, aimless)
    fresh = CHANGES_WAYS * fsum(odds) + DOUBT
    return [(1 - CHANGES_WAYS) * p + fresh * q for p, q in zip(kept, MANNER_PRIOR, strict=True)]


def _weigh_cards(
    profile: Profile, game: Game, source: int, target: int | None
) -> tuple[Sequence[float], ...]:
    taken, all_taken = profile.taken, sum(profile.taken)
    cards = []
    for card, odds in zip(WINDOWS, profile.cards, strict=True):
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
        if passes_up(game, card, source, target):
            fits = _times(fits, MISSES_WIN)
        cards.append(_times(odds, fits))
    total = fsum(map(fsum, cards))
    return tuple([p / total for p in odds] for odds in cards)


def _times(left: Sequence[float], right: Sequence[float]) -> list[float]:
    return list(map(mul, left, right))
