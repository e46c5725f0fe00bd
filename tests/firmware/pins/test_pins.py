"""The choice of a pin library. tests/appliance drives the libraries, on a kernel that has pins."""

import errno
import sys

import pytest
from gpiozero import Device, InputDevice
from gpiozero.pins.mock import MockFactory

from firmware.pins import factory as pins
from firmware.pins.errors import PinError, claiming
from firmware.pins.factory import open_pin_factory


@pytest.fixture(autouse=True)
def chips(tmp_path, monkeypatch):
    """An empty /dev, in which a chip is a file that holds its label."""
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(pins, "_DEVICES", tmp_path)
    monkeypatch.setattr(pins, "_read_label", lambda chip: chip.read_text())
    return tmp_path


def test_a_factory_that_is_already_set_wins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    Device.pin_factory = factory = MockFactory()
    assert open_pin_factory() is factory


def test_the_environment_chooses_the_factory(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert isinstance(open_pin_factory(), MockFactory)
    assert isinstance(Device.pin_factory, MockFactory)


def test_an_unknown_factory_is_named(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpoi")
    with pytest.raises(PinError, match="GPIOZERO_PIN_FACTORY=lgpoi"):
        open_pin_factory()


@pytest.mark.parametrize("labels", [[], ["INT34C5:00"]])
def test_a_pc_is_pointed_to_the_simulator(chips, labels):
    for number, label in enumerate(labels):
        (chips / f"gpiochip{number}").write_text(label)
    with pytest.raises(PinError, match=r"\A.*companion simulate.*\Z"):
        open_pin_factory()
    assert Device.pin_factory is None


@pytest.mark.parametrize("label", ["pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1"])
@pytest.mark.parametrize("header", [0, 4, 11])
def test_the_header_is_found_by_its_label(chips, label, header):
    for number in range(14):
        (chips / f"gpiochip{number}").write_text(label if number == header else "gpio-brcmstb")
    assert pins._find_header_chip() == header


@pytest.mark.parametrize(("is_a_pi", "advice"), [(True, "adduser"), (False, "companion simulate")])
def test_a_forbidden_chip_is_a_matter_of_groups_only_on_a_pi(chips, monkeypatch, is_a_pi, advice):
    def refuse(chip):
        raise PermissionError

    (chips / "gpiochip0").touch()
    monkeypatch.setattr(pins, "_read_label", refuse)
    (chips / "model").write_text("Raspberry Pi Zero 2 W Rev 1.0\0" if is_a_pi else "Pine64\0")
    monkeypatch.setattr(pins, "_MODEL", chips / "model")
    with pytest.raises(PinError, match=advice):
        open_pin_factory()


@pytest.mark.parametrize(
    ("setting", "package"),
    [("", "python3-libgpiod"), ("gpiod", "python3-libgpiod"), ("LGPIO", "python3-libgpiod")],
)
def test_a_pi_with_no_pin_library_is_told_what_to_install(chips, monkeypatch, setting, package):
    (chips / "gpiochip0").write_text("pinctrl-bcm2835")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", setting)
    for module in ("gpiod", "lgpio"):
        monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(PinError, match=f"sudo apt install {package}"):
        open_pin_factory()
    assert Device.pin_factory is None


def test_a_pin_that_another_program_holds_is_named():
    busy = OSError(errno.EBUSY, "Busy")
    expected = r"GPIO 21 \(header pin 40\) for the ROLL key: another program"
    with pytest.raises(PinError, match=expected), claiming(21, "the ROLL key"):
        raise busy


@pytest.mark.parametrize(("gpio", "name"), [(5, r"GPIO 5 \(header pin 29\)"), (99, "GPIO 99")])
def test_any_other_failure_names_the_pin_in_one_line(gpio, name):
    factory = MockFactory()
    with (
        InputDevice(5, pin_factory=factory),
        pytest.raises(PinError, match=rf"\ACan't use {name} for a key: .+\Z"),
        claiming(gpio, "a key"),
    ):
        InputDevice(gpio, pin_factory=factory)
