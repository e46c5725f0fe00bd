"""Work that a mode needs done, but that is too slow for the loop or touches the outside.

Each request has a `fallback`, which is its answer if the job fails or outlasts its `patience`.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from companion.game.public import Summary
from companion.game.record import Level
from companion.game.rules import WINDOWS, Game, Move, Remove, Step


class Invitation(NamedTuple):
    """How a phone gets to the table page."""

    url: str
    network: str | None = None  # only for the box's own hotspot
    password: str | None = None
    key: str | None = None  # lets the page write steps. Only the screen's code may show it.


@dataclass(frozen=True)
class Think:
    """A robot's whole input: its own card, and what everyone has seen.

    The answer is its next step, as many times as it makes it in a row.
    """

    card: int
    games: tuple[Game, ...]
    steps: tuple[Step, ...]
    seed: int
    level: Level
    patience: ClassVar[float] = 20

    @property
    def fallback(self) -> tuple[Step, ...]:
        """Dig its own window, which has bars or the game would be over."""
        game = self.games[-1]
        if game.removal_owed:
            return (Remove(self.card),)
        return (Move(self.card, min((w for w in WINDOWS if w != self.card), key=game.bars)),)


@dataclass(frozen=True)
class CountFaces:
    """Over the stored games, and the current one."""

    current: Summary
    patience: ClassVar[float] = 60

    @property
    def fallback(self) -> tuple[int, ...]:
        return self.current.faces


@dataclass(frozen=True)
class Invite:
    """Switch on the table page, and the Wi-Fi if the box has its own."""

    patience: ClassVar[float] = 100
    fallback: ClassVar[None] = None


@dataclass(frozen=True)
class Dismiss:
    patience: ClassVar[float] = 20
    fallback: ClassVar[None] = None


@dataclass(frozen=True)
class PowerOff:
    patience: ClassVar[float] = 10
    fallback: ClassVar[bool] = False


Request = Think | CountFaces | Invite | Dismiss | PowerOff
