"""Plan the rest of a turn: escape if the roll allows it, or else ask the level."""

from collections.abc import Callable
from random import Random
from typing import Final

from companion.game.rules import WINDOWS, Move, Remove, Step
from companion.robot import easy, strong
from companion.robot.knowledge import Knowledge

# How a level plays: it returns a source for each step that is owed, and a target for each move.
Strategy = Callable[[Knowledge, Random], tuple[list[int], list[int]]]

LEVELS: Final[dict[str, Strategy]] = {"easy": easy.choose, "strong": strong.choose}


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
