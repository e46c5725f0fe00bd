"""Work that a mode needs done, but that is too slow for the loop or touches the outside."""

from typing import NamedTuple

from companion.game.public import Summary
from companion.game.record import Level
from companion.game.rules import Game, Step


class Think(NamedTuple):
    """A robot's whole input: its own card, and what everyone has seen."""

    card: int
    games: tuple[Game, ...]
    steps: tuple[Step, ...]
    seed: int
    level: Level


class CountFaces(NamedTuple):
    """Over the stored games, and the current one."""

    current: Summary


class FindAddress:
    pass


class PowerOff:
    pass


Request = Think | CountFaces | FindAddress | PowerOff
FIND_ADDRESS = FindAddress()
POWER_OFF = PowerOff()
