import random
import re

import pytest

from firmware.keys.gestures import Motion
from firmware.panels import KEYS, WAVESHARE_OLED_HAT, Key
from tests.firmware.keys.rig import Rig

ROLL, UNDO, CLICK, LEFT = Key.ROLL, Key.UNDO, Key.PRESS, Key.LEFT


@pytest.fixture
def rig():
    return Rig()


@pytest.fixture
def hat():
    return Rig(WAVESHARE_OLED_HAT)


@pytest.mark.parametrize(
    ("seconds", "last_beat"), [(0.03, 0), (0.24, 0), (0.59, 550), (1.61, 1600)]
)
@pytest.mark.parametrize("key", [ROLL, LEFT, CLICK])
def test_each_gesture_has_the_time_of_its_edge_or_beat(hat, key, seconds, last_beat):
    hat.edges(key, seconds, 1)
    beats = [(key, Motion.BEAT, ms / 1000, ms) for ms in range(250, last_beat + 1, 50)]
    release = (key, Motion.RELEASE, pytest.approx(seconds), last_beat)
    assert hat.found == [(key, Motion.PRESS, 0, 0), *beats, release]


def test_keys_at_rest_never_wake_the_loop(rig):
    rig.edges(ROLL, 0.03, 0.1)
    assert rig.keys.deadline == float("inf")


def test_presses_made_while_the_loop_is_held_up_all_count_in_order(rig):
    for key, seconds in ((ROLL, 0.03), (Key.KEY1, 0.0005), (UNDO, 0.65)):
        rig.set(key, low=True)
        rig.now += seconds
        rig.set(key, low=False)
        rig.now += 0.07
    rig.wait(0)
    assert rig.take() == ["roll press", "roll tap", "undo press", "undo hold", "undo release"]


def test_edges_that_overtake_another_keys_are_put_back_in_order(rig):
    rig.now = 1
    for key, low, stamp in ((UNDO, 1, 0.3), (UNDO, 0, 0.4), (ROLL, 1, 0.1), (ROLL, 0, 0.2)):
        rig.report(key, low, stamp)
    rig.wait(0)
    assert rig.take() == ["roll press", "roll tap", "undo press", "undo tap"]


@pytest.mark.parametrize("gap", [0, 0.001, 0.02])
@pytest.mark.parametrize("others", [[ROLL], [Key.KEY2, Key.KEY3]])
def test_keys_pressed_together_neither_tap_nor_hold(rig, others, gap):
    keys = [UNDO, *others]
    for low, pause in ((True, 2), (False, 1)):
        for key in keys:
            rig.set(key, low)
            rig.wait(gap / len(keys))
        rig.wait(pause)
    assert [found.split()[1] for found in rig.take()] == ["press", "cancel"]


def test_a_key_pressed_before_the_last_is_let_go_counts(rig):
    rig.edges(Key.KEY2, 0.1)
    rig.edges(Key.KEY3, 0.03, 1)
    assert rig.take() == ["key2 press", "key2 tap", "key3 press", "key3 tap"]


@pytest.mark.parametrize("lead", [-0.3, -0.02, 0, 0.005, 0.02, 0.029])
@pytest.mark.parametrize("tilted_for", [0.004, 0.012, 0.05, 1])
def test_a_stick_that_tilts_as_it_clicks_only_clicks(hat, lead, tilted_for):
    tilt = 1 - lead
    moves = [(tilt, LEFT, True), (tilt + tilted_for, LEFT, False), (1, CLICK, True)]
    for at, key, low in sorted([*moves, (1.7, CLICK, False)]):
        hat.run_to(at)
        hat.set(key, low)
    hat.wait(1)
    assert hat.take() == ["press press", "press hold", "press release"]


def test_a_click_whose_edge_is_lost_still_beats_its_tilt(hat):
    hat.edges(LEFT, 0.02)
    hat.level(CLICK, low=True)
    hat.report(CLICK, low=False)
    hat.wait(0.1)
    assert hat.take() == ["press press"]


@pytest.mark.parametrize("lead", [0.035, 0.1])
def test_a_click_after_a_real_move_counts_too(hat, lead):
    hat.edges(LEFT, lead)
    hat.edges(CLICK, 0.03, 1)
    assert hat.take() == ["left press", "left tap", "press press", "press tap"]


def test_a_move_waits_only_30_ms_and_a_click_only_2(hat):
    hat.edges(LEFT, 0.03, 0.07, 0.2, 0.07)
    hat.edges(CLICK, 0.03, 0.07)
    assert hat.delays == pytest.approx([0.03, 0.03, 0.002])


def test_a_stuck_centre_leaves_the_directions_working():
    hat = Rig(WAVESHARE_OLED_HAT, low=[CLICK])
    hat.edges(LEFT, 0.1)
    assert hat.take() == ["left press"]


def test_a_stuck_key_is_named_blocks_no_other_and_lets_the_loop_rest(rig):
    rig.edges(Key.KEY6, 14)
    assert rig.faults == []
    rig.wait(2)
    assert (rig.take()[-1], rig.faults) == ("key6 cancel", ["key6 stuck"])
    assert rig.keys.deadline == float("inf")
    rig.edges(ROLL, 0.03, 0.07)
    rig.edges(Key.KEY6, 0.1, low_first=False)
    assert (rig.take(), rig.faults) == (["roll press", "roll tap"], [])


def test_a_key_held_at_the_start_taps_at_once_and_soon_holds_again():
    rig = Rig(low=[UNDO])
    rig.wait(1)
    assert rig.faults == ["undo stuck"]
    rig.edges(UNDO, 0.1, 0.03, 5, 0.7, 1, low_first=False)
    assert rig.take() == ["undo press", "undo tap", "undo press", "undo hold", "undo release"]
    assert rig.faults == []


@pytest.mark.parametrize("touch", [0.03, 0.3, 4])
@pytest.mark.parametrize("low", [[ROLL], list(KEYS.pins)[:-1]], ids=["one", "all but one"])
def test_a_touch_key_among_switches_never_acts_and_is_named(low, touch):
    rig = Rig(low=low)
    for _ in range(5):
        rig.edges(ROLL, touch, 3, low_first=False)
        assert (rig.take(), rig.faults[0]) == ([], "roll reversed")


def test_quick_touches_of_such_a_key_never_hold():
    rig = Rig(low=[ROLL])
    rig.edges(ROLL, *[0.15, 0.4] * 20, 0.15, 20, low_first=False)
    assert set(rig.take()) <= {"roll press", "roll tap"}


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_pins_do_each_press_ends_before_the_next_and_the_loop_comes_to_rest(seed):
    chance, keys = random.Random(seed), [ROLL, UNDO, CLICK, LEFT, Key.UP]
    rig = Rig(WAVESHARE_OLED_HAT, low=chance.sample(keys, chance.randrange(3)))
    for _ in range(300):
        act = chance.choice([rig.set] * 6 + [rig.level, rig.report])  # or lose an edge, or add one
        act(chance.choice(keys), chance.random() < 0.4)
        rig.wait(10 ** chance.uniform(-4, 0.5))
    for key in keys:
        rig.set(key, low=False)
    rig.wait(1)
    story = "".join(f"{found};" for found in rig.take())
    assert re.fullmatch(
        r"((\w+) press;(\2 tap;|\2 hold;\2 release;|(\2 hold;)?\2 cancel;))+", story
    )
    assert (rig.keys.deadline, rig.faults) == (float("inf"), [])
