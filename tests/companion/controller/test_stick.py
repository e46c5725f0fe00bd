"""Every action on the panels that have no number keys. `Box` steers the stick to each number."""

import random

import pytest

from companion.controller.modes.menu import Fairness, Menu, Unplug
from companion.controller.modes.turn import DieOnly
from companion.game.rules import GUARD
from firmware.panels import ADAFRUIT_OLED_BONNET, DIE, WAVESHARE_OLED_HAT, Key
from tests.box import ROLL, UNDO
from tests.players import next_keys


@pytest.fixture(params=[WAVESHARE_OLED_HAT, ADAFRUIT_OLED_BONNET], ids=lambda panel: panel.name)
def hat(build, request):
    return build(request.param)


def test_a_whole_game_is_played_with_the_stick(hat):
    chance, cards = random.Random(3), [2, 6, 3]
    hat.press(3, ROLL)
    while (now := hat.status)["phase"] != "over":
        assert hat.counts == now["windows"]
        hat.press(*next_keys(now, cards, chance))
    assert now["windows"][cards[now["winner"] - 1] - 1] == 0


def test_the_cursor_moves_over_the_windows_as_they_lie_and_wraps(hat):
    hat.start(die=[2])
    hat.press(ROLL)
    path = [Key.RIGHT, Key.DOWN, Key.RIGHT, Key.RIGHT, Key.UP, Key.LEFT]
    assert [(hat.press(key), hat.view.cursor)[1] for key in path] == [2, 5, 6, 4, 1, 3]


def test_holding_the_stick_down_repeats_a_move(hat):
    hat.start(die=[4])
    hat.press(ROLL, 1, 2)
    hat.hold(5, 2)
    assert hat.counts == [9, 7, 10, 10, 13, 10]


def test_recount_undo_and_the_menu_are_within_reach(hat):
    hat.start(players=3, windows=[9, 0, 9, 9, 9, 9], unheld=[2])
    hat.menu(1, 2, 2, ROLL, ROLL, 3, ROLL, 2, ROLL)
    assert (hat.counts[1], hat.status["player"], hat.status["unheld"]) == (5, 3, [])
    hat.press(UNDO)
    assert hat.status["unheld"] == [2]
    hat.menu(3, 6, 1)
    assert (hat.view.language, type(hat.state.mode)) == ("fr", Fairness)
    hat.press(UNDO)
    hat.menu(2, ROLL)
    hat.menu(5, ROLL)
    assert (hat.status["phase"], type(hat.state.mode)) == ("setup", Unplug)


def test_the_hats_third_key_opens_and_closes_the_menu(build):
    hat = build(WAVESHARE_OLED_HAT)
    assert [(hat.press(Key.MENU), hat.state.mode == Menu())[1] for _ in range(2)] == [True, False]


def test_one_button_rolls_and_the_face_survives_a_restart(build):
    die = build(DIE)
    die.chance.faces = [4, GUARD]
    die.press(ROLL)
    screen = die.screen
    die.restart()
    assert (die.screen, die.counts, die.status["face"]) == (screen, [None] * 6, 4)
    die.tap(ROLL, ROLL)
    assert die.record.tosses == (4, GUARD)


def test_one_button_reaches_the_whole_menu_without_rolling(build):
    die = build(DIE)
    die.hold(ROLL)
    die.tap(ROLL)
    die.hold(ROLL)
    die.tap(ROLL)
    die.hold(ROLL)
    assert (die.view.language, die.record.settings.sound) == ("fr", False)
    die.tap(ROLL, ROLL)
    die.hold(ROLL)
    assert (type(die.state.mode), die.record.tosses) == (DieOnly, ())


def test_years_of_rolls_keep_the_record_short_and_all_count(build):
    die = build(DIE)
    die.tap(*[ROLL] * 2 * 260)
    assert len(die.record.tosses) == 10
    die.hold(ROLL)
    die.hold(ROLL)
    assert sum(die.state.mode.counts) == 260
