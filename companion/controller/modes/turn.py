"""The game itself: a roll, the removal and the moves, an open window, and the escape."""

from dataclasses import dataclass
from random import Random
from typing import Final, assert_never

from companion.controller.state import HOME, Choices, Cue, Mode, Table
from companion.game.record import Toss, Undo
from companion.game.rules import (
    FACES,
    GUARD,
    WINDOWS,
    Move,
    Nobody,
    Phase,
    Recount,
    Remove,
    Roll,
    Step,
    Win,
)

NOBODY_KEY: Final = 6
_TOSSES_IN_A_RECORD: Final = 250  # keeps the replay at start-up short
_CUES: Final = {Phase.CLAIM: Cue.OPEN, Phase.OVER: Cue.ESCAPE}


def take(table: Table, step: Step) -> Table:
    table = table.log(step)
    return table.go(HOME, _CUES.get(table.record.game.phase))


def roll_die(table: Table, chance: Random) -> Table:
    face = table.record.face_to_come or chance.choice(FACES)
    return table.log(Roll(face)).go(Tumble(), Cue.ROLL)


class InPlay(Mode):
    def undo(self, table: Table) -> Table:
        """Take back a step, and say what to put right on the board."""
        if not table.record.steps:
            return table.refuse("nothing_to_undo")
        step, table = table.record.steps[-1], table.log(Undo()).home()
        match step:
            case Roll():
                return table.tell("undid_roll")
            case Remove(window):
                return table.tell("undid_remove", window)
            case Move(source, target):
                return table.tell("undid_move", target, source)
            case Nobody() | Win():
                return table.tell("undid_answer")
            case Recount():
                return table.tell("undid_recount")
            case _:
                assert_never(step)


class Tumble(Mode):
    """The face is already saved. The next press, or the time, uncovers it."""

    lasts = 0.5
    animated = True

    def time_up(self, table: Table, chance: Random) -> Table:
        record = table.record
        face = record.tosses[-1] if table.kit.panel.only_rolls else record.game.face
        return table.go(HOME, Cue.GUARD if face == GUARD else None)


@dataclass(frozen=True)
class Turn(InPlay):
    pick: int | None = None  # the source of the move in hand
    last: Move | None = None  # what holding the target repeats

    def choices(self, table: Table) -> Choices | None:
        return None if table.record.game.phase is Phase.ROLL else Choices(tuple(WINDOWS))

    def roll(self, table: Table, chance: Random) -> Table:
        game = table.record.game
        if game.phase is Phase.ROLL:
            return roll_die(table, chance)
        if game.phase is Phase.REMOVE:
            return table.refuse("removal_owed")
        return table.refuse("moves_owed", game.moves_left)

    def number(self, table: Table, key: int) -> Table:
        game = table.record.game
        if game.phase is Phase.ROLL:
            return table.refuse("roll_first")
        if self.pick:
            return table.go(Turn()) if key == self.pick else _move(table, Move(self.pick, key))
        if not game.bars(key):
            return table.refuse("empty", key)
        return take(table, Remove(key)) if game.phase is Phase.REMOVE else table.go(Turn(pick=key))

    def hold(self, table: Table, key: int) -> Table:
        move = self.last
        if move and move.target == key and table.record.game.bars(move.source):
            return _move(table, move)
        return table

    def undo(self, table: Table) -> Table:
        return self.leave(table).go(Turn()) if self.pick else super().undo(table)

    def leave(self, table: Table) -> Table:
        return table.tell("undid_pick", self.pick) if self.pick else table


def _move(table: Table, move: Move) -> Table:
    table = take(table, move)
    return table.go(Turn(last=move)) if table.record.game.phase is Phase.MOVE else table


@dataclass(frozen=True)
class Claim(InPlay):
    """A window is open, and the table says who holds its card."""

    holder: int | None = None  # a seat or NOBODY_KEY, until ROLL confirms it

    def choices(self, table: Table) -> Choices:
        game = table.record.game
        nobody = (NOBODY_KEY,) if game.may_be_unheld else ()
        return Choices((*game.seats, *nobody), dial=self.holder or 0)

    def number(self, table: Table, key: int) -> Table:
        if key in self.choices(table).keys:
            return table.go(Claim(key))
        if key == NOBODY_KEY:
            return table.refuse("somebody_holds_it")
        return table.refuse("not_playing", key)

    def roll(self, table: Table, chance: Random) -> Table:
        if not self.holder:
            return table.refuse("answer_first")
        return take(table, Nobody() if self.holder == NOBODY_KEY else Win(self.holder))

    def undo(self, table: Table) -> Table:
        return table.go(Claim()).tell("undid_answer") if self.holder else super().undo(table)


class Reveal(InPlay):
    """A window is open and the box knows its card. It waits, in case the window was mistyped."""

    def number(self, table: Table, key: int) -> Table:
        return table.refuse("box_knows")

    def roll(self, table: Table, chance: Random) -> Table:
        holders = {card: seat for seat, card in enumerate(table.record.cards, 1)}
        seat = holders.get(table.record.game.open_window or 0)
        return take(table, Win(seat) if seat else Nobody())


class Over(InPlay):
    def roll(self, table: Table, chance: Random) -> Table:
        return table.new_game()

    def number(self, table: Table, key: int) -> Table:
        return table.refuse("game_over")

    def undo(self, table: Table) -> Table:
        return table.refuse("cards_shown") if table.record.cards else super().undo(table)


class Escape(Over):
    """The first seconds of `Over`, while the prisoner runs."""

    lasts = 1.6
    animated = True

    def roll(self, table: Table, chance: Random) -> Table:
        """A run of ROLL presses for a robot must not carry on past the dealt cards."""
        return table if table.record.cards else super().roll(table, chance)

    def time_up(self, table: Table, chance: Random) -> Table:
        return table.go(Over())


class DieOnly(Mode):
    """The `die` panel's only mode of play."""

    def roll(self, table: Table, chance: Random) -> Table:
        if len(table.record.tosses) >= _TOSSES_IN_A_RECORD:
            table = table.new_game()
        return table.log(Toss(chance.choice(FACES))).go(Tumble(), Cue.ROLL)
