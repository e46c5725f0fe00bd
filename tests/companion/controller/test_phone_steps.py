"""Whole steps from outside, as the daemon takes or declines them."""

import pytest

from companion.controller.intents import Count, Enter
from companion.controller.view import Declined
from companion.game.record import Begin, Look, Undo
from companion.game.rules import GUARD, Move, Quit, Recount, Remove, Roll, Skip, Win
from tests.box import ROLL
from tests.scenes import full_disk

ROBOT = (Begin(2, (1, 2), (2,)), Look(1))
NINES = Count((9,) * 6)


def enter(box, step, revision=None):
    replies = []
    box.daemon.enter(Enter(step, revision), lambda reply: replies.append((reply, box.status)))
    box.wait(0)
    [(reply, on_disk)] = replies
    assert isinstance(reply, Declined) or reply == on_disk
    return reply


def test_a_step_is_on_the_disk_before_its_reply_and_sounds_like_the_boxs_own(box):
    box.start(die=[3])
    box.tap(ROLL)  # the die is still tumbling
    assert enter(box, Remove(2), box.status["revision"])["windows"][1] == 9
    box.press(1)
    box.heard()
    box.press(3)
    own = box.heard()
    box.press("undo")
    box.heard()
    enter(box, Move(1, 3))
    assert (box.heard(), box.notice, box.counts) == (own, "phone_moved", [9, 9, 11, 10, 10, 10])


@pytest.mark.parametrize(
    ("events", "step", "reason"),
    [
        ((), Remove(1), "not_begun"),
        ((Begin(2),), Remove(1), "roll"),
        ((Begin(2),), Undo(), "nothing_to_undo"),
        ((Begin(2), Roll(2)), Move(1, 2), "remove"),
        ((Begin(2), Roll(2)), Remove(7), "no_window"),
        ((Begin(2), Roll(2), Remove(1)), Move(2, 2), "same_window"),
        ((Begin(2), Recount((0, *[9] * 5), 1, (1,)), Roll(2)), Remove(1), "empty"),
        ((Begin(2),), Count((11,) * 6), "bad_count"),
        ((Begin(2),), Count((9,) * 5), "bad_count"),
        ((Begin(3), Quit(2)), Count((9,) * 6, 2), "no_seat"),
        ((Begin(2, (1, 2)),), NINES, "busy"),
        ((*ROBOT, Roll(GUARD), Roll(2)), Remove(1), "robot"),
        ((*ROBOT, Recount((0, *[9] * 5), 1, ()), Win(1)), Undo(), "cards_shown"),
        ((*ROBOT, Recount((0, *[9] * 5), 1, ()), Win(1)), NINES, "over"),
    ],
)
def test_a_step_that_is_declined_changes_nothing(box, events, step, reason):
    box.resume(*events)
    state = box.state
    assert (enter(box, step), box.state) == (Declined(reason), state)


def test_a_stale_revision_and_an_open_menu_are_conflicts(box):
    box.start(die=[3])
    seen = box.status["revision"]
    box.press(ROLL, "undo")
    assert enter(box, NINES, seen).is_conflict
    box.menu()
    assert enter(box, NINES).is_conflict


def test_a_robot_that_needs_true_counts_takes_them(box):
    box.resume(*ROBOT, Roll(1), Skip())
    assert (enter(box, Count((9, *[10] * 5)))["sure"], box.ask) == (True, "robot_rolls")


def test_a_step_that_the_disk_refuses_is_not_called_saved(box):
    box.start(die=[3])
    box.press(ROLL)
    replies = []
    box.daemon.enter(Enter(Remove(1)), replies.append)
    with full_disk():
        box.wait(0)
    assert replies == [Declined("not_saved")]
