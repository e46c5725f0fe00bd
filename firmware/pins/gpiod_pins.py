"""A gpiozero pin factory over gpiod. It sleeps until the kernel has an edge, where lgpio polls."""

import logging
import os
import select
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from gpiozero.pins.local import LocalPiFactory, LocalPiPin

from firmware.pins.gpiod_lines import LevelChange, Line, LineSettings, claim_line
from firmware.pins.tone import Tone

_log = logging.getLogger(__name__)

_Report = Callable[[float, int], None]


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, chip: int) -> None:
        super().__init__()
        self.chip = chip
        self.pin_class = _GpiodPin
        self.watcher = _EdgeWatcher()

    def close(self) -> None:
        super().close()
        self.watcher.close()


class _EdgeWatcher:
    """One thread that reports the edges of every watched line."""

    def __init__(self) -> None:
        self._watched: dict[int, tuple[Line, _Report]] = {}
        self._lock = threading.Lock()
        self._poll = select.epoll()
        self._closing = os.eventfd(0)
        self._poll.register(self._closing, select.EPOLLIN)
        self._thread = threading.Thread(target=self._run, name="edges", daemon=True)
        self._thread.start()

    def watch(self, line: Line, report: _Report) -> None:
        os.set_blocking(line.fileno(), False)
        with self._lock:
            self._watched[line.fileno()] = (line, report)
            self._poll.register(line.fileno(), select.EPOLLIN)

    def forget(self, line: Line) -> None:
        with self._lock:
            self._poll.unregister(line.fileno())
            del self._watched[line.fileno()]

    def close(self) -> None:
        if not self._poll.closed:
            os.eventfd_write(self._closing, 1)
            self._thread.join()
            self._poll.close()
            os.close(self._closing)

    def _run(self) -> None:
        while self._closing not in (ready := dict(self._poll.poll())):
            for edge, report in self._read(list(ready)):
                try:
                    report(edge.time, edge.level)
                except Exception:
                    _log.exception("A pin's callback failed")

    def _read(self, ready: list[int]) -> list[tuple[LevelChange, _Report]]:
        edges: list[tuple[LevelChange, _Report]] = []
        with self._lock:
            # Since the poll, a line may have been forgotten and its descriptor used again.
            for descriptor in self._watched.keys() & ready:
                line, report = self._watched[descriptor]
                with suppress(BlockingIOError):
                    edges += [(edge, report) for edge in line.read_edges()]
        return sorted(edges, key=lambda item: item[0].time)


class _GpiodPin(LocalPiPin):  # type: ignore[misc]
    """Only what the box's keys, display lines and buzzer ask of a pin.

    gpiod 1.6 can't add edges to a line that it holds, so each change claims the line anew.
    """

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._gpio = int(info.name.removeprefix("GPIO"))
        self._settings = LineSettings()
        self._line: Line | None = None
        self._tone: Tone | None = None

    def close(self) -> None:
        self._release()
        self.when_changed = None
        self._settings = LineSettings()

    def _claim(self, settings: LineSettings) -> Line:
        self._release()
        self._line = claim_line(self.factory.chip, self._gpio, settings)
        self._settings = settings
        if settings.edges != "none":
            self.factory.watcher.watch(self._line, self._report)
        return self._line

    def _release(self) -> None:
        line, tone = self._line, self._tone
        self._line = self._tone = None
        if tone:
            tone.close()
        if line:
            if self._settings.edges != "none":
                self.factory.watcher.forget(line)
            line.release()

    def _report(self, ticks: float, level: int) -> None:
        if callback := self.when_changed:
            callback(ticks, level)

    def output_with_state(self, state: float) -> None:
        # In one step, so that a display's reset line never dips.
        self._claim(LineSettings("output", level=bool(state)))

    def _get_function(self) -> str:
        return self._settings.function

    def _set_function(self, value: str) -> None:
        self._claim(LineSettings(value))

    def _get_state(self) -> float:
        if self._tone:
            return self._tone.duty
        return (self._line or self._claim(self._settings)).read()

    def _set_state(self, value: float) -> None:
        if self._tone:
            self._tone.play(self._tone.frequency, value)
        else:
            (self._line or self._claim(self._settings)).write(bool(value))

    def _get_pull(self) -> str:
        return self._settings.pull

    def _set_pull(self, value: str) -> None:
        self._claim(self._settings._replace(pull=value))

    def _get_frequency(self) -> float | None:
        return self._tone.frequency if self._tone else None

    def _set_frequency(self, value: float | None) -> None:
        if self._tone and value:
            self._tone.play(value, self._tone.duty)
        elif self._tone:
            self._claim(LineSettings("output"))
        elif value:
            self._release()
            self._tone = Tone(self.factory.chip, self._gpio, value)

    def _set_edges(self, value: str) -> None:
        if value != "both":
            super()._set_edges(value)  # It refuses.

    def _enable_event_detect(self) -> None:
        self._claim(self._settings._replace(edges="both"))

    def _disable_event_detect(self) -> None:
        if self._line:
            self._claim(self._settings._replace(edges="none"))
