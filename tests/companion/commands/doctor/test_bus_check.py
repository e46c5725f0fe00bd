import shutil

import pytest


@pytest.mark.parametrize(
    ("config", "gone", "advice"),
    [
        ("", ["dev/i2c-1", "sys/bus"], "switches I2C on"),
        ("", ["dev/i2c-1"], "`sudo modprobe i2c-dev`"),
        ('panel = "waveshare-oled-hat"', ["dev/spidev0.0"], "switches SPI on"),
        ('display.bus = "i2c-3"', [], "needs a dtoverlay line"),
    ],
)
def test_a_missing_bus_is_one_fault_that_says_how_to_switch_it_on(pi, config, gone, advice):
    pi.build(config)
    for name in gone:
        (pi.root / name).rename(pi.root / f"{name}.gone")
    assert pi.doctor() == 1
    assert advice in pi.said
    assert "Found 1 fault " in pi.said


@pytest.mark.parametrize(
    ("hertz", "said"), [(100_000, "100 kHz, so the screen is slow"), (1_000_000, "1000 kHz, above")]
)
def test_another_speed_is_a_warning_with_the_line_to_add(pi, hertz, said):
    pi.set_speed(hertz)
    assert pi.doctor() == 0
    assert said in pi.said
    assert "`dtparam=i2c_arm_baudrate=400000`" in pi.said


def test_an_unknown_speed_is_not_guessed(pi):
    shutil.rmtree(pi.root / "sys")
    assert pi.doctor() == 0
    assert "doesn't tell its speed" in pi.said


def test_a_user_outside_the_group_is_told_to_join_it(pi):
    pi.overrides["may"] = lambda path, _: path.name != "i2c-1"
    assert pi.doctor() == 1
    assert "`sudo adduser $USER i2c`" in pi.said
    assert pi.bus.knocks == []


def test_the_services_rights_are_checked_even_when_root_runs_doctor(pi):
    (pi.root / "dev/gpiochip0").chmod(0o600)
    assert pi.doctor() == 1
    assert "The service may not use /dev/gpiochip0" in pi.said


def test_a_missing_bus_library_is_named(pi):
    pi.overrides["open_bus"] = lambda _: __import__("no_spidev")
    assert pi.doctor() == 1
    assert "The library no_spidev is missing" in pi.said
