"""What the label on the lid says, done on the box."""

import tomllib

import pytest

from companion.testing import Box
from hardware.tools.paths import LABELS

GUIDES = tomllib.loads((LABELS / "key-guide.toml").read_text(encoding="utf-8"))


@pytest.fixture
def box(tmp_path):
    with Box(tmp_path, faces=[5, 1]) as box:
        box.press(3, "roll", "roll")
        yield box


def test_a_turn_with_a_move_a_repeat_and_a_mistake(box):
    box.press(1, 2, 3)
    assert box.status["windows"] == [9, 9, 11, 10, 10, 10]
    box.press(4)
    box.hold(5, 3)
    assert box.status["windows"] == [9, 9, 11, 7, 13, 10]
    box.press("undo")
    assert box.status["windows"] == [9, 9, 11, 8, 12, 10]


def test_two_rolls_play_on_and_the_menu_then_says_that_somebody_has_won(box):
    box.press("roll", "roll")
    assert not box.status["sure"]
    box.hold("undo")
    box.press(1, 3, 4)
    box.hold("roll", 1.1)
    box.press(3, "roll")
    assert box.status["winner"] == 3


def test_between_turns_a_press_takes_a_bar_a_hold_adds_one_and_holding_roll_saves(tmp_path):
    with Box(tmp_path, faces=["guard"]) as box:
        box.press(3, "roll", "roll", 1, 2)
        for key in (5, "roll"):
            box.hold(key, 1.1)
        assert box.status["windows"] == [10, 9, 10, 10, 11, 10]


def test_each_guide_has_every_row():
    assert len({len(rows) for rows in GUIDES.values()}) == 1
