import pytest

from companion.controller.intents import Command
from companion.controller.view import Ask
from companion.game.public import steps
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
    box.hold(PLUS_10, 4)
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
    assert box.view.news.notice[:2] == ("too_many_bars", (5,))
    assert box.ask is Ask.COUNTS
    assert (box.counts[0], box.status["windows"][0]) == (15, 10)


def test_backing_out_saves_nothing(box):
    box.start()
    record = box.record
    box.menu(RECOUNT, 1, MINUS_5, ROLL, ROLL, 2, UNDO, UNDO, UNDO)
    box.menu(RECOUNT, ROLL, ROLL)
    assert (box.record, box.counts) == (record, [10] * 6)


def test_a_turn_that_was_played_but_not_tapped_is_ended_by_naming_the_next_seat(box):
    box.start(players=3, die=[4])
    box.press(ROLL, 1)
    box.menu(RECOUNT, ROLL, 2, ROLL)
    assert (box.status["phase"], box.status["player"], box.status["moves_left"]) == ("roll", 2, 0)


def test_the_same_seat_goes_on_with_what_it_owes(box):
    box.start(die=[1, 5])
    box.press(ROLL)
    box.menu(RECOUNT, 1, MINUS_1, ROLL, 2, PLUS_1, ROLL, ROLL, ROLL)
    assert (box.status["phase"], box.status["face"]) == ("remove", 1)


def test_a_wrong_nobody_is_asked_again(box):
    box.start(windows=[9, 0, 9, 9, 9, 9], unheld=[2])
    box.menu(RECOUNT, ROLL, ROLL, 2, ROLL)
    assert (box.status["unheld"], box.status["open_window"]) == ([], 2)
    box.press(2, ROLL)
    assert box.status["winner"] == 2


@pytest.mark.parametrize(("face", "keys"), [(GUARD, []), (1, [3]), (3, [3])])
def test_a_recount_never_repeats_a_face(box, face, keys):
    box.start(die=[face, 5])
    box.press(ROLL, *keys)
    for seat in (2, 1):
        box.menu(RECOUNT, ROLL, seat, ROLL)
    box.restart()
    box.press(ROLL)
    assert box.record.faces == (face, 5)


def test_the_menu_key_says_what_it_drops(box):
    box.start(die=[2])
    box.press(ROLL, 1, 2)
    box.menu()
    assert box.view.news.notice[:2] == ("undid_pick", (2,))


@pytest.mark.parametrize("seconds", [0.05, 0.65])
def test_undo_takes_back_one_change_at_a_time_however_slow_the_press(box, seconds):
    box.start()
    box.menu(RECOUNT, 1, MINUS_1, ROLL, 2, MINUS_5, ROLL)
    seen = [(box.hold(UNDO, seconds), box.counts[:2], box.view.question.ask)[1:] for _ in range(2)]
    assert seen == [([9, 10], Ask.COUNTS), ([10, 10], Ask.COUNTS)]


def test_the_counts_are_checked_against_the_true_total(box):
    box.start(players=3, die=[3, GUARD, 5, 1])
    box.press(ROLL, ROLL, ROLL, ROLL, ROLL, 6)
    box.menu(RECOUNT)
    assert box.view.question.values == (2,)  # three bars were discarded, and one of them tapped
    box.press(1, MINUS_5, ROLL)
    assert box.view.question.values == (-3,)
    box.press(ROLL)
    assert box.view.news.notice[:2] == ("total_is_off", (3,))


def test_too_many_bars_are_never_called_correct(box):
    box.start()
    box.menu(RECOUNT, 1, PLUS_5, ROLL, ROLL)
    assert (box.view.question.values, Command.ROLL in box.view.question.takes) == ((5,), False)


@pytest.mark.parametrize(
    ("moves", "keys"), [(0, None), (1, [PLUS_1]), (3, [PLUS_1] * 3), (4, [PLUS_5, MINUS_1])]
)
def test_putting_two_windows_right_takes_eleven_presses_at_most(box, moves, keys):
    """Seat 1 dug window 2 and loaded window 5 with no tap, and seat 2 has since rolled."""
    box.start(players=3, die=[1 + moves, 2])
    box.press(ROLL, ROLL, ROLL)
    presses = [RECOUNT, *([5, *keys, ROLL] if keys else []), 2, ROLL, ROLL, ROLL]
    box.menu(*presses)
    assert 1 + len(presses) <= 11
    assert box.counts == [10, 9 - moves, 10, 10, 10 + moves, 10]
    assert [box.status[field] for field in ("sure", "player", "phase")] == [True, 2, "remove"]


def test_a_table_that_taps_nothing_is_offered_the_next_seat(box):
    box.start(players=4, die=[1, 1, 1])
    box.press(ROLL, ROLL, ROLL, ROLL)
    box.menu(RECOUNT, 1, ROLL, ROLL, ROLL)
    assert (box.counts[0], box.status["player"], box.status["phase"]) == (7, 4, "roll")


@pytest.mark.parametrize(("keys", "player"), [([], 1), ([2], 2), ([3], 3)])
def test_the_seat_that_is_named_gets_the_turn_after_a_last_bar_is_put_back(box, keys, player):
    box.start(players=3, windows=[1, 9, 9, 9, 9, 9], die=[1, GUARD], seat=3)
    box.press(ROLL, 1)
    box.menu(RECOUNT, 1, PLUS_1, ROLL, ROLL, *keys, ROLL)
    assert (box.status["player"], box.status["phase"]) == (player, "roll")
    assert steps(box.record)[-1]["player"] == player
    box.press(UNDO)
    assert (box.status["player"], box.status["open_window"]) == (3, 1)


def test_the_proposal_makes_up_the_excess_that_was_shown(box):
    box.start(players=4, die=[1, 1, 1])
    box.press(ROLL, ROLL, ROLL, ROLL)
    box.menu(RECOUNT)
    assert box.view.question.values == (3,)
    box.press(2)
    assert box.view.question.values == (2, 10, 7)
