"""A window that one roll can empty is marked, and the turn that leaves it there says so."""

import pytest

from companion.controller.view import Cue
from companion.daemon.sounds import TUNES
from companion.game.rules import Recount
from companion.screens.grid import corner
from tests.box import ROLL


def marked(box):
    """The mark's stem is where a count of one digit leaves the cell dark."""
    cells = zip(range(1, 7), map(corner, range(1, 7)), box.counts, strict=True)
    return [w for w, (x, y), bars in cells if bars < 10 and box.screen.getpixel((x + 26, y + 10))]


def has_siren(box):
    return any(tune[-len(TUNES[Cue.DANGER]) :] == TUNES[Cue.DANGER] for tune in box.heard())


def test_one_to_five_bars_are_marked_unless_the_window_is_nobodys_or_the_counts_unsure(box):
    box.start(windows=[1, 5, 6, 3, 0, 20], unheld=[4, 5])
    assert marked(box) == [1, 2]
    box.resume(Recount((1, 5, 6, 3, 0, 20), 1, (4, 5), sure=False))
    assert marked(box) == []


@pytest.mark.parametrize(
    ("keys", "warns"), [((2, 2, 3), True), ((2, 3, 2), False), ((4, 4, 3), False)]
)
def test_the_turn_that_leaves_a_window_there_ends_with_words_and_a_siren(box, keys, warns):
    box.start(windows=[3, 6, 10, 5, 10, 10], unheld=[4], die=[2])
    box.press(ROLL, *keys[:2])
    assert (box.notice, has_siren(box)) == (None, False)
    box.press(keys[2])
    assert (box.says("Watch out: window 2!"), has_siren(box)) == (warns, warns)


def test_with_unsure_counts_no_danger_is_stated(box):
    box.start(die=[1])
    box.resume(Recount((6,) * 6, 1, (), sure=False))
    box.press(ROLL, 2)
    assert (box.counts[1], box.notice, has_siren(box)) == (5, None, False)
