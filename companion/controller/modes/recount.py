"""Making the box agree with the board: the counts, whose turn it is, and a wrong "nobody"."""

from dataclasses import dataclass, replace
from random import Random
from typing import Final

from companion.controller.modes.turn import take
from companion.controller.state import Choices, Mode, Table
from companion.game.rules import BARS, WINDOWS, Game, Recount

# By key: the top row adds, and the bottom row takes away.
ADJUSTMENTS: Final = (1, 5, 10, -1, -5, -10)


def as_it_stands(game: Game) -> Recount:
    return Recount(game.windows, game.seat, tuple(sorted(game.unheld)))


@dataclass(frozen=True)
class _Page(Mode):
    """Nothing is saved before the last page. UNDO goes back one page."""

    draft: Recount

    def leave(self, table: Table) -> Table:
        return table.tell("recount_dropped")


class Counts(_Page):
    def choices(self, table: Table) -> Choices:
        return Choices(tuple(WINDOWS))

    def number(self, table: Table, key: int) -> Table:
        return table.go(Adjust(self.draft, key, self.draft.windows[key - 1]))

    def roll(self, table: Table, chance: Random) -> Table:
        if (extra := sum(self.draft.windows) - BARS) > 0:
            return table.refuse("too_many_bars", extra)
        return table.go(WhoseTurn(self.draft))

    def undo(self, table: Table) -> Table:
        return self.leave(table).home()


@dataclass(frozen=True)
class Adjust(_Page):
    window: int
    bars: int

    def choices(self, table: Table) -> Choices:
        return Choices(tuple(WINDOWS))

    def number(self, table: Table, key: int) -> Table:
        bars = min(BARS, max(0, self.bars + ADJUSTMENTS[key - 1]))
        return table.go(replace(self, bars=bars))

    def hold(self, table: Table, key: int) -> Table:
        return self.number(table, key)

    def roll(self, table: Table, chance: Random) -> Table:
        windows = list(self.draft.windows)
        windows[self.window - 1] = self.bars
        return table.go(Counts(replace(self.draft, windows=tuple(windows))))

    def undo(self, table: Table) -> Table:
        return table.go(Counts(self.draft))


class WhoseTurn(_Page):
    def choices(self, table: Table) -> Choices:
        return Choices(tuple(table.record.game.seats), dial=self.draft.seat)

    def number(self, table: Table, key: int) -> Table:
        if key not in table.record.game.seats:
            return table.refuse("not_playing", key)
        return table.go(WhoseTurn(replace(self.draft, seat=key)))

    def is_last(self, table: Table) -> bool:
        """With dealt cards it is the box that says "nobody", and it is never wrong."""
        return bool(table.record.cards or not table.record.game.unheld)

    def roll(self, table: Table, chance: Random) -> Table:
        return _save(table, self.draft) if self.is_last(table) else table.go(Unheld(self.draft))

    def undo(self, table: Table) -> Table:
        return table.go(Counts(self.draft))


class Unheld(_Page):
    def choices(self, table: Table) -> Choices:
        return Choices(tuple(sorted(table.record.game.unheld)))

    def number(self, table: Table, key: int) -> Table:
        if key not in table.record.game.unheld:
            return table.refuse("not_marked", key)
        unheld = tuple(sorted({*self.draft.unheld} ^ {key}))
        return table.go(Unheld(replace(self.draft, unheld=unheld)))

    def roll(self, table: Table, chance: Random) -> Table:
        return _save(table, self.draft)

    def undo(self, table: Table) -> Table:
        return table.go(WhoseTurn(self.draft))


def _save(table: Table, draft: Recount) -> Table:
    if draft == as_it_stands(table.record.game):
        return table.home().tell("recount_dropped")
    return take(table, draft).tell("recounted")
