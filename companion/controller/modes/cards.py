"""Showing each person their dealt card, and only while they hold a key."""

from dataclasses import dataclass, replace
from random import Random

from companion.controller.state import Choices, Cue, Mode, Table
from companion.game.record import Look


@dataclass(frozen=True)
class Dealing(Mode):
    """The box is passed round. It stays with `seat` until ROLL, so nobody sees the next card."""

    seat: int
    showing: bool = False

    def choices(self, table: Table) -> Choices:
        return Choices((self.seat,))

    def number(self, table: Table, key: int) -> Table:
        return table if key == self.seat else table.refuse("card_is_for", self.seat)

    def hold(self, table: Table, key: int) -> Table:
        if key != self.seat:
            return table
        if self.seat not in table.record.looks:
            table = table.log(Look(self.seat))
        return table.go(replace(self, showing=True))

    def let_go(self, table: Table) -> Table:
        return table.go(replace(self, showing=False))

    def roll(self, table: Table, chance: Random) -> Table:
        return table.home() if self.seat in table.record.looks else table.refuse("look_first")

    def undo(self, table: Table) -> Table:
        return table.refuse("deal_stands")


@dataclass(frozen=True)
class LookAgain(Mode):
    """Each look is logged and sounded, so that the table can tell."""

    seat: int | None = None  # whose card is showing

    def choices(self, table: Table) -> Choices:
        return Choices(self.seats(table))

    def seats(self, table: Table) -> tuple[int, ...]:
        return tuple(seat for seat in table.record.people if seat in table.record.looks)

    def number(self, table: Table, key: int) -> Table:
        if key in table.record.robots:
            return table.refuse("is_robot", key)
        return table if key in self.seats(table) else table.refuse("not_playing", key)

    def hold(self, table: Table, key: int) -> Table:
        if self.seat or key not in self.seats(table):
            return table
        return table.log(Look(key)).go(LookAgain(key), Cue.LOOK)

    def let_go(self, table: Table) -> Table:
        return table.home() if self.seat else table
