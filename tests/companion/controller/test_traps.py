"""Presses that tables really make, and that must not lead them astray."""

import pytest

from companion.controller.view import Ask, Say
from companion.game.notation import read_game
from companion.game.public import steps
from companion.game.record import Begin, Look, Settings
from companion.game.rules import GUARD, IsEmpty, Recount, Remove, Roll, Skip
from companion.screens.sprites import Font, lettering
from firmware.panels import KEYS, WAVESHARE_OLED_HAT
from tests.box import ROLL, UNDO
from tests.screen_reading import contains

LONG = 1.3
RECOUNT, PLUS_1, MINUS_1 = 1, 1, 4
DEALT = (Begin(2, (4, 2)), Look(1), Look(2))


def test_a_recount_whose_total_shows_the_discard_passes_the_turn(box):
    box.chance.faces = [1, 3]
    box.press(4, ROLL, ROLL)
    box.menu(RECOUNT, 2, MINUS_1, ROLL, ROLL, ROLL)
    assert (box.status["phase"], box.status["player"], box.status["box"]) == ("roll", 2, 1)


@pytest.mark.parametrize(
    ("keys", "then"),
    [
        ([ROLL, ROLL], ("move", 1)),  # only the discard is on the board
        ([3, MINUS_1, ROLL, 5, PLUS_1, ROLL, ROLL, ROLL], ("roll", 2)),
        ([3, MINUS_1, ROLL, 5, PLUS_1, ROLL, ROLL, 1, ROLL], ("move", 1)),
    ],
)
def test_a_discard_that_a_recount_holds_is_never_owed_again(box, keys, then):
    box.start(die=[3])
    box.press(ROLL)
    before = box.position
    box.menu(RECOUNT, 2, MINUS_1, ROLL, *keys)
    assert (box.status["phase"], box.status["player"], box.status["box"]) == (*then, 1)
    assert read_game(2, steps(box.record))[1] == box.record.game
    box.press(UNDO)
    assert box.position == before


def test_the_counts_are_shown_again_after_a_proposal_is_taken(box):
    box.start(players=3, die=[2, GUARD])
    box.press(ROLL, ROLL, ROLL)
    box.menu(RECOUNT, 2, ROLL)
    assert (box.ask, box.counts[1], box.status["sure"]) == (Ask.COUNTS, 9, False)


@pytest.mark.parametrize("panel", [KEYS, WAVESHARE_OLED_HAT], ids=lambda panel: panel.name)
def test_a_window_that_cant_be_empty_yet_takes_another_key_than_roll(build, panel):
    box = build(panel)
    box.resume(*DEALT)
    box.chance.faces = [1, 1]
    box.press(ROLL, ROLL, ROLL)
    box.hold(4, LONG)
    box.press(ROLL, ROLL, ROLL)
    assert (box.ask, box.status["winner"], box.status["cards"]) == (Ask.CANT_BE_EMPTY, None, None)
    box.restart()
    box.press(ROLL, 4, ROLL)
    assert box.status["winner"] == 1


@pytest.mark.parametrize(
    ("events", "is_believed"),
    [
        ((Roll(5), Skip(), Roll(4)), False),
        ((Roll(5), Skip(), Roll(5)), True),
        ((*[Roll(1), Remove(1), Roll(1), Remove(2)] * 6,), False),  # all entered, none of it 4's
        ((Recount((9, 9, 9, 2, 9, 9), 1, ()), Roll(1), Remove(4), Roll(1), Remove(1)), True),
    ],
)
def test_a_call_is_believed_if_the_faces_and_the_steps_that_werent_entered_allow_it(
    box, events, is_believed
):
    box.resume(*DEALT, *events, IsEmpty(4))
    box.press(ROLL)
    assert box.status["winner"] == (1 if is_believed else None)


def test_nor_do_stray_presses_in_a_check_end_the_game(box):
    box.resume(*DEALT, Roll(GUARD))
    box.tap(*[4, 1] * 10)
    box.press(ROLL, ROLL, ROLL)
    assert (box.ask, box.status["winner"]) == (Ask.CANT_BE_EMPTY, None)


