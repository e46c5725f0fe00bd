"""What every input can count on: one UNDO for an action, and a tile for each entry."""

import pytest

from companion.controller.intents import Command
from companion.controller.modes import menu
from companion.controller.question import ask
from companion.controller.state import Prompt, go
from companion.game.old_formats import Format2Recount, load
from companion.game.record import Begin, Record
from companion.game.rules import (
    FULL_BOARD,
    GiveTurn,
    IsEmpty,
    IsNotEmpty,
    Move,
    Recount,
    Remove,
    Roll,
)
from tests.box import ROLL, UNDO


def test_roll_does_nothing_in_the_moment_after_a_face_is_cut_short(box):
    box.start(die=["guard", 3])
    box.tap(ROLL, ROLL, ROLL)
    assert box.record.faces == ("guard",)


def test_one_undo_takes_back_an_action_of_many_steps_even_after_a_restart(box):
    box.start(die=[3])
    box.press(ROLL)
    box.journal.save(box.state.play(Remove(1), Move(2, 3), Move(2, 3)).record)
    box.restart()
    box.press(UNDO)
    assert box.record.steps == (Roll(3),)


@pytest.mark.parametrize(
    ("before", "stored", "reason"),
    [
        ((), (FULL_BOARD, 2, ()), GiveTurn(2)),
        ((Roll(2),), ((10, 0, 10, 10, 10, 10), 1, (), False), IsEmpty(2)),
        ((IsEmpty(2),), ((10, 1, 10, 10, 10, 10), 1, (), False), IsNotEmpty(2)),
        ((Roll(2),), (FULL_BOARD, 2, ()), Recount(FULL_BOARD, 2, ())),
    ],
)
def test_a_correction_of_format_2_gets_its_reason(before, stored, reason):
    assert load(Record(), (Begin(2), *before, Format2Recount(*stored))).steps[-1] == reason


def test_format_2_handed_a_turn_back_in_one_action():
    record = Record().after(Begin(2), Recount((1, 9, 9, 9, 9, 9), 1, ()), Roll(1), Remove(1))
    record = load(record, [Format2Recount((9,) * 6, seat, ()) for seat in (2, 1)])
    assert len(record.last_action) == 2


def test_one_more_entry_than_two_pages_hold_gets_a_third(box, monkeypatch):
    asks = go(
        lambda _: Prompt(ask("reset"), {Command.ROLL: lambda state: state.set(players=5).home()})
    )
    entries = menu.list_entries
    monkeypatch.setattr(
        menu, "list_entries", lambda s: [*entries(s), menu.Entry("reset", 11, asks)]
    )
    box.menu(6, 6, 6, 6, 6, 1, ROLL)
    assert box.status["players"] == 5
