"""Counting is a help and never a duty."""

import pytest

from companion.controller.view import Ask
from companion.game.public import steps
from companion.game.record import Begin, Look
from companion.game.rules import GUARD
from firmware.panels import ADAFRUIT_OLED_BONNET, KEYS, WAVESHARE_OLED_HAT
from tests.box import ROLL, UNDO

LONG = 1.3


@pytest.fixture(params=[KEYS, WAVESHARE_OLED_HAT, ADAFRUIT_OLED_BONNET], ids=lambda p: p.name)
def box(build, request):
    return build(request.param)


@pytest.fixture
def unsure(box):
    """Seat 1 rolled a 3 and tapped nothing. Seat 2 has just rolled a 2."""
    box.start(players=3, die=[3, 2, 5, GUARD, 1])
    box.press(ROLL, ROLL, ROLL)
    return box


def test_roll_with_steps_owed_changes_nothing_and_a_tap_carries_on(box):
    box.start(players=3, die=[3])
    box.press(ROLL, 1, 2)
    record = box.record
    box.press(ROLL)
    assert (
        box.record,
        box.view.question.ask,
        box.view.question.seat,
        box.view.question.values,
    ) == (
        record,
        Ask.UNTAPPED,
        1,
        (2,),
    )
    box.press(3)
    assert (box.counts, box.view.question.ask) == ([9, 9, 11, 10, 10, 10], Ask.MOVE_FROM)


def test_a_second_roll_counts_only_half_a_second_after_the_first(box):
    box.start(players=3, die=[3, 5])
    box.press(ROLL)
    box.tap(*[ROLL] * 4)
    assert (box.status["face"], box.status["sure"], box.ask) == (3, True, Ask.UNTAPPED)
    box.wait(0.05)
    box.tap(ROLL)
    assert [box.status[field] for field in ("face", "player", "sure")] == [5, 2, False]
    assert steps(box.record)[1] == {
        "step": "recount",
        "seat": 1,
        "windows": [10] * 6,
        "player": 2,
        "unheld": [],
        "sure": False,
    }


def test_from_then_on_each_press_rolls_for_the_next_seat_and_the_face_has_the_room(unsure):
    seen = [(unsure.press(ROLL), unsure.status["face"], unsure.counts[0])[1:] for _ in range(3)]
    assert seen == [(5, None), (GUARD, None), (1, None)]
    assert unsure.status["player"] == 2


def test_taps_work_as_ever_and_bring_the_counts_back(unsure):
    unsure.restart()
    unsure.press(4, 4, 6)
    assert unsure.counts == [10, 10, 10, 8, 10, 11]
    assert (unsure.status["player"], unsure.status["sure"]) == (3, False)


def test_one_undo_takes_back_a_roll_that_also_ended_a_turn(unsure):
    unsure.press(UNDO)
    assert [unsure.status[field] for field in ("face", "player", "sure")] == [3, 1, True]
    unsure.press(ROLL, ROLL)
    assert unsure.status["face"] == 2


def test_a_recount_that_changes_no_count_still_makes_them_sure(unsure):
    unsure.menu(1, ROLL, ROLL)
    assert unsure.status["sure"]


def test_a_held_window_is_open_whatever_its_count_and_the_game_can_be_won(unsure):
    unsure.hold(4, LONG)
    assert (unsure.status["open_window"], unsure.status["windows"]) == (4, [10, 10, 10, 0, 10, 10])
    unsure.press(3, ROLL)
    assert unsure.status["winner"] == 3
    assert [step["step"] for step in steps(unsure.record)][-3:] == ["roll", "recount", "win"]


def test_a_window_can_be_called_open_in_the_first_turn_that_isnt_tapped(box):
    box.start(die=[5])
    box.press(ROLL, ROLL)
    box.hold(2, LONG)
    assert box.status["open_window"] == 2


def test_a_slow_tap_is_still_a_tap(unsure):
    unsure.hold(4, 1)
    assert (unsure.status["phase"], unsure.counts[3]) == ("move", 9)


def test_after_nobody_the_die_goes_on(unsure):
    unsure.hold(4, LONG)
    unsure.press(6, ROLL, ROLL)
    assert [unsure.status[field] for field in ("unheld", "player", "face")] == [[4], 3, 5]


@pytest.mark.parametrize("cards", [(), (5, 6)], ids=["real", "dealt"])
@pytest.mark.parametrize(("face", "player"), [(1, 2), (2, 1)])
def test_a_window_that_the_box_thinks_empty_can_be_said_not_to_be(box, cards, face, player):
    box.resume(Begin(2, cards), *map(Look, range(1, len(cards) + 1)))
    box.menu(1, 2, 6, 1, ROLL, ROLL, ROLL)
    box.chance.faces = [face]
    box.press(ROLL, 2)
    assert box.status["open_window"] == 2
    box.hold(2, LONG)
    assert (box.counts[1], box.status["player"], box.status["sure"]) == (1, player, False)
    assert (box.status["unheld"], box.view.news.asked) == ([], set())


def test_saying_so_never_makes_more_than_sixty_bars(box):
    box.start(windows=[0, 20, 10, 10, 10, 10])
    box.hold(1, LONG)
    assert box.counts == [1, 19, 10, 10, 10, 10]


def test_a_crossed_window_can_be_said_not_to_be_empty_while_the_counts_are_sure(box):
    box.start(windows=[0, 9, 9, 9, 9, 9], unheld=[1], die=[2])
    box.press(ROLL)
    box.hold(1, LONG)
    assert (box.counts[0], box.status["sure"]) == (1, False)


def test_an_undone_nobody_stays_in_view_though_nobody_taps(box):
    box.resume(Begin(2, (5, 6)), Look(1), Look(2))
    box.chance.faces = [5, 5]
    box.press(ROLL, ROLL, ROLL)
    box.hold(3, LONG)
    box.press(ROLL, UNDO, UNDO)
    box.restart()
    assert (box.view.question.ask, box.view.news.asked, box.counts) == (Ask.DISCARD, {3}, [10] * 6)
