"""Worn switches, and a kernel that repeats and loses edges."""

import random
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

from firmware.panels import KEYS, Key
from tests.firmware.keys import worn
from tests.firmware.keys.rig import Rig

UNDO = Key.UNDO
TAP = ["undo press", "undo tap"]


@pytest.fixture
def rig():
    return Rig()


@pytest.mark.parametrize("key", KEYS.pins)
def test_a_press_is_reported_2_ms_after_its_edge(rig, key):
    rig.edges(key, 0.03, 0.07, 0.03, 0.07)
    assert rig.delays == pytest.approx([0.002, 0.002])


@pytest.mark.parametrize(
    ("down", "up"),
    [(0.03, 0.12), (0.03, 0.07), (0.05, 0.05), (0.08, 0.02), (0.15, 0.03), (0.5, 0.06)],
)
def test_two_quick_presses_are_two(rig, down, up):
    rig.edges(UNDO, down, up, down, up)
    assert rig.take() == TAP * 2


@pytest.mark.parametrize(
    "pauses",
    [
        pytest.param([*[0.0002] * 4, 0.3], id="five edges in a millisecond"),
        pytest.param([0.003, 0.004, 0.1, 0.005, 0.003, 0.008, 0.003], id="slow chatter"),
        pytest.param([0.1, 0.02, 0.003], id="closes for 3 ms, 20 ms after"),
        pytest.param([0.1, 0.02, 0.008, 0.02, 0.008], id="closes twice after"),
        pytest.param([0.003, 0.03, 0.1], id="closes for 3 ms, 30 ms before"),
        pytest.param([0.1, 0.012, 0.1], id="opens for 12 ms"),
    ],
)
def test_a_worn_press_counts_once(rig, pauses):
    rig.edges(UNDO, *pauses, 1)
    assert rig.take() == TAP


@pytest.mark.parametrize("key", [UNDO, Key.KEY3])
@pytest.mark.parametrize(
    ("at", "open_for"), [(0.3, 0.02), (0.13, 0.02), (0.3, 0.045), (0.59, 0.03), (0.7, 0.045)]
)
def test_a_held_key_whose_contact_opens_for_a_moment_is_still_held(rig, key, at, open_for):
    rig.edges(key, at, open_for, 0.9 - at - open_for, 1)
    assert rig.take() == [f"{key} press", f"{key} hold", f"{key} release"]


def test_a_held_key_may_open_again_and_again(rig):
    rig.edges(UNDO, 0.2, *[0.02, 0.05] * 10, 1)
    assert rig.take() == ["undo press", "undo hold", "undo release"]


@pytest.mark.parametrize(("down", "within"), [(0.03, 0.015), (0.09, 0.015), (0.5, 0.05)])
def test_a_press_is_over_soon_after_its_release(rig, down, within):
    rig.edges(UNDO, down, within + 1e-6)
    assert rig.take() == TAP


@pytest.mark.parametrize("seconds", [0.0001, 0.00099])
def test_a_short_pulse_is_noise(rig, seconds):
    rig.edges(UNDO, *[seconds, 0.005] * 20)
    assert rig.take() == []


@pytest.mark.parametrize("then_down_for", [0.003, 0.2])
def test_down_twice_running_is_one_press(rig, then_down_for):
    rig.edges(UNDO, 0.1)
    rig.edges(UNDO, then_down_for, 1)
    assert rig.take() == TAP


def test_a_press_whose_only_edge_says_up_still_counts(rig):
    rig.report(UNDO, low=False)
    rig.wait(0.001)
    rig.level(UNDO, low=True)
    rig.wait(0.029)
    rig.edges(UNDO, 1, low_first=False)
    assert rig.take() == TAP


def test_such_a_press_counts_even_if_it_is_over_before_its_release_is_reported(rig):
    rig.level(UNDO, low=True)
    rig.report(UNDO, low=False)
    rig.wait(0.029)
    rig.level(UNDO, low=False)
    rig.wait(0.003)
    rig.report(UNDO, low=False, stamp=0.029)
    rig.wait(1)
    assert rig.take() == TAP


@pytest.mark.parametrize("gap", [0.045, 0.1, 2])
def test_a_tap_whose_release_is_lost_is_no_hold_and_costs_no_later_press(rig, gap):
    rig.edges(UNDO, 0.05)
    rig.level(UNDO, low=False)
    rig.wait(gap)
    rig.edges(UNDO, 0.05, 1)
    assert rig.take() == TAP * 2


def test_a_hold_stops_when_the_pin_goes_high_with_no_callback(rig):
    rig.edges(UNDO, 0.65)
    rig.level(UNDO, low=False)
    rig.wait(2)
    assert rig.take() == ["undo press", "undo hold", "undo release"]


def test_a_callback_that_trails_the_pin_keeps_the_kernels_time(rig):
    rig.edges(UNDO, 0.59)
    rig.level(UNDO, low=False)
    rig.wait(0.025)
    rig.report(UNDO, low=False, stamp=0.59)
    rig.wait(1)
    assert rig.found[-1].at == pytest.approx(0.59)
    assert rig.take() == TAP


def play(rig, chance, key, times):
    """Flip the contact at these times, starting now, and return what the kernel reported."""
    times = [rig.now - times[0] + time for time in times]
    reports = list(worn.reports(chance, times))
    rig.pins[key].low = partial(worn.is_down, times)
    for delivered, stamp, low in reports:
        rig.run_to(delivered)
        rig.report(key, low, stamp)
    rig.run_to(times[-1] + 0.07)
    return reports


def test_worn_presses_100_ms_apart_each_count(rig):
    chance = random.Random(2)
    for number in range(500):
        length = chance.choice([0.03, chance.uniform(0.03, 0.05)])
        play(
            rig,
            chance,
            UNDO,
            sorted(worn.flips(chance, 0, length) + worn.flips(chance, 0.1, length)),
        )
        assert rig.take() == TAP * 2, number


def test_10_000_worn_taps_and_holds_are_none_doubled_and_none_lost(rig):
    chance, keys, seen = random.Random(1), list(KEYS.pins), Counter()
    key = UNDO
    for number in range(10_000):
        key = key if chance.random() < 0.5 else chance.choice(keys)
        length, motions = chance.choice(
            [(0.03, "press tap"), (chance.uniform(0.03, 0.5), "press tap")] * 4
            + [(chance.uniform(0.65, 0.95), "press hold release")]
            + [(chance.uniform(1.1, 1.4), "press hold release")]
        )
        reports = play(rig, chance, key, times := worn.flips(chance, 0, length))
        rig.wait(chance.choice([0, chance.random()]))
        assert rig.take() == [f"{key} {motion}" for motion in motions.split()], number
        seen["repeated"] += any(a[2] == b[2] for a, b in pairwise(reports))
        seen["lost"] += len(reports) < len(times)
        seen["last edge lost"] += reports[-1][2]
    assert min(seen.values()) > 50, "the model must really show these faults"
