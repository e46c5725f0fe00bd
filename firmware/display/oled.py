"""Keeps an SSD1306, SSD1309 or SH1106 showing a frame, sending only what changed.

luma supplies the start-up commands and the bus. Its `display()` is not used: it sends all 1,024
bytes each time, and calls `Image.getdata()`, which Pillow 14 removes.
"""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Final

import luma.oled.device

from firmware.display.frames import PAGES, Frame, changes
from firmware.display.link import Link

_OFF, _ON, _CONTRAST, _NOP = 0xAE, 0xAF, 0x81, 0xE3
_PAGE_ADDRESSING: Final = (0x20, 0x02)  # all that an SH1106 has, and the cheapest to aim
_DIM: Final = 0x01


class Light(Enum):
    BRIGHT = auto()
    DIM = auto()
    DARK = auto()


class Oled:
    """Bus errors pass through to the caller, and the next call then starts the chip afresh."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._setup, self._bright = _start_up(link.wiring.driver)
        # The SH1106 has 132 columns of memory, and the glass shows the middle 128.
        self._offset = 2 if link.wiring.driver == "sh1106" else 0
        self._frame: Frame | None = None  # None while the chip's state is unknown
        self._light = Light.DARK
        self._trust_status = False
        self._refreshed = 0  # pages done in a refresh that was interrupted

    def show(self, frame: Frame, light: Light) -> None:
        known, self._frame = self._frame, None
        # Nothing checks a dark display, so it may have lost power in the meantime.
        if known is None or (self._light is Light.DARK and light is not Light.DARK):
            self._start(frame, light)
        else:
            for page, (old, new) in enumerate(zip(known, frame, strict=True)):
                for column, run in changes(old, new):
                    self._write(page, column, run)
            if light is not self._light:
                # No ON here: it would make a chip that lost power look healthy to `check`.
                self._link.command(*self._lighting(light))
        self._frame, self._light = frame, light

    def check(self, interrupted: Callable[[], bool]) -> bool:
        """Restore a display that lost power unnoticed. False if it gave way to a new frame."""
        frame, self._frame = self._frame, None
        if frame is None:
            return True
        if not self._trust_status:
            self._refresh(frame, interrupted)
        elif not self._link.says_lit():
            self._start(frame, self._light)
        self._frame = frame
        return not self._refreshed

    def _start(self, frame: Frame, light: Light) -> None:
        self._link.open()
        # A write that failed half-way may have left the chip waiting for arguments.
        self._link.command(_NOP, _NOP, _OFF)
        was_dark = self._link.says_lit() is False
        self._link.command(*self._setup)
        for page, data in enumerate(frame):
            self._write(page, 0, data)
        self._switch_on(light)
        # The SSD1306's datasheet promises no reads on I2C, so the status has to prove itself.
        self._trust_status = was_dark and self._link.says_lit() is True
        self._refreshed = 0

    def _refresh(self, frame: Frame, interrupted: Callable[[], bool]) -> None:
        """Send everything again, which changes nothing on a healthy display."""
        if not self._refreshed:
            self._link.command(*self._setup)
        for page in range(self._refreshed, PAGES):
            self._write(page, 0, frame[page])
            self._refreshed = (page + 1) % PAGES
            if self._refreshed and interrupted():
                return
        self._switch_on(self._light)

    def _write(self, page: int, column: int, data: bytes) -> None:
        column += self._offset
        self._link.command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
        self._link.data(data)

    def _switch_on(self, light: Light) -> None:
        if light is not Light.DARK:
            self._link.command(*self._lighting(light), _ON)

    def _lighting(self, light: Light) -> tuple[int, ...]:
        if light is Light.DARK:
            return (_OFF,)
        return _CONTRAST, _DIM if light is Light.DIM else self._bright


class _Recorder:
    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *command: int) -> None:
        self.commands.append(command)

    def cleanup(self) -> None:
        pass


@cache
def _start_up(driver: str) -> tuple[tuple[int, ...], int]:
    """The set-up commands and the contrast that luma's driver sends.

    They are recorded once, because an `atexit` hook keeps every luma device alive, even one that
    failed to start. A new device for each retry would leak 324 KB.
    """
    chip = getattr(luma.oled.device, driver)
    recorder = _Recorder()
    type(driver, (chip,), {"display": lambda _self, _picture: None})(recorder)
    setup: list[int] = []
    contrast = 0xCF
    for command in recorder.commands:
        if command[0] == _CONTRAST:
            contrast = command[1]
        else:
            setup += command[1:] if command[0] in (_OFF, _ON) else command
    return (*setup, *(() if driver == "sh1106" else _PAGE_ADDRESSING)), contrast
