"""The kernel's PWM, on a sysfs and a device tree made of plain files."""

import errno
import struct
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockPWMPin

from firmware.pins import pwm_route
from firmware.pins.pwm_route import find_pwm_chip
from firmware.sound.waves import open_wave
from firmware.virtual.box import VirtualPins


def cells(*numbers):
    return struct.pack(f">{len(numbers)}I", *numbers)


def broadcom(pins, functions):
    return {"brcm,pins": cells(*pins), "brcm,function": cells(*functions)}


class Kernel:
    """Refuses what `pwm_apply_might_sleep` refuses: no period, or a duty that is longer."""

    def __init__(self, root):
        self.root, self.forbidden = root, False
        self.channel = {"period": 0, "duty_cycle": 0, "enable": 0}

    def add_chip(self, number, group, used=True):
        handle = cells(100 + number)
        files = {f"gpio@0/group{number}/{name}": data for name, data in group.items()}
        files[f"gpio@0/group{number}/phandle"] = handle
        files[f"pwm@{number}/pinctrl-0"] = cells(7) + handle * used
        for name, data in files.items():
            path = self.root / "soc" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        chip = self.root / f"pwmchip{number}"
        (chip / "device").mkdir(parents=True)
        (chip / "device/of_node").symlink_to(self.root / f"soc/pwm@{number}")
        return chip

    def write(self, path, text):
        if self.forbidden:
            raise OSError(errno.EROFS, "Read-only file system")
        if path.name == "export":
            (path.parent / f"pwm{text}").mkdir()  # fails the second time, as the kernel does
            for name in self.channel:
                (path.parent / f"pwm{text}" / name).touch()
            return
        wanted = self.channel | {path.name: int(text)}
        if not path.exists() or not wanted["period"] or wanted["duty_cycle"] > wanted["period"]:
            raise OSError(errno.EINVAL, "Invalid argument")
        self.channel = wanted

    @property
    def hertz(self):
        period, duty, enabled = self.channel.values()
        assert duty in (0, period // 2)
        return round(1e9 / period) if duty and enabled else 0


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    kernel = Kernel(tmp_path)
    monkeypatch.setattr(pwm_route, "_CHIPS", tmp_path)
    monkeypatch.setattr(Path, "write_text", lambda path, text: kernel.write(path, text))
    return kernel


@pytest.fixture
def header(monkeypatch):
    """Pins that count as this machine's own."""
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: 0x902120)
    with LocalPiFactory() as factory:
        factory.pin_class = MockPWMPin
        yield factory


@pytest.mark.parametrize(
    ("group", "found"),
    [
        pytest.param(broadcom([12], [4]), True, id="pwm,pin=12,func=4"),
        pytest.param(broadcom([18], [2]), False, id="pwm"),
        pytest.param(broadcom([12], [2]), False, id="pwm,pin=12"),
        pytest.param(broadcom([13, 12], [4]), True, id="one function for two pins"),
        pytest.param(broadcom([12, 13], [2, 4]), False, id="a function for each pin"),
        pytest.param(broadcom([40, 41], [4]), False, id="headphones"),
        pytest.param({"pin/pins": b"gpio12\0", "pin/function": b"alt0\0"}, True, id="Pi 4"),
        pytest.param({"pins": b"gpio12\0", "function": b"pwm0\0"}, True, id="Pi 5"),
        pytest.param({"pins": b"gpio45\0", "function": b"pwm1\0"}, False, id="fan"),
    ],
)
def test_a_pwm_counts_only_if_it_comes_out_on_the_pin(kernel, group, found):
    kernel.add_chip(0, broadcom([12], [4]), used=False)
    chip = kernel.add_chip(2, group)
    assert find_pwm_chip(12) == (chip if found else None)
    assert find_pwm_chip(18) is None


def test_the_kernel_plays_each_pitch_and_the_pin_is_never_claimed(kernel, header):
    kernel.add_chip(0, broadcom([12], [4]))
    with closing(open_wave(12, header)) as wave:
        for hertz in (330, 3100, 0, 440):
            wave.sound(hertz)
            assert kernel.hertz == hertz
    assert (kernel.hertz, kernel.channel["enable"], header.pins) == (0, 0, {})


def test_a_note_that_a_killed_daemon_left_sounding_ends_at_the_next_start(kernel, header):
    kernel.add_chip(0, broadcom([12], [4]))
    open_wave(12, header).sound(330)
    open_wave(12, header)
    assert kernel.hertz == 0


@pytest.mark.parametrize("why", ["no PWM", "forbidden", "mock pins"])
def test_otherwise_the_pin_library_plays(kernel, header, caplog, why):
    if why != "no PWM":
        kernel.add_chip(0, broadcom([12], [4]))
    kernel.forbidden = why == "forbidden"
    factory = VirtualPins() if why == "mock pins" else header
    with closing(open_wave(12, factory)) as wave:
        wave.sound(440)
        assert (factory.pin(12).frequency, factory.pin(12).state) == (440, 0.5)
    assert kernel.channel["enable"] == 0
    assert ("Read-only" in caplog.text) == kernel.forbidden
