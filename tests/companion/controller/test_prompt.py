"""What every input can count on: its own half-made move, one UNDO, and a tile for each entry."""

import pytest

from companion.controller.intents import Window
from companion.controller.modes import menu
from companion.controller.state import go, yes_or_no
from companion.controller.view import Ask, Say
from companion.game.old_formats import Format2Recount
from companion.game.record import Begin, Record
from companion.game.rules import (
    FULL_BOARD,
    IsEmpty,
    IsNotEmpty,
    Move,
    Recount,
    Remove,
    Roll,
    Starts,
)
from tests.box import ROLL, UNDO


@pytest.fixture
def picked(box):
    """The keys have a bar from window 2 in hand, and three moves are owed."""
    box.start(die=[4])
    box.press(ROLL, 1, 2)
    return box


def click(box, *windows):
    for window in windows:
        box.daemon.send(Window(window))
        box.wait(0)


def test_another_input_makes_its_own_move_and_the_keys_then_finish_theirs(picked):
    click(picked, 4, 5)
    assert picked.view.question[:2] == (Ask.MOVE_TO, (2,))
    picked.press(3)
    assert picked.record.steps[2:] == (Move(4, 5), Move(2, 3))


def test_two_half_made_moves_dont_mix(picked):
    click(picked, 4)
    picked.press(3)
    click(picked, 5)
    assert picked.record.steps[2:] == (Move(2, 3), Move(4, 5))


def test_a_bar_that_another_input_entered_first_is_not_counted_twice(picked):
    click(picked, 2, 5)
    picked.press(5)
    assert (picked.record.steps[2:], picked.notice) == ((Move(2, 5),), Say.TOO_LATE)
    assert picked.counts == [9, 9, 10, 10, 11, 10]


def test_a_half_made_move_ends_with_its_turn(picked):
    click(picked, 4, 5, 4, 5, 4, 5)
    picked.chance.faces = [2]
    picked.press(ROLL, 6)
    assert picked.view.question[:2] == (Ask.MOVE_FROM, (1,))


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
        ((), (FULL_BOARD, 2, ()), Starts(2)),
        ((Roll(2),), ((10, 0, 10, 10, 10, 10), 1, (), False), IsEmpty(2)),
        ((IsEmpty(2),), ((10, 1, 10, 10, 10, 10), 1, (), False), IsNotEmpty(2)),
        ((Roll(2),), (FULL_BOARD, 2, ()), Recount(FULL_BOARD, 2, ())),
    ],
)
def test_a_correction_of_format_2_gets_its_reason(before, stored, reason):
    assert Record().after(Begin(2), *before, Format2Recount(*stored)).steps[-1] == reason


def test_format_2_handed_a_turn_back_in_one_action():
    record = Record().after(Begin(2), Recount((1, 9, 9, 9, 9, 9), 1, ()), Roll(1), Remove(1))
    record = record.after(*(Format2Recount((9,) * 6, seat, ()) for seat in (2, 1)))
    assert len(record.last_action) == 2


def test_one_more_entry_than_two_pages_hold_gets_a_third(box, monkeypatch):
    asks = go(lambda _: yes_or_no(Ask.RESET, lambda state: state.set(players=5).home()))
    entries = menu.list_entries
    monkeypatch.setattr(
        menu, "list_entries", lambda s: [*entries(s), menu.Entry("reset", 11, asks)]
    )
    box.menu(6, 6, 6, 6, 6, 1, ROLL)
    assert box.status["players"] == 5
