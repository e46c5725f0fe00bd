"""Real faults of real keys, on gpiozero's mock pins and through the whole daemon."""

import pytest
from gpiozero import InputDevice
from gpiozero.pins.mock import MockPin

from companion.controller.modes.menu import Menu
from companion.controller.modes.turn import Turn
from firmware.keys.gestures import Gesture, Motion
from firmware.keys.keypad import KeyFault, Keys
from firmware.panels import KEYS, Key
from firmware.virtual.box import VirtualPins
from tests.box import ROLL, UNDO, Clock


@pytest.fixture
def moving(box):
    """Four moves are owed, so each pair of window presses shows in the counts."""
    box.start(die=[5])
    box.press(ROLL, 1)
    return box


def edges(box, key, *times):
    """Close and open the contact in turn, with these pauses after each edge."""
    for index, pause in enumerate(times):
        box.set(key, index % 2 == 0)
        box.wait(pause)


def lose_release(box, key):
    box.hardware.factory.pin(KEYS.pins[key])._state = True


def test_a_30_ms_press_acts_once_and_at_once(moving):
    edges(moving, 2, 0.003)
    assert moving.table.mode.pick == 2
    moving.wait(0.027)
    moving.set(2, False)
    moving.wait(1)
    assert moving.table.mode.pick == 2


def test_five_edges_in_a_millisecond_are_one_press(moving):
    edges(moving, 2, *[0.0002] * 4, 0.3, 0.1)
    assert moving.table.mode.pick == 2


def test_slow_chatter_on_closing_and_on_opening_is_one_press(moving):
    edges(moving, 2, 0.003, 0.004, 0.1, 0.005, 0.003, 0.008, 0.003, 0.1)
    assert moving.table.mode.pick == 2


@pytest.mark.parametrize(("down", "up"), [(0.03, 0.12), (0.03, 0.07), (0.08, 0.02)])
def test_two_quick_presses_are_two(moving, down, up):
    moving.press(2)
    edges(moving, 3, down, up, down, up)
    assert (moving.status["windows"][2], moving.table.mode.pick) == (11, 3)


@pytest.mark.parametrize("seconds", [0.0001, 0.00099])
def test_a_short_pulse_is_noise(moving, seconds):
    edges(moving, 2, *[seconds, 0.005] * 20)
    assert moving.table.mode == Turn()


def test_a_hold_stops_when_the_pin_goes_high_with_no_callback(moving):
    moving.press(2)
    edges(moving, 3, 0.65)
    lose_release(moving, Key.KEY3)
    moving.wait(2)
    assert moving.status["moves_left"] == 2
    moving.press(3)
    assert moving.table.mode.pick == 3


def test_a_tap_whose_release_is_lost_is_no_hold_and_costs_no_later_press(moving):
    edges(moving, 2, 0.05)
    lose_release(moving, Key.KEY2)
    moving.wait(0.1)
    moving.press(2)
    assert moving.table.mode == Turn()
    edges(moving, UNDO, 0.05)
    lose_release(moving, UNDO)
    moving.wait(2)
    assert (moving.table.mode, moving.status["phase"]) == (Turn(), "remove")


def test_undo_held_for_two_seconds_opens_the_menu_and_undoes_nothing(moving):
    moving.hold(UNDO, 2)
    assert (moving.table.mode, moving.status["box"]) == (Menu(), 1)


@pytest.mark.parametrize("key", [ROLL, UNDO, 2])
def test_a_key_held_on_a_sleeping_screen_only_wakes_it(moving, key):
    screen = moving.screen
    moving.wait(601)
    assert moving.screen.getbbox() is None
    moving.hold(key, 2)
    assert (moving.screen, moving.table.mode) == (screen, Turn())


def test_a_press_while_the_pins_are_being_opened_raises_nothing(monkeypatch, caplog):
    monkeypatch.setattr(MockPin, "_enable_event_detect", lambda pin: pin.drive_low())
    clock = Clock()
    keys = Keys({ROLL: 21}, VirtualPins(clock), lambda: None, clock)
    clock.now += 0.01
    assert keys.read() == [Gesture(ROLL, Motion.PRESS, 1000)]
    assert not caplog.records


def test_an_exception_never_reaches_the_pin_librarys_thread(caplog):
    clock = Clock()
    factory = VirtualPins(clock)
    keys = Keys({ROLL: 21}, factory, lambda: 1 / 0, clock)
    factory.pin(21).drive_low()
    clock.now += 0.01
    assert keys.read() == [Gesture(ROLL, Motion.PRESS, 1000)]
    assert "ZeroDivisionError" in caplog.text


def test_keys_go_on_working_after_a_handler_raises(moving, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(Turn, "number", lambda *_: 1 / 0)
        moving.press(2)
    moving.press(2, 3)
    assert moving.counts == [9, 9, 11, 10, 10, 10]
    assert "ZeroDivisionError" in caplog.text


def test_presses_made_while_the_loop_is_held_up_all_count_in_order(moving):
    """The clock moves and the daemon does not, as behind a slow disk."""
    for key, seconds in ((2, 0.03), (4, 0.0005), (3, 0.03), (5, 0.03), (6, 0.65)):
        moving.set(key, True)
        moving.clock.now += seconds
        moving.set(key, False)
        moving.clock.now += 0.07
    moving.wait(0)
    assert moving.counts == [9, 9, 11, 10, 8, 12]


def test_edges_that_are_delivered_late_keep_the_kernels_times():
    clock = Clock()
    factory = VirtualPins(clock)
    keys = Keys({ROLL: 21}, factory, lambda: None, clock)
    for age, level in ((0.5, 0), (0.47, 1)):
        factory.pin(21).when_changed(clock.now - age, level)
    assert [gesture.motion for gesture in keys.read()] == [Motion.PRESS, Motion.TAP]


@pytest.mark.parametrize("gap", [0, 0.001, 0.02])
@pytest.mark.parametrize("keys", [(2, 3), (2, 3, 5), (2, UNDO), (UNDO, 2), (UNDO, ROLL)])
def test_keys_pressed_together_change_no_count(moving, keys, gap):
    record = moving.table.record
    for key in keys:
        moving.set(key, True)
        moving.wait(gap / len(keys))
    moving.wait(2)
    for key in keys:
        moving.set(key, False)
    moving.wait(1)
    assert (moving.table.record, type(moving.table.mode)) == (record, Turn)


def test_a_target_pressed_before_the_source_is_let_go_counts(moving):
    edges(moving, 2, 0.1)
    moving.press(3)
    assert moving.status["windows"] == [9, 9, 11, 10, 10, 10]


def test_a_stuck_key_blocks_no_other_and_lets_the_loop_rest(moving):
    edges(moving, 6, 20)
    assert moving.daemon.step() - moving.clock.now > 60
    moving.press(2, 3, 4)
    assert moving.counts == [9, 11, 9, 11, 10, 9]


def test_a_busy_pin_is_named_and_the_other_keys_work(caplog):
    clock = Clock()
    factory = VirtualPins(clock)
    with InputDevice(16, pin_factory=factory):
        keys = Keys(KEYS.pins, factory, lambda: None, clock)
    factory.pin(21).drive_low()
    clock.now += 0.01
    assert keys.read() == [Gesture(ROLL, Motion.PRESS, 1000)]
    assert keys.faults == (KeyFault("busy", Key.KEY6, 16),)
    assert "GPIO 16 (header pin 36) for the KEY6 key" in caplog.text
