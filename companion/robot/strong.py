"""The strong level: load the rivals who are closest to escape, and hide behind a decoy.

Its figures were tuned against scripts. `make arena` shows what a change to them does.
"""

from random import Random
from typing import Final

from companion.game.rules import WINDOWS
from companion.robot.knowledge import Knowledge
from companion.robot.suspicion import Suspicion, suspect

DECOY_KEEPS_BARS: Final = 3
SURELY_HELD: Final = 0.9
# A bar already taken from a decoy makes up for this much chance that a rival holds it.
WORTH_OF_A_BAR: Final = 0.05


def choose(known: Knowledge, chance: Random) -> tuple[list[int], list[int]]:
    game, suspicion = known.game, suspect(known)
    others = sorted((w for w in WINDOWS if w != known.card), key=lambda _: chance.random())
    sources = _from_decoy(known, suspicion, others)
    sources += [known.card] * (game.owed - len(sources))

    targets: list[int] = []

    def urgency(window: int) -> tuple[bool, float]:
        bars = game.bars(window) + targets.count(window)
        return window not in game.unheld, suspicion[window].threat(bars)

    for _ in range(game.moves_left):
        targets.append(max((w for w in others if w not in sources), key=urgency))
    return sources, targets


def _from_decoy(known: Knowledge, suspicion: dict[int, Suspicion], others: list[int]) -> list[int]:
    """A source for each bar that it takes to keep a decoy more dug than the robot's own window."""
    game, card, taken = known.game, known.card, known.own_profile.taken
    decoys = [w for w in others if w not in game.unheld and suspicion[w].held < SURELY_HELD]
    if len(game.staying) == 2 or not decoys:  # two seats make a race, with no time to bluff
        return []
    decoy = min(decoys, key=lambda w: suspicion[w].held - WORTH_OF_A_BAR * taken[w - 1])
    # Rivals who just load the weakest window are not fooled, and a decoy only costs time.
    drawn = sum(rival.singled_out[decoy - 1] for rival in known.rivals)
    suffered = sum(rival.loaded[card - 1] for rival in known.rivals)
    if suffered > drawn:
        return []
    to_lead = (taken[card - 1] + game.owed - taken[decoy - 1]) // 2 + 1
    return [decoy] * min(to_lead, game.owed, game.bars(decoy) - DECOY_KEEPS_BARS)
