"""The check: one press for each bar that is out of place."""

import random

import pytest

from companion.controller.view import Ask, Say
from companion.game.public import steps
from companion.game.record import Begin, Look
from companion.game.rules import GUARD, Recount, Remove, Roll, Skip
from firmware.panels import ADAFRUIT_OLED_BONNET, KEYS, WAVESHARE_OLED_HAT, Key
from tests.box import ROLL, UNDO


@pytest.fixture(params=[KEYS, WAVESHARE_OLED_HAT, ADAFRUIT_OLED_BONNET], ids=lambda p: p.name)
def box(build, request):
    return build(request.param)


@pytest.fixture
def quiet(box):
    """Seat 1 has rolled a guard, and seat 2 is about to roll a 3."""
    box.start(players=3, windows=[1, 9, 9, 9, 9, 9], die=[GUARD, 3, 5])
    box.press(ROLL)
    return box


def test_a_bar_on_the_wrong_window_takes_two_presses_and_roll_saves_and_rolls(quiet):
    quiet.press(2, 5)
    assert (quiet.counts, quiet.status["windows"]) == ([1, 8, 9, 9, 10, 9], [1, 9, 9, 9, 9, 9])
    quiet.press(ROLL)
    assert steps(quiet.record)[-2:] == [
        {
            "step": "recount",
            "seat": 2,
            "windows": [1, 8, 9, 9, 10, 9],
            "player": 2,
            "unheld": [],
            "sure": True,
        },
        {"step": "roll", "seat": 2, "face": 3},
    ]


def test_one_undo_takes_back_the_check_and_its_roll_and_the_same_face_comes(quiet):
    before = quiet.position
    quiet.press(2, 5, ROLL)
    quiet.restart()
    quiet.press(UNDO)
    assert quiet.position == before
    quiet.press(ROLL)
    assert quiet.status["face"] == 3


def test_undo_takes_back_one_change_of_the_draft_and_then_the_step_before(quiet):
    quiet.press(2, 5, 3)
    seen = [(quiet.press(UNDO), quiet.counts[1:5])[1] for _ in range(3)]
    assert (seen, quiet.status["face"]) == ([[8, 9, 9, 10], [8, 9, 9, 9], [9, 9, 9, 9]], GUARD)
    quiet.press(UNDO)
    assert quiet.status["face"] is None


def test_roll_drops_a_draft_that_doesnt_add_up_says_so_and_rolls(quiet):
    quiet.press(2, 5, 3, ROLL)
    assert (quiet.counts, quiet.status["face"]) == ([1, 9, 9, 9, 9, 9], 3)
    assert quiet.notice is Say.CHECK_DROPPED


def test_a_check_that_empties_a_window_asks_about_it_in_place_of_the_roll(quiet):
    quiet.press(1, 2, ROLL)
    assert (quiet.status["open_window"], quiet.record.faces) == (1, (GUARD,))
    quiet.press(6, ROLL, ROLL)
    assert (quiet.status["player"], quiet.status["face"]) == (2, 3)


def test_no_count_goes_below_zero(quiet):
    quiet.press(1, 2, 1)
    assert (quiet.notice, quiet.counts[:2]) == (Say.EMPTY, [0, 10])


def test_it_is_open_after_a_guard_and_for_the_seat_that_started_and_is_invited_after_2_s(build):
    box, invited = build(), []
    box.chance.faces = [1, GUARD, 1, 1]
    box.press(3, ROLL, 2)
    for keys in ([4], [], [4], [4]):
        box.tap(ROLL)
        box.wait(1.2)
        box.press(*keys)
        box.wait(1.8)
        assert box.ask is Ask.ROLL
        box.wait(0.3)
        invited.append(box.ask is Ask.CHECK)
        box.press(5)
        assert box.notice is (None if invited[-1] else Say.ROLL_FIRST)
        box.press(*[UNDO] * invited[-1])
    assert invited == [False, True, True, False]


def test_a_forgotten_turn_takes_as_many_presses_as_entering_it_and_makes_the_counts_sure(box):
    box.start(players=4, die=[3, 1, 5])
    box.press(ROLL, ROLL, ROLL, 6)
    box.wait(2)
    assert box.view.question[:2] == (Ask.TOO_HIGH, (1,))
    box.press(1, 2, 5, 2, 5, ROLL)
    assert (box.counts, box.status["sure"], box.status["player"]) == (
        [9, 8, 10, 10, 12, 9],
        True,
        3,
    )


