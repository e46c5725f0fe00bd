"""The easy level: it digs, bluffs too often, and does not watch who is about to escape."""

from random import Random
from typing import Final

from companion.game.rules import WINDOWS
from companion.robot.knowledge import Knowledge

BLUFFS: Final = 0.4


def choose(known: Knowledge, chance: Random) -> tuple[list[int], list[int]]:
    game = known.game
    others = [window for window in WINDOWS if window != known.card]
    others.sort(key=lambda window: (window in game.unheld, chance.random()))
    target, *rest = others
    decoys = [w for w in rest if w not in game.unheld and game.bars(w) > game.owed]
    source = decoys[0] if decoys and chance.random() < BLUFFS else known.card
    return [source] * game.owed, [target] * game.moves_left
