"""The simulator's games with dealt cards, which have no cardboard beside them."""

import pytest

from companion.game.record import Begin, Look
from companion.game.rules import GUARD, Recount, Roll, Skip
from tests.box import ROLL, UNDO

DEALT = (Begin(3, (4, 2, 6)), Look(1), Look(2), Look(3))


@pytest.fixture
def box(build):
    return build(daemon={"is_simulated": True})


def test_nothing_offers_a_correction_and_two_windows_move_no_bar(box):
    box.resume(*DEALT, Roll(GUARD))
    assert box.ask == "roll"
    box.press(2, 5)
    assert (box.notice, box.counts) == ("roll_first", [10] * 6)
    box.menu(1)
    assert (box.ask, box.says("Fix the"), box.says("counts")) == ("menu", False, False)


def test_roll_with_steps_owed_says_to_finish_the_turn(box):
    box.resume(*DEALT, Roll(3))
    record = box.record
    box.press(ROLL, ROLL)
    box.long(ROLL)
    assert (box.record, box.says("Finish your turn first")) == (record, True)


def test_an_empty_window_is_not_in_doubt(box):
    box.resume(*DEALT, Recount((9, 9, 9, 1, 9, 9), 1, ()), Roll(1))
    box.press(4)
    box.long(4)
    assert (box.ask, box.says("real board")) == ("reveal", False)
    box.long(ROLL)
    assert box.status["winner"] == 1


def test_a_leaver_has_moved_no_bar(box):
    box.resume(*DEALT, Roll(3))
    box.menu(2, 1, ROLL)
    assert (box.status["player"], box.status["sure"]) == (2, True)


def test_it_always_counts(box):
    box.press(1)
    box.menu(1, UNDO, 1)
    assert (box.notice, box.status["counting"]) == ("must_count", True)


def test_a_game_with_real_cards_has_its_board_and_so_has_a_save_with_unsure_counts(build):
    for events in ((Begin(2), Roll(GUARD)), (*DEALT, Roll(2), Skip())):
        box = build(daemon={"is_simulated": True})
        box.resume(*events)
        box.press(2)
        assert box.ask == "correct"
