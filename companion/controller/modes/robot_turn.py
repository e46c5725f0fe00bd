"""A computer seat's turn. It shows each step, and a person moves the bar and presses ROLL."""

from dataclasses import dataclass
from random import Random

from companion.controller.modes.turn import InPlay, roll_die, take
from companion.controller.requests import Think
from companion.controller.state import Table
from companion.game.rules import Step


class _RobotTurn(InPlay):
    def number(self, table: Table, key: int) -> Table:
        return table.refuse("is_robot", table.record.game.seat)


class RobotWaits(_RobotTurn):
    """After UNDO a robot rolls only when told to, or UNDO could never get past its roll."""

    def roll(self, table: Table, chance: Random) -> Table:
        return roll_die(table, chance)


class RobotRolls(RobotWaits):
    lasts = 1.5  # long enough to see how the turn before ended

    def time_up(self, table: Table, chance: Random) -> Table:
        return roll_die(table, chance)


@dataclass(frozen=True)
class RobotStep(_RobotTurn):
    step: Step | None = None  # None while it thinks

    def request(self, table: Table) -> Think | None:
        record, begin = table.record, table.record.begin
        if self.step or not begin:
            return None
        card = begin.cards[record.game.seat - 1]
        return Think(card, record.games, record.steps, begin.seed, begin.level)

    def answer(self, table: Table, result: Step) -> Table:
        return table.go(RobotStep(result))

    def roll(self, table: Table, chance: Random) -> Table:
        return take(table, self.step) if self.step else table.refuse("still_thinking")