@pytest.mark.parametrize("panel", [KEYS, WAVESHARE_OLED_HAT], ids=lambda panel: panel.name)
def test_between_turns_a_hold_says_that_a_window_is_empty_though_the_counts_are_sure(build, panel):
    box = build(panel)
    box.start(players=3, windows=[9, 9, 9, 1, 9, 9], die=[1])
    box.press(ROLL, 1)
    box.hold(4, LONG)
    assert (box.ask, box.status["open_window"], box.status["player"]) == (Ask.WHO_HOLDS, 4, 2)


def test_a_hold_is_named_as_it_goes_on_and_no_press_is_shown_or_heard_before_it(build):
    box = build()
    box.start(players=3, die=[3, 2])
    box.press(ROLL, ROLL, ROLL)
    record, screen = box.record, box.screen
    box.heard()
    box.down(4)
    box.wait(0.2)
    assert box.screen == screen
    box.wait(0.8)
    assert contains(box.screen, lettering("Keep holding: 4 is empty", Font.SMALL), lit=False)
    assert (box.record, box.counts, box.heard()) == (record, [10] * 6, [])
    box.wait(0.1)
    assert (box.record.log[len(record.log) :], len(box.heard())) == ((IsEmpty(4),), 1)


def test_a_slow_undo_names_the_menu_and_then_forgets_it(box):
    box.start(die=[2])
    box.press(ROLL)
    box.down(UNDO)
    box.wait(0.4)
    assert box.notice is Say.HOLD_MENU
    box.up(UNDO)
    box.wait(0.1)
    assert box.notice is Say.UNDID_ROLL


def test_after_more_discards_than_a_game_can_have_no_total_is_claimed(box):
    box.resume(Begin(2), *[Roll(3), Skip()] * 100, Roll(GUARD))
    box.press(1)
    assert box.notice is Say.ROLL_FIRST
    box.menu(RECOUNT)
    assert box.view.question[:2] == (Ask.COUNTS, (0,))
    box.press(2)
    assert box.ask is Ask.BARS_ON


@pytest.mark.parametrize("in_set_up", [False, True])
@pytest.mark.parametrize("restart", [False, True])
def test_reset_is_final(box, in_set_up, restart):
    box.start(windows=[0, 9, 9, 9, 9, 9])
    box.press(1, ROLL, *[ROLL] * in_set_up)
    box.menu(6, 5, ROLL)
    if restart:
        box.restart()
    box.press(ROLL, UNDO, UNDO)
    assert (box.notice, box.status["game"], box.view.score) == (Say.NOTHING_TO_UNDO, 2, (0, 0))


@pytest.mark.parametrize("keys", [(), (UNDO, 1)])
def test_the_key_test_names_its_way_out_and_that_undoes_nothing(box, keys):
    box.start(die=[2])
    box.press(ROLL)
    box.menu(6, 3, ROLL, *keys)
    assert contains(box.screen, lettering("To stop, hold UNDO.", Font.SMALL))
    box.hold(UNDO, 2)
    assert box.ask is Ask.DISCARD


def test_another_number_of_players_warns_of_the_score_and_undo_brings_it_back(box):
    box.resume(Settings(players=3, score=(0, 2, 1), first=2))
    assert [(box.press(key), box.notice)[1] for key in (4, ROLL)] == [Say.SCORE_RESTARTS] * 2
    box.press(UNDO, ROLL)
    assert (box.view.score, box.status["player"], box.notice) == ((0, 2, 1), 2, None)


def test_a_restart_among_the_moves_says_to_put_a_picked_bar_back(box):
    box.start(die=[3])
    box.press(ROLL, 1, 2)
    box.restart()
    for words in ("Bar in hand? Put it back.", "Go on: 1-6. New: hold UNDO"):
        assert contains(box.screen, lettering(words, Font.SMALL))
