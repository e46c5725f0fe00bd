"""What runs inside each measured process: mock pins, a timed I2C bus, and a finger.

It imports nothing that gpiozero and luma don't, so it adds the same little to both builds.
"""

import ctypes
import os
import pickle
import sys
import threading
import time
from collections.abc import Sequence
from typing import Any

import smbus2
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

Write = tuple[float, bytes]  # when the transfer began, and its bytes after the address

faces: list[Any] = []  # what the die is to roll next
_writes: list[Write] = []
_yield = ctypes.CDLL(None).sched_yield  # a ctypes call lets go of the GIL, as the real ioctl does


class TimedBus:
    """Takes 9 bits a byte, the address included."""

    def __init__(self, hertz: int, readable: bool) -> None:
        self._byte_s, self._readable = 9 / hertz, readable
        self._status = 0x40
        self.busy = False
        self.idle_since = 0.0

    def write_i2c_block_data(self, _address: int, control: int, data: Sequence[int]) -> None:
        if data[-1] in (0xAE, 0xAF):
            self._status = 0x40 if data[-1] == 0xAE else 0
        self._transfer(bytes((control, *data)))

    def i2c_rdwr(self, message: Any) -> None:
        self._transfer(bytes(message))

    def read_byte_data(self, _address: int, _register: int) -> int:
        if not self._readable:
            raise OSError("this display can't be read")
        self._transfer(b"\x80\0\0")  # as long as a read, and skipped when the trace is decoded
        return self._status

    def close(self) -> None:
        pass

    def _transfer(self, message: bytes) -> None:
        self.busy, start = True, time.monotonic()
        end = start + (1 + len(message)) * self._byte_s
        if end - start > 0.001:
            time.sleep(end - start - 0.0005)
        while time.monotonic() < end:
            _yield()
        _writes.append((start, message))
        self.idle_since, self.busy = end, False


class FirstPictureBus(TimedBus):
    """Takes no time. Once a picture is lit, it prints its count of bytes and ends the process."""

    _drawn, _sent = False, 0

    def _transfer(self, message: bytes) -> None:
        self._drawn |= message[0] == 0x40 and bool(message[1:].strip(b"\0"))
        self._sent += 1 + len(message)
        if self._drawn and not self._status:
            print(self._sent, flush=True)
            os._exit(0)


def install() -> None:
    if "BENCH_HZ" in os.environ:
        bus = TimedBus(int(os.environ["BENCH_HZ"]), os.environ["BENCH_READABLE"] == "1")
        threading.Thread(target=_obey, args=(bus,), daemon=True).start()
    else:
        bus = FirstPictureBus(1, readable=True)
    vars(smbus2)["SMBus"] = lambda _port: bus
    Device.pin_factory = MockFactory(pin_class=MockPWMPin)


def _obey(bus: TimedBus) -> None:
    """Press a pin, wait for the bus to fall quiet, and report. Callbacks run on this thread."""
    orders = os.fdopen(0, "rb")
    while orders.peek(1):
        gpio, face, quiet = pickle.load(orders)
        faces.extend([face] if face else [])
        pressed = time.monotonic()
        if gpio:
            pin = Device.pin_factory.pin(gpio)
            pressed = time.monotonic()
            pin.drive_low()
            time.sleep(max(0, pressed + 0.03 - time.monotonic()))
            pin.drive_high()
            time.sleep(0.07)
            while bus.idle_since < pressed and time.monotonic() < pressed + 2:
                time.sleep(0.01)  # every press of the script changes the screen
        while bus.busy or time.monotonic() < bus.idle_since + quiet:
            time.sleep(0.01)
        pickle.dump((pressed, [_writes.pop(0) for _ in range(len(_writes))]), sys.stdout.buffer)
        sys.stdout.flush()
    os._exit(0)
