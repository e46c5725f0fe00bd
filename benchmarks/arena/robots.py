"""The robots as players.

They are asked for whole turns, which spares a replay of the game at each step. A test checks that
`next_step` gives the same steps.
"""

from collections.abc import Sequence
from random import Random

from benchmarks.arena.table import Played, Player
from companion.game.rules import Step
from companion.robot.plan import plan
from companion.robot.view import View


def robot(level: str, seed: int | None = None) -> Player:
    def player(view: View, played: Played, chance: Random) -> Sequence[Step]:
        return plan(view, int(chance.random() * 2**32) if seed is None else seed, level)

    return player
