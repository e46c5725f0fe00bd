"""Stand-ins for smbus2's `SMBus` and spidev's `SpiDev`, with a `Chip` at the far end."""

import errno
import os
from collections.abc import Callable, Sequence
from typing import Any

from firmware.virtual.chip import Chip

_DATA_FOLLOWS = 0x40


class I2cBus:
    """`on_write` is called after each write that reached the chip.

    It fails as the Pi's `i2c-bcm2835` does. A missing answer is EREMOTEIO. Set `error` to EIO or
    ETIMEDOUT for a bus that is itself at fault, or `sda_grounded` for one where all is answered.
    """

    error: int | None = None
    sda_grounded = False

    def __init__(
        self, chip: Chip, address: int = 0x3C, on_write: Callable[[], None] = lambda: None
    ) -> None:
        self.chip, self.address, self._on_write = chip, address, on_write

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int]) -> None:
        self.write(address, bytes((control, *data)))

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self.write(message.addr, bytes(message))

    def write_quick(self, address: int) -> None:
        self._acknowledge(address)

    def read_byte_data(self, address: int, _register: int) -> int:
        return self.chip.status if self._acknowledge(address) else 0

    def write(self, address: int, message: bytes) -> None:
        """One transfer: a control byte, then commands or pixels."""
        if self._acknowledge(address):
            (self.chip.data if message[0] & _DATA_FOLLOWS else self.chip.command)(message[1:])
            self._on_write()

    def close(self) -> None:
        pass

    def _acknowledge(self, address: int) -> bool:
        """Raise as the kernel would, or else return whether the chip took part."""
        if self.sda_grounded:  # A low line reads as an acknowledgement.
            return False
        if self.error or address != self.address:
            number = self.error or errno.EREMOTEIO
            raise OSError(number, os.strerror(number))
        return True


class SpiBus:
    """`dc` is the mock pin that tells commands from pixels."""

    max_speed_hz = 0

    def __init__(self, chip: Chip, dc: Any, on_write: Callable[[], None] = lambda: None) -> None:
        self.chip, self._dc, self._on_write = chip, dc, on_write

    def open(self, _port: int, _chip_select: int) -> None:
        pass

    def writebytes(self, data: Sequence[int]) -> None:
        (self.chip.data if self._dc.state else self.chip.command)(data)
        self._on_write()

    def close(self) -> None:
        pass
