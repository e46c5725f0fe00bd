"""The steps of formats 1 to 3 that the box no longer logs.

Their lines stay as they were written, and this is the one place that works out today's steps.
Formats 1 and 2 stored every correction as a recount, and didn't mark where an action ended.
"""

from collections.abc import Sequence

from companion.frozen import frozen, replace
from companion.game.rules import (
    WINDOWS,
    Correction,
    Game,
    GiveTurn,
    IsEmpty,
    IsNotEmpty,
    Recount,
    Roll,
    Skip,
    Step,
    as_it_stands,
    as_recount,
)


@frozen
class Format3Check:
    windows: tuple[int, ...]

    def today(self, before: Game) -> Correction:
        return replace(as_it_stands(before), windows=self.windows, sure=True)


@frozen
class Format3Empty:
    """It left a window's mark as it was."""

    window: int

    def today(self, before: Game) -> Correction:
        if self.window not in before.unheld:
            return IsEmpty(self.window)
        return replace(
            as_recount(before, IsEmpty(self.window)), unheld=tuple(sorted(before.unheld))
        )


class Format2Recount(Recount):
    def today(self, before: Game) -> Correction:
        plain = Recount(self.windows, self.seat, self.unheld, self.sure)
        reasons: list[Correction] = [Skip()] if before.owed else []
        reasons += [GiveTurn(self.seat)] if not before.rolls and self.seat != before.seat else []
        reasons += [IsEmpty(w) if before.bars(w) else IsNotEmpty(w) for w in WINDOWS]
        return next((reason for reason in reasons if as_recount(before, reason) == plain), plain)


class Format1Recount(Format2Recount):
    def hands_face_on(self, before: Game) -> bool:
        """Whether the next roll is to show the last face again."""
        return self.seat != before.seat and (before.removal_owed or self.seat == before.roller)


OldStep = Format2Recount | Format3Check | Format3Empty


def is_same_action(games: Sequence[Game], steps: Sequence[Step], step: Step | OldStep) -> bool:
    """A press wrote two steps to roll past a turn, or to give a seat that had finished another."""
    match steps[-1:], step:
        case [Skip()], Roll():
            return True
        case [Recount() as first], Format2Recount(windows, seat, unheld, True):
            before = games[-2]
            agree = replace(first, seat=seat) == Recount(windows, seat, unheld)
            return agree and before.mid_turn and not before.owed and before.seat == seat
    return False
