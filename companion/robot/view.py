"""All that a robot knows when it plans."""

from dataclasses import dataclass

from companion.game.rules import Game
from companion.robot.profiles import Profile, Profiles


@dataclass(frozen=True, slots=True)
class View:
    game: Game
    card: int
    profiles: Profiles

    @property
    def own_profile(self) -> Profile:
        return self.profiles[self.game.seat - 1]

    @property
    def rivals(self) -> Profiles:
        """The other seats, in the order in which they play next."""
        return self.profiles[self.game.seat :] + self.profiles[: self.game.seat - 1]

    def spare_bars(self, window: int) -> int:
        """How many bars can leave a window with no risk of letting its holder out."""
        return self.game.bars(window) - (window not in self.game.unheld)