def test_roll_passes_it_by_and_unsure_counts_stay_unsure(box):
    box.start(players=4, die=[3, GUARD, 5])
    box.press(ROLL, ROLL, ROLL)
    box.wait(3)
    box.press(ROLL)
    assert (box.status["face"], box.status["sure"]) == (5, False)


def test_a_table_that_never_counts_is_not_invited_and_can_still_check(box):
    box.start(players=3, die=[1, 1, GUARD])
    box.press(ROLL, ROLL, ROLL, ROLL)
    screen = box.screen
    box.wait(60)
    assert box.screen == screen
    box.press(1, 2, ROLL)
    assert (box.status["windows"][:3], box.status["sure"]) == ([9, 9, 10], True)


def test_on_a_stick_each_change_is_the_way_there_and_one_click(build):
    box = build(WAVESHARE_OLED_HAT)
    box.start(die=[GUARD])
    box.press(ROLL, Key.RIGHT, Key.PRESS, Key.DOWN, Key.PRESS, ROLL)
    assert box.status["windows"] == [9, 10, 10, 11, 10, 10]


def test_after_a_recount_its_total_is_the_true_one(box):
    box.start(die=[GUARD])
    box.menu(1, 3, 4, ROLL, ROLL, ROLL)  # a bar is lost
    box.press(ROLL, 1, 2, ROLL)
    assert box.status["windows"] == [9, 11, 9, 10, 10, 10]


def test_a_robot_that_needs_true_counts_takes_a_check(box):
    box.resume(Begin(2, (3, 5), (2,)), Look(1))
    box.chance.faces = [2, 4]
    box.press(ROLL, ROLL, ROLL)
    assert box.view.question[:2] == (Ask.ROBOT_NEEDS_COUNTS, (1,))
    box.press(3, 3, 6, ROLL)
    assert (box.counts, box.ask) == ([10, 10, 8, 10, 10, 11], Ask.ROBOT_DISCARDS)


def test_a_robot_doesnt_roll_under_a_key_that_is_down_or_over_a_draft(build):
    box = build()
    box.resume(Begin(2, (3, 5), (2,)), Look(1), Roll(GUARD))
    box.wait(1.4)
    box.hold(2, 0.5)
    box.wait(10)
    assert (box.ask, box.record.faces) == (Ask.TOO_LOW, (GUARD,))


@pytest.mark.parametrize("seed", range(25))
def test_from_any_counts_it_reaches_the_board_in_one_press_for_each_bar_out_of_place(build, seed):
    box, chance = build(), random.Random(seed)
    counts, skipped = [chance.randint(3, 10) for _ in range(6)], seed % 4
    box.resume(Begin(3), Recount(tuple(counts), 1, ()), *[Roll(2), Skip()] * skipped, Roll(GUARD))
    if seed % 5 == 0:  # a count that the table only guessed, so the total can be too low
        box.hold(1, 1.3)
        box.hold(1, 1.3)
    shown, board = box.status["windows"], [1] * 6
    for _ in range(sum(counts) - skipped - 6):
        board[chance.randrange(6)] += 1
    for _ in range(sum(abs(a - b) for a, b in zip(shown, board, strict=True))):
        by = 1 if box.view.question.ask is Ask.TOO_LOW or sum(shown) < sum(board) else -1
        box.press(chance.choice([w for w in range(1, 7) if (board[w - 1] - shown[w - 1]) * by > 0]))
        shown = box.counts
    box.press(ROLL)
    assert (box.status["windows"], box.status["sure"]) == (board, True)


@pytest.mark.parametrize("seed", range(15))
def test_stray_presses_change_no_count_unless_they_add_up_and_one_undo_takes_that_back(build, seed):
    box, chance = build(), random.Random(seed)
    box.resume(Begin(2), Roll(1), Remove(1), Roll(GUARD))
    before, presses = box.position, chance.randint(1, 9)
    box.tap(*chance.choices(range(1, 7), k=presses))
    box.press(ROLL)
    face = box.status["face"]
    assert sum(box.status["windows"]) == 59
    assert presses % 2 == 0 or box.status["windows"] == before["windows"]
    box.press(UNDO)
    assert box.position == before
    box.press(ROLL)
    assert box.status["face"] == face
