import pytest

from companion.controller.modes.recount import Counts
from companion.game.rules import GUARD
from tests.box import ROLL, UNDO

RECOUNT = 1
PLUS_1, PLUS_5, PLUS_10, MINUS_1, MINUS_5, MINUS_10 = range(1, 7)


def test_a_miscounted_bar_is_put_right_and_can_be_undone(box):
    box.start()
    box.menu(RECOUNT, 2, PLUS_1, ROLL, 5, MINUS_1, ROLL, ROLL, ROLL)
    assert box.counts == box.status["windows"] == [10, 11, 10, 10, 9, 10]
    box.press(UNDO)
    assert box.counts == [10] * 6


def test_every_count_from_0_to_60_can_be_entered_and_no_other(box):
    box.start()
    box.menu(RECOUNT, 1, MINUS_10, MINUS_1, PLUS_5, PLUS_1, ROLL, 2)
    box.hold(PLUS_10, 3)
    box.press(ROLL)
    assert box.counts[:2] == [6, 60]


def test_the_key_that_opens_a_window_changes_no_count_however_long_it_is_held(box):
    box.start()
    box.menu(RECOUNT)
    box.hold(2, 2)
    box.press(ROLL)
    assert box.counts == [10] * 6


def test_more_than_sixty_bars_are_refused_and_the_draft_is_kept(box):
    box.start()
    box.menu(RECOUNT, 1, PLUS_5, ROLL, ROLL)
    assert box.view.notice[:2] == ("too_many_bars", (5,))
    assert isinstance(box.state.mode, Counts)
    assert (box.counts[0], box.status["windows"][0]) == (15, 10)


def test_backing_out_saves_nothing(box):
    box.start()
    record = box.record
    box.menu(RECOUNT, 1, MINUS_5, ROLL, ROLL, 2, UNDO, UNDO)
    box.menu(RECOUNT, ROLL, ROLL)
    assert (box.record, box.counts) == (record, [10] * 6)


def test_a_turn_that_was_played_but_not_tapped_is_ended_by_naming_the_next_seat(box):
    box.start(players=3, die=[4])
    box.press(ROLL, 1)
    box.menu(RECOUNT, ROLL, 2, ROLL)
    assert (box.status["phase"], box.status["player"], box.status["moves_left"]) == ("roll", 2, 0)


def test_a_recount_is_never_a_re_roll(box):
    box.start(die=[1, 5])
    box.press(ROLL)
    box.menu(RECOUNT, 1, MINUS_1, ROLL, ROLL, ROLL)
    assert (box.status["phase"], box.status["face"]) == ("remove", 1)
    box.menu(RECOUNT, ROLL, 2, ROLL)
    box.menu(RECOUNT, ROLL, 1, ROLL)
    box.restart()
    box.press(ROLL)
    assert (box.status["player"], box.status["face"], box.record.faces) == (1, 1, (1,))


def test_a_wrong_nobody_is_asked_again(box):
    box.start(windows=[9, 0, 9, 9, 9, 9], unheld=[2])
    box.menu(RECOUNT, ROLL, ROLL, 2, ROLL)
    assert (box.status["unheld"], box.status["open_window"]) == ([], 2)
    box.press(2, ROLL)
    assert box.status["winner"] == 2


@pytest.mark.parametrize(("face", "keys"), [(GUARD, []), (1, [3]), (3, [3])])
def test_a_turn_that_is_given_back_has_the_same_face(box, face, keys):
    box.start(die=[face, 5])
    box.press(ROLL, *keys)
    for seat in (2, 1, 2, 1):
        box.menu(RECOUNT, ROLL, seat, ROLL)
    assert box.status["face"] is None
    box.press(ROLL)
    assert box.record.faces == (face,)


def test_the_menu_key_says_what_it_drops(box):
    box.start(die=[2])
    box.press(ROLL, 1, 2)
    box.menu()
    assert box.view.notice[:2] == ("undid_pick", (2,))
    box.press(RECOUNT, 1, MINUS_1, ROLL)
    box.menu()
    assert box.notice == "recount_dropped"
