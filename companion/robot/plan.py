"""Plan the rest of a turn: escape if the roll allows it, or else ask the level."""

from collections.abc import Callable
from random import Random
from typing import Final

from companion.game.rules import WINDOWS, Move, Remove, Step
from companion.robot import easy, strong
from companion.robot.view import View

# A level returns a source for each step that is owed, and a target for each move.
Level = Callable[[View, Random], tuple[list[int], list[int]]]

LEVELS: Final[dict[str, Level]] = {"easy": easy.choose, "strong": strong.choose}


def plan(view: View, seed: int, level: str) -> list[Step]:
    game, card = view.game, view.card
    if game.bars(card) <= game.owed:
        sources = [card] * game.bars(card)
        targets = [card % len(WINDOWS) + 1] * (len(sources) - game.removal_owed)
    else:
        # Python keeps the stream of `random()` from a text seed the same in every version. It
        # does not promise that of `choice` or `shuffle`, so the levels do without them.
        sources, targets = LEVELS[level](view, Random(f"{seed:x} {game.rolls}"))
    steps: list[Step] = [Remove(sources.pop(0))] if game.removal_owed else []
    return steps + [Move(*ends) for ends in zip(sources, targets, strict=True)]
