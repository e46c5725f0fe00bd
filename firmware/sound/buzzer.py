"""A passive buzzer, played from its own thread so that a tune never delays a press."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import closing
from threading import Condition, Thread
from typing import Any

from firmware.sound.waves import Wave, open_wave

# Pairs of hertz and seconds. 0 Hz is a rest.
Tune = tuple[tuple[int, float], ...]

_log = logging.getLogger(__name__)


class Buzzer:
    """A new tune cuts off the one before. If the pin fails, the game goes on in silence.

    `wait` stands in for real time. It is given the seconds of each note or rest, on the buzzer's
    thread, while the pin plays it. A true result ends the tune.
    """

    def __init__(
        self, gpio: int, factory: Any, wait: Callable[[float], object] | None = None
    ) -> None:
        self._wait = wait or self._wait_for_another
        self._turn = Condition()
        self._tunes: deque[Tune] = deque()  # the first is playing
        self._open = True
        self._thread = Thread(target=self._run, args=(gpio, factory), name="buzzer", daemon=True)
        self._thread.start()

    def play(self, tune: Tune) -> None:
        with self._turn:
            if self._open:
                self._tunes.append(tune)
                self._turn.notify_all()

    def wait_until_quiet(self, timeout: float) -> bool:
        """Wait until every tune has ended, or has failed."""
        with self._turn:
            return self._turn.wait_for(lambda: not self._tunes, timeout)

    def close(self) -> None:
        with self._turn:
            self._open = False
            self._turn.notify_all()
        self._thread.join(1)

    def _run(self, gpio: int, factory: Any) -> None:
        try:
            with closing(open_wave(gpio, factory)) as wave:
                while self._wait_for_a_tune():
                    self._play_first(wave)
        except Exception as error:
            _log.warning("No sound: %s", error)
        with self._turn:
            self._open = False
            self._tunes.clear()
            self._turn.notify_all()

    def _play_first(self, wave: Wave) -> None:
        for hertz, seconds in self._tunes[0]:
            wave.sound(hertz)
            if self._wait(seconds):
                break
        wave.sound(0)
        with self._turn:
            self._tunes.popleft()
            self._turn.notify_all()

    def _wait_for_a_tune(self) -> bool:
        with self._turn:
            self._turn.wait_for(lambda: self._tunes or not self._open)
            return self._open

    def _wait_for_another(self, seconds: float) -> bool:
        with self._turn:
            return self._turn.wait_for(lambda: len(self._tunes) > 1 or not self._open, seconds)
