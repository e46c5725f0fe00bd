from gpiozero.pins.mock import MockFactory

from companion.commands.doctor.pin_check import judge_library


def test_a_stuck_key_is_named_with_its_header_pin(pi):
    pi.grounded = {13}
    assert pi.doctor() == 1
    assert "Stuck down: key 3, on GPIO 13 (header pin 33)." in pi.said
    assert "Found 1 fault " in pi.said


def test_a_hats_keys_go_by_what_is_printed_on_them(pi):
    pi.build('panel = "waveshare-oled-hat"')
    pi.grounded = {16, 5}
    pi.doctor()
    assert "Stuck down: KEY3, on GPIO 16" in pi.said
    assert "Stuck down: the stick's LEFT, on GPIO 5" in pi.said


def test_a_pin_that_flickers_is_a_fault(pi):
    pin = pi.pins.pin(20)
    pi.overrides["sleep"] = lambda _: pin.drive_low() if pin.state else pin.drive_high()
    assert pi.doctor() == 1
    assert "The pin of UNDO, GPIO 20 (header pin 38), changes by itself" in pi.said


def test_a_taken_buzzer_pin_is_only_a_warning(pi):
    pi.pins.busy = {12}
    assert pi.doctor(interactive=True) == 0
    assert "GPIO 12 (header pin 32) for the buzzer" in pi.said
    assert "three rising notes" not in pi.said


def test_a_taken_dc_pin_is_a_fault(pi):
    pi.build('panel = "waveshare-oled-hat"')
    pi.pins.busy = {24}
    assert pi.doctor() == 1
    assert "GPIO 24 (header pin 18) for the display's DC line" in pi.said


def test_mock_pins_are_never_passed_off_as_real():
    assert "mock pins" in judge_library(MockFactory()).text
