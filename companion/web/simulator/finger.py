"""Presses the virtual box's keys for a browser, whose events keep no time that a switch could."""

import asyncio
from time import monotonic
from typing import Final

from firmware.keys.contact import ECHO_S, NOISE_S
from firmware.keys.gestures import TILT_S
from firmware.panels import Key
from firmware.virtual.box import VirtualBox

_DOWN_S: Final = TILT_S  # the longest that any key must be down to count
_UP_S: Final = ECHO_S + NOISE_S


class Finger:
    """One key is down at a time, so that a typist's overlapping keys never count as a chord."""

    def __init__(self, box: VirtualBox) -> None:
        self._box = box
        self._on: Key | None = None
        self._free_at = 0.0
        self._turn = asyncio.Lock()

    async def set(self, key: Key, down: bool) -> None:
        async with self._turn:
            if self._on and (down or key is self._on):
                await self._pause()
                self.lift()
            if down:
                await self._pause()
                self._box.set_key(key, True)
                self._on, self._free_at = key, monotonic() + _DOWN_S

    def lift(self) -> None:
        if self._on:
            self._box.set_key(self._on, False)
            self._on, self._free_at = None, monotonic() + _UP_S

    async def _pause(self) -> None:
        await asyncio.sleep(self._free_at - monotonic())
