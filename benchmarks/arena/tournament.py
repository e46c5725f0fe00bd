"""Seat one player against others many times, and say how sure the win rate is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import Final

from benchmarks.arena.referee import PlayedGame, Player, deal_cards, pick, play_game

Z_95: Final = 1.96


@dataclass(frozen=True)
class Score:
    players: int
    shares: list[float]  # of each deal's games, the part that the player won

    @property
    def rate(self) -> float:
        return fmean(self.shares)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval. A deal's games share their luck, so each deal is one sample."""
        # A lost and a won deal are added, so that a clean sweep does not claim to be certain.
        margin = Z_95 * sqrt(variance([*self.shares, 0.0, 1.0]) / len(self.shares))
        return max(0.0, self.rate - margin), min(1.0, self.rate + margin)


@dataclass(frozen=True)
class Cheat:
    """A player that is shown every card, as a yardstick of what inference can be worth."""

    knowing: Callable[[Sequence[int]], Player]


def rotation(
    player: Player | Cheat, opponents: Sequence[Player], players: int, seed: str
) -> Iterator[PlayedGame]:
    """Play one deal, with the same die and opponents, with `player` in each seat in turn."""
    chance = Random(f"{seed} opponents")
    others = [opponents[pick(range(len(opponents)), chance)] for _ in range(players)]
    if isinstance(player, Cheat):
        player = player.knowing(deal_cards(players, seed))
    for index in range(players):
        yield play_game([*others[:index], player, *others[index + 1 :]], seed)


def tournament(
    player: Player | Cheat, opponents: Sequence[Player], players: int, deals: int, seed: str
) -> Score:
    shares = []
    for deal in range(deals):
        games = rotation(player, opponents, players, f"{seed} {deal}")
        shares.append(fmean(game.winner == seat for seat, game in enumerate(games, 1)))
    return Score(players, shares)
