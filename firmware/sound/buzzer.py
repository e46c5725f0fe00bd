"""A passive buzzer, played from its own thread so that a tune never delays a press."""

import logging
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from gpiozero import PWMOutputDevice

from firmware.pins.errors import claiming

# Pairs of hertz and seconds. 0 Hz is a rest.
Tune = tuple[tuple[int, float], ...]

_log = logging.getLogger(__name__)


class Buzzer:
    """A new tune cuts off the one before. If the pin fails, the game goes on in silence."""

    def __init__(self, gpio: int, factory: Any) -> None:
        self._tunes: SimpleQueue[Tune | None] = SimpleQueue()
        self._thread = Thread(target=self._run, args=(gpio, factory), name="buzzer", daemon=True)
        self._thread.start()

    def play(self, tune: Tune) -> None:
        if self._thread.is_alive():
            self._tunes.put(tune)

    def close(self) -> None:
        self._tunes.put(None)
        self._thread.join(1)

    def _run(self, gpio: int, factory: Any) -> None:
        try:
            with claiming(gpio, "the buzzer"):
                device = PWMOutputDevice(gpio, pin_factory=factory)
            with device:
                tune: Tune | None = ()
                while tune is not None:
                    tune = self._play(device, tune)
        except Exception as error:
            _log.warning("No sound: %s", error)

    def _play(self, device: PWMOutputDevice, tune: Tune) -> Tune | None:
        """Play until the next tune comes, and return that one."""
        for hertz, seconds in tune:
            if hertz:
                device.frequency = hertz
            device.value = 0.5 if hertz else 0
            try:
                return self._tunes.get(timeout=seconds)
            except Empty:
                continue
        device.value = 0
        return self._tunes.get()
