"""Plan the rest of a turn: escape if the roll allows it, or else ask the level."""

from collections.abc import Callable, Sequence
from itertools import islice
from random import Random
from typing import Final

from companion.game.rules import WINDOWS, Game, Move, Remove, Step
from companion.robot import easy, strong
from companion.robot.knowledge import Knowledge
from companion.robot.profiles import read_seats

# How a level plays: it returns a source for each step that is owed, and a target for each move.
Strategy = Callable[[Knowledge, Random], tuple[list[int], list[int]]]

LEVELS: Final[dict[str, Strategy]] = {"easy": easy.choose, "strong": strong.choose}


def rest_of_turn(
    games: Sequence[Game], steps: Sequence[Step], card: int, seed: int, level: str
) -> list[Step]:
    """Go on with the oldest plan that this turn's steps have followed, or make a new one.

    `games` has the game before each step, and then as it stands.
    """
    start = len(steps)
    while isinstance(steps[start - 1], Remove | Move):
        start -= 1
    for index, profiles in islice(enumerate(read_seats(games, steps)), start, None):
        done = list(steps[index:])
        planned = plan(Knowledge(games[index], card, profiles), seed, level)
        if planned[: len(done)] == done:
            break
    return planned[len(done) :]


def plan(known: Knowledge, seed: int, level: str) -> list[Step]:
    game, card = known.game, known.card
    if game.bars(card) <= game.owed:
        sources = [card] * game.bars(card)
        targets = [card % len(WINDOWS) + 1] * (len(sources) - game.removal_owed)
    else:
        # Python keeps the stream of `random()` from a text seed the same in every version. It
        # does not promise that of `choice` or `shuffle`, so the levels do without them.
        sources, targets = LEVELS[level](known, Random(f"{seed:x} {game.rolls}"))
    steps: list[Step] = [Remove(sources.pop(0))] if game.removal_owed else []
    return steps + [Move(*ends) for ends in zip(sources, targets, strict=True)]
