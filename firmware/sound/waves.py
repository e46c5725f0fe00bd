"""A square wave on the buzzer's pin: from the Pi's PWM hardware, or else from the pin library."""

import logging
import os
import time
from pathlib import Path
from typing import Any, Final

from gpiozero import PWMOutputDevice
from gpiozero.pins.local import LocalPiFactory

from firmware.pins.errors import claiming
from firmware.pins.pwm_route import find_pwm_chip

_RESTING_PERIOD_NS: Final = 10_000_000
_UDEV_S: Final = 3.0  # how long udev may take to give a new channel to the gpio group
_UDEV_POLL_S: Final = 0.01

_log = logging.getLogger(__name__)


class _KernelWave:
    """Channel 0 of a chip in /sys/class/pwm. It takes no thread, and no time once it is set."""

    def __init__(self, chip: Path) -> None:
        self._channel = chip / "pwm0"
        if not self._channel.exists():
            (chip / "export").write_text("0")
            give_up = time.monotonic() + _UDEV_S
            while not self._is_writable() and time.monotonic() < give_up:
                time.sleep(_UDEV_POLL_S)
        # A new channel refuses all else until it has a period. An old one may still be sounding.
        self._set(period=_RESTING_PERIOD_NS, duty_cycle=0, enable=1)

    def sound(self, hertz: int) -> None:
        self._set(duty_cycle=0)  # The kernel refuses a period that is shorter than the duty.
        if hertz:
            period = round(1e9 / hertz)
            self._set(period=period, duty_cycle=period // 2)

    def close(self) -> None:
        self._set(duty_cycle=0, enable=0)

    def _is_writable(self) -> bool:
        names = ("period", "duty_cycle", "enable")
        return all(os.access(self._channel / name, os.W_OK) for name in names)

    def _set(self, **settings: int) -> None:
        for name, value in settings.items():
            (self._channel / name).write_text(str(value))


class _LibraryWave:
    def __init__(self, gpio: int, factory: Any) -> None:
        self._device = PWMOutputDevice(gpio, pin_factory=factory)

    def sound(self, hertz: int) -> None:
        if hertz:
            self._device.frequency = hertz
        self._device.value = 0.5 if hertz else 0

    def close(self) -> None:
        self._device.close()


# `sound` keeps a pitch until the next. At 0 Hz the pin rests low.
Wave = _KernelWave | _LibraryWave


def open_wave(gpio: int, factory: Any) -> Wave:
    """Mock and remote pins are not this machine's, so they never get its PWM."""
    if isinstance(factory, LocalPiFactory) and (chip := find_pwm_chip(gpio)):
        try:
            return _KernelWave(chip)
        except OSError as error:
            _log.warning("Can't use the kernel's PWM (%s), so the pin library plays.", error)
    with claiming(gpio, "the buzzer"):
        return _LibraryWave(gpio, factory)
