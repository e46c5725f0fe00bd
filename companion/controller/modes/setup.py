"""Before the first roll: how many play, and which seats go to the computer."""

from random import Random
from typing import Final

from companion.controller.state import Choices, Mode, Table
from companion.game.record import Begin
from companion.game.rules import PLAYERS, WINDOWS

LEVEL_KEY: Final = 6


class Setup(Mode):
    def choices(self, table: Table) -> Choices:
        return Choices(tuple(PLAYERS), dial=table.record.settings.players)

    def number(self, table: Table, key: int) -> Table:
        if key not in PLAYERS:
            return table.refuse("two_to_five")
        robots = tuple(seat for seat in table.record.robots if seat <= key)
        return table.choose(players=key, robots=robots[1:] if len(robots) == key else robots)

    def roll(self, table: Table, chance: Random) -> Table:
        chosen = table.record.settings
        if not (chosen.dealt or chosen.robots):
            return table.log(Begin(chosen.players)).home()
        cards = tuple(chance.sample(WINDOWS, chosen.players))
        seed = chance.getrandbits(32)
        return table.log(Begin(chosen.players, cards, chosen.robots, chosen.level, seed)).home()

    def undo(self, table: Table) -> Table:
        return table.refuse("nothing_to_undo")


class Seats(Mode):
    """A seat's key gives it to the computer, or takes it back."""

    def choices(self, table: Table) -> Choices:
        return Choices((*table.record.game.seats, LEVEL_KEY))

    def number(self, table: Table, key: int) -> Table:
        chosen = table.record.settings
        if key == LEVEL_KEY:
            return table.choose(level="strong" if chosen.level == "easy" else "easy")
        if key > chosen.players:
            return table.refuse("not_playing", key)
        robots = tuple(sorted({*chosen.robots} ^ {key}))
        if len(robots) == chosen.players:
            return table.refuse("one_person")
        return table.choose(robots=robots)
