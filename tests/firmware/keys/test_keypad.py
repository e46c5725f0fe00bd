import pytest
from gpiozero import InputDevice
from gpiozero.pins.mock import MockPin

from firmware.keys.gestures import Gesture, Motion
from firmware.keys.keypad import KeyFault, Keys
from firmware.panels import KEYS, Key
from firmware.virtual.box import VirtualPins
from tests.firmware.keys.rig import Rig

ROLL = Key.ROLL


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def factory(clock):
    return VirtualPins(clock)


def test_a_press_while_the_pins_are_being_opened_raises_nothing(
    clock, factory, monkeypatch, caplog
):
    monkeypatch.setattr(MockPin, "_enable_event_detect", lambda pin: pin.drive_low())
    keys = Keys({ROLL: 21}, factory, lambda: None, clock)
    clock.now += 1
    assert (keys.read(), keys.faults) == ([], (KeyFault("stuck", ROLL, 21),))
    assert not caplog.records


def test_a_busy_pin_is_named_and_the_other_keys_work(clock, factory, caplog):
    with InputDevice(16, pin_factory=factory):
        keys = Keys(KEYS.pins, factory, lambda: None, clock)
    factory.pin(21).drive_low()
    clock.now += 0.01
    assert keys.read() == [Gesture(ROLL, Motion.PRESS, 0)]
    assert keys.faults == (KeyFault("busy", Key.KEY6, 16),)
    assert "GPIO 16 (header pin 36) for the KEY6 key" in caplog.text


def test_with_no_pin_at_all_the_loop_can_still_rest(clock, factory):
    with InputDevice(21, pin_factory=factory):
        keys = Keys({ROLL: 21}, factory, lambda: None, clock)
    assert (keys.read(), keys.deadline, keys.is_down(ROLL)) == ([], float("inf"), False)


def test_a_whole_panel_of_touch_keys_works_and_is_a_fault_only_until_one_is_touched():
    rig = Rig(low=KEYS.pins)
    rig.wait(60)
    assert rig.faults == [f"{key} reversed" for key in KEYS.pins]
    rig.edges(Key.KEY3, 0.3, 60, 0.7, 60, low_first=False)
    assert rig.take() == ["key3 press", "key3 tap", "key3 press", "key3 hold", "key3 release"]
    assert rig.faults == []


def test_switches_that_were_all_held_at_the_start_come_right_by_themselves():
    rig = Rig(low=KEYS.pins)
    for key in KEYS.pins:
        rig.set(key, low=False)
    rig.wait(16)
    assert not any("hold" in found for found in rig.take())
    rig.edges(ROLL, 0.03, 0.07)
    assert (rig.take(), rig.faults) == (["roll press", "roll tap"], [])
