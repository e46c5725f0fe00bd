from gpiozero.pins.mock import MockFactory

from companion.commands.doctor.pin_check import judge_library


def test_a_stuck_key_is_named_with_its_header_pin(pi):
    pi.pins.grounded = {13}
    assert pi.doctor() == 1
    assert "Stuck down: key 3, on GPIO 13 (header pin 33)." in pi.said
    assert "Found 1 fault " in pi.said


def test_a_hats_keys_go_by_what_is_printed_on_them(pi):
    pi.build('panel = "waveshare-oled-hat"')
    pi.pins.grounded = {16, 5}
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


def test_several_keys_that_rest_low_are_one_fault(pi):
    pi.pins.grounded = {5, 6, 13}
    assert pi.doctor(interactive=True) == 1
    assert "seem wired the wrong way: key 1, key 2, key 3." in pi.said
    assert "5 of 8 were tried, and work" in pi.said
    assert "Found 1 fault " in pi.said


def test_a_panel_of_touch_keys_is_named_and_works(pi):
    pi.pins.grounded = set(pi.panel.pins.values())
    assert pi.doctor(interactive=True) == 0, pi.output
    assert "takes them for touch keys" in pi.said
    assert "8 of 8 were tried, and work" in pi.said


def test_a_pin_of_the_kernels_pwm_is_never_claimed(pi):
    pi.overrides["find_pwm_chip"] = lambda _: pi.root / "sys/class/pwm/pwmchip0"
    assert pi.doctor() == 0
    assert "GPIO 12 (header pin 32) is on the kernel's PWM" in pi.said
    assert 12 not in pi.pins.claimed
