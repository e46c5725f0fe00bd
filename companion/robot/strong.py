"""The strong level: search for the turn after which the network rates the table highest."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from random import Random

from companion.game.rules import WINDOWS
from companion.robot import network as _network
from companion.robot.features import Features
from companion.robot.view import View

Windows = tuple[int, ...]


def choose(view: View, chance: Random) -> tuple[list[int], list[int]]:
    """Improve targets and sources by turns: a five has too many pairs of them to try all."""
    game, card, features = view.game, view.card, Features(view)
    # The order settles ties, and which source comes first, so that neither gives the card away.
    order = sorted(WINDOWS, key=lambda _: chance.random())

    @cache
    def context(own_change: int) -> _network.Packed:
        return _network.context(features.of_own_window(own_change))

    @cache
    def share(window: int, change: int, own_change: int) -> _network.Packed:
        if window == card:
            return _network.own_share(features.of_own_window(change))
        described = features.of_other_window(window, change, own_change)
        return _network.other_share(described, context(own_change))

    def rate(sources: Windows, targets: Windows) -> int:
        changes = {w: targets.count(w) - sources.count(w) for w in WINDOWS}
        return _network.rating([share(w, changes[w], changes[card]) for w in WINDOWS])

    def spreads(bars: int, but: Windows) -> Iterator[Windows]:
        return combinations_with_replacement([w for w in order if w not in but], bars)

    def best_targets(sources: Windows) -> Windows:
        return max(spreads(game.moves_left, sources), key=lambda targets: rate(sources, targets))

    def best_sources(targets: Windows) -> Windows:
        safe = (
            sources
            for sources in spreads(game.owed, targets)
            if all(sources.count(w) <= view.spare_bars(w) for w in sources)
        )
        return max(safe, key=lambda sources: rate(sources, targets))

    plain = (card,) * game.owed
    targets = best_targets(plain)
    sources = best_sources(targets)
    if sources != plain:
        targets = best_targets(sources)
    return list(sources), list(targets)
