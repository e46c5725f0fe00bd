"""Formats 1 and 2 stored every correction as a recount, and didn't mark where an action ended.

Their lines stay as they were written, and this is the one place that works out the rest.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.game.rules import (
    WINDOWS,
    Correction,
    Game,
    IsEmpty,
    IsNotEmpty,
    Recount,
    Roll,
    Skip,
    Starts,
    Step,
    as_recount,
)


class Format2Recount(Recount):
    def with_reason(self, before: Game) -> Correction:
        plain = Recount(self.windows, self.seat, self.unheld, self.sure)
        reasons: list[Correction] = [Skip()] if before.owed else []
        reasons += [Starts(self.seat)] if not before.rolls and self.seat != before.seat else []
        reasons += [IsEmpty(w) if before.bars(w) else IsNotEmpty(w) for w in WINDOWS]
        return next((reason for reason in reasons if as_recount(before, reason) == plain), plain)


class Format1Recount(Format2Recount):
    def hands_face_on(self, before: Game) -> bool:
        """Whether the next roll is to show the last face again."""
        return self.seat != before.seat and (before.removal_owed or self.seat == before.roller)


def is_same_action(games: Sequence[Game], steps: Sequence[Step], step: Step) -> bool:
    """A press wrote two steps to roll past a turn, or to give a seat that had finished another."""
    match steps[-1:], step:
        case [Skip()], Roll():
            return True
        case [Recount() as first], Format2Recount(windows, seat, unheld, True):
            before = games[-2]
            agree = replace(first, seat=seat) == Recount(windows, seat, unheld)
            return agree and before.mid_turn and not before.owed and before.seat == seat
    return False
