"""The wires to the display: luma's I2C or SPI interface, and the reset line."""

import os
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Final

from gpiozero import OutputDevice
from luma.core.interface import serial

from firmware.panels import DisplayWiring
from firmware.pins.errors import claiming

_SPI_HZ: Final = 4_000_000  # the SH1106's limit; luma's default is twice that
_RESET_S: Final = 0.001  # the chips ask for 3 to 10 µs
# The chips ask for as little after it, but a module may hold RES low with a capacitor of its own.
_AFTER_RESET_S: Final = 0.1  # as u8g2 and Waveshare wait
_STATUS_DARK: Final = 0x40


class Link:
    """Claims its pins once. The bus can be opened and closed any number of times.

    `bus` stands in for the kernel's device: an SMBus for I2C, or a SpiDev. `sleep` times the
    reset pulse.
    """

    def __init__(
        self,
        wiring: DisplayWiring,
        factory: Any,
        bus: Any = None,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self.wiring = wiring
        # The card shows a picture before Python starts, which a reset would blank.
        self.lit_already = bool(os.environ.get("COMPANION_DISPLAY_LIT"))
        self._bus, self._sleep = bus, sleep
        self._serial: Any = None
        self._reader: Any = None
        with ExitStack() as pins:
            self._dc = _output(pins, wiring.dc if wiring.bus == "spi" else None, "DC", factory)
            self._reset = _output(pins, wiring.reset, "reset", factory)
            self._pins = pins.pop_all()

    def open(self) -> None:
        self.close()
        lit, self.lit_already = self.lit_already, False
        # luma's `i2c` gives no pulse, and an SSD1309 won't start without one.
        if self._reset and not lit:
            for level, seconds in ((0, _RESET_S), (1, _AFTER_RESET_S)):
                self._reset.value = level
                self._sleep(seconds)
        wiring = self.wiring
        if wiring.bus == "spi":
            self._serial = serial.spi(
                spi=self._bus,
                gpio=_DcPin(self._dc),
                port=wiring.port,
                device=wiring.chip_select,
                bus_speed_hz=_SPI_HZ,
                gpio_DC=wiring.dc,
                gpio_RST=None,
            )
        else:
            self._serial = serial.i2c(bus=self._bus, port=wiring.port, address=wiring.address)

    def command(self, *command: int) -> None:
        self._serial.command(*command)

    def data(self, data: bytes) -> None:
        self._serial.data(list(data))

    def says_lit(self) -> bool | None:
        """Whether the chip's status byte says that it is on. None if it can't be read."""
        if self.wiring.bus == "spi":
            return None
        try:
            if self._reader is None:
                import smbus2

                self._reader = self._bus or smbus2.SMBus(self.wiring.port)
            return not self._reader.read_byte_data(self.wiring.address, 0) & _STATUS_DARK
        except Exception:  # reading is a shortcut, and the caller has a way without it
            return None

    def close(self) -> None:
        with suppress(OSError):
            if self._serial:
                self._serial.cleanup()
        with suppress(OSError):
            if self._reader not in (None, self._bus):
                self._reader.close()
        self._serial = self._reader = None

    def release(self) -> None:
        """Close the bus and give the pins back."""
        self.close()
        self._pins.close()


def _output(pins: ExitStack, gpio: int | None, name: str, factory: Any) -> OutputDevice | None:
    if gpio is None:
        return None
    with claiming(gpio, f"the display's {name} line"):
        return pins.enter_context(OutputDevice(gpio, initial_value=True, pin_factory=factory))


class _DcPin:
    """As much of RPi.GPIO as luma's `spi` uses. The real one fails on a Pi 5."""

    LOW, HIGH, OUT = 0, 1, None

    def __init__(self, device: OutputDevice) -> None:
        self._device = device

    def setup(self, _gpio: int, _direction: None) -> None:
        pass

    def output(self, _gpio: int, level: int) -> None:
        self._device.value = level
