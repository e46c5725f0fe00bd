"""What the label on the lid says, done on the box."""

import tomllib

import pytest

from companion.testing import Box
from hardware.tools.paths import LABELS, ROOT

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


def test_two_rolls_play_on_and_a_held_window_then_opens_for_its_holder(box):
    box.press("roll", "roll")
    assert (box.status["player"], box.status["sure"]) == (2, False)
    box.hold(4, 2)
    box.press(3, "roll")
    assert box.status["winner"] == 3


@pytest.mark.parametrize("code", ["en", "fr", "de"])
def test_each_guide_has_every_row_and_the_screens_word_for_unsure(code):
    path = ROOT / "companion" / "languages" / f"{code}.toml"
    screen = tomllib.loads(path.read_text(encoding="utf-8"))["screen"]
    guide = GUIDES[screen["language"]]
    assert len(guide) == len(GUIDES["English"])
    assert screen["hint_unsure"] in guide
