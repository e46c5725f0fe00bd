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


def test_two_rolls_play_on_and_a_held_key_then_says_that_its_window_is_empty(tmp_path):
    with Box(tmp_path, faces=[5] * 4) as box:
        box.press(3, "roll", "roll", *["roll", "roll"] * 3)
        assert not box.status["sure"]
        box.hold(4, 2)
        box.press(3, "roll")
        assert box.status["winner"] == 3


def test_a_check_takes_a_count_that_is_too_high_and_then_one_too_low(tmp_path):
    with Box(tmp_path, faces=["guard", 1]) as box:
        box.press(3, "roll", "roll", 2, 5, "roll")
        assert box.status["windows"] == [10, 9, 10, 10, 11, 10]


def test_each_guide_has_every_row():
    assert len({len(rows) for rows in GUIDES.values()}) == 1
