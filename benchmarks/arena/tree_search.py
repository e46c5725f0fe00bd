"""Single-observer information-set Monte Carlo tree search, one search for each step.

Each iteration deals the rivals' cards afresh, walks the one tree for whichever seat is to play,
adds a node, and plays the game out. The textbook search drowns in this game's luck, so this one
has help: deals follow the robot's own inference, play-outs dig and load sensibly, and the choice
in the tree (PUCT) leans towards the plain step.
"""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Final

from benchmarks.arena.table import Played, Player
from companion.game.rules import WINDOWS, Move, Remove, Step
from companion.robot.suspicion import deals
from companion.robot.view import View

BOX: Final = 0
EXPLORATION: Final = 3.0
OTHER_PRIOR: Final = 0.1

Action = tuple[int, int]  # a source and a target


@dataclass(slots=True)
class _Node:
    visits: int = 0
    wins: int = 0  # for the seat that chose this step
    offers: int = 0  # how often the deal allowed it
    children: dict[tuple[int, int], "_Node"] = field(default_factory=dict)

    def child(self, key: tuple[int, int]) -> "_Node":
        """The node after a source and a target, or after a seat and its face."""
        if key not in self.children:
            self.children[key] = _Node()
        return self.children[key]


class _World:
    """One deal of the cards. It is mutable and checks nothing, to be many times quicker.

    Seats count from the searcher, who is 0. `bars[BOX]` is the box.
    """

    def __init__(self, view: View, cards: tuple[int, ...], chance: Random) -> None:
        self.bars = [0, *view.game.windows]
        self.cards, self.random = cards, chance.random
        self.seat, self.owed, self.removing = 0, view.game.owed, view.game.removal_owed

    def can_escape(self) -> bool:
        return self.bars[self.cards[self.seat]] <= self.owed

    def actions(self) -> list[tuple[Action, float]]:
        """The plain step, and each that differs from it in source or in target, with priors."""
        own, bars = self.cards[self.seat], self.bars
        rivals = (w for w in self.cards if w != own)
        target = BOX if self.removing else min(rivals, key=bars.__getitem__)
        others = [w for w in WINDOWS if w not in (own, target)]
        actions = [((own, target), 1.0)]
        actions += [((w, target), OTHER_PRIOR) for w in others if bars[w] > 1]
        if not self.removing:
            actions += [((own, w), OTHER_PRIOR) for w in others]
        return actions

    def carry(self, source: int, target: int) -> None:
        self.bars[source] -= 1
        self.bars[target] += 1
        self.owed, self.removing = self.owed - 1, False

    def roll(self) -> None:
        while not self.owed:
            self.seat = (self.seat + 1) % len(self.cards)
            self.owed, self.removing = int(self.random() * 6), True

    def play_out(self) -> int:
        """Return the winner when each seat digs its own window and loads the weakest rival."""
        bars, seat, owed = [self.bars[card] for card in self.cards], self.seat, self.owed
        moves = owed - self.removing
        while bars[seat] > owed:
            left, bars[seat] = bars[seat] - owed, 1000
            for _ in range(moves):
                bars[bars.index(min(bars))] += 1
            bars[seat] = left
            seat, owed = (seat + 1) % len(bars), int(self.random() * 6)
            moves = owed - 1
        return seat


def tree_search(iterations: int) -> Player:
    def player(view: View, played: Played, chance: Random) -> Sequence[Step]:
        if view.game.bars(view.card) <= view.game.owed:
            source, target = view.card, view.card % len(WINDOWS) + 1
        else:
            source, target = _search(view, iterations, chance)
        return [Remove(source) if view.game.removal_owed else Move(source, target)]

    return player


def _search(view: View, iterations: int, chance: Random) -> Action:
    odds = deals(view)
    hands, bounds = [(view.card, *deal) for deal in odds], list(accumulate(odds.values()))[:-1]
    root = _Node()
    for _ in range(iterations):
        _iterate(root, _World(view, hands[bisect(bounds, chance.random())], chance))
    return max(root.children, key=lambda action: root.children[action].visits)


def _iterate(root: _Node, world: _World) -> None:
    node = root
    path: list[tuple[_Node, int]] = []
    while not world.can_escape() and (not path or path[-1][0].visits):
        action, node = _select(node, world)
        path.append((node, world.seat))
        world.carry(*action)
        if not world.owed:
            world.roll()
            node = node.child((world.seat, world.owed))
    winner = world.play_out()
    for node, seat in path:
        node.visits += 1
        node.wins += seat == winner


def _select(node: _Node, world: _World) -> tuple[Action, _Node]:
    best, best_score = None, -1.0
    for action, prior in world.actions():
        child = node.child(action)
        child.offers += 1
        hope = child.wins + 1 / len(world.cards) + EXPLORATION * prior * sqrt(child.offers)
        if (score := hope / (child.visits + 1)) > best_score:
            best, best_score = (action, child), score
    assert best
    return best
