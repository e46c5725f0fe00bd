"""Find out from the device tree whether the kernel has wired its PWM to GPIO 12.

A PWM chip in sysfs doesn't say where its output goes: `dtoverlay=pwm` sends it to GPIO 18, and
some boards send it to the headphone socket or a fan.
"""

import struct
from pathlib import Path
from typing import Final

_CHIPS = Path("/sys/class/pwm")
_GPIO: Final = 12  # On every Pi, its function ALT0 is channel 0 of the first PWM.
_ALT0: Final = 4  # as brcm,function writes it
_ALT0_NAMES: Final = (b"alt0", b"pwm0")


def find_pwm_chip(gpio: int) -> Path | None:
    """The chip whose channel 0 comes out on this pin.

    Don't claim such a pin as a GPIO: that takes it from the PWM until the next boot.
    """
    chips = sorted(_CHIPS.glob("pwmchip*")) if gpio == _GPIO else []
    return next(filter(_is_routed, chips), None)


def _is_routed(chip: Path) -> bool:
    node = (chip / "device/of_node").resolve()
    in_use = _cells(node / "pinctrl-0")
    # The pin controller is the PWM's sibling. A group's settings may lie one level down.
    return any(
        _selects_pwm(settings)
        for handle in node.parent.glob("gpio@*/*/phandle")
        if _cells(handle)[0] in in_use
        for settings in (handle.parent, *filter(Path.is_dir, handle.parent.iterdir()))
    )


def _selects_pwm(settings: Path) -> bool:
    """There are two bindings: Broadcom's numbers, and the generic names."""
    pins, functions = _cells(settings / "brcm,pins"), _cells(settings / "brcm,function")
    if len(functions) == 1:
        functions *= len(pins)
    return (_GPIO, _ALT0) in zip(pins, functions, strict=False) or (
        f"gpio{_GPIO}".encode() in _read(settings / "pins").split(b"\0")
        and _read(settings / "function").rstrip(b"\0") in _ALT0_NAMES
    )


def _cells(path: Path) -> list[int]:
    return [cell for (cell,) in struct.iter_unpack(">I", _read(path))]


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
