"""All that a robot knows when it plans."""

from dataclasses import dataclass

from companion.game.rules import Game
from companion.robot.profiles import Profile, Profiles


@dataclass(frozen=True, slots=True)
class Knowledge:
    game: Game
    card: int
    profiles: Profiles

    @property
    def own_profile(self) -> Profile:
        return self.profiles[self.game.seat - 1]

    @property
    def rivals(self) -> Profiles:
        """The other seats, in the order in which they play next."""
        game = self.game
        seats = sorted(game.staying, key=lambda seat: (seat - game.seat) % game.players)
        return tuple(self.profiles[seat - 1] for seat in seats if seat != game.seat)
