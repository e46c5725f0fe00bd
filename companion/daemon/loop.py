"""The one loop that owns the game: keys, then controller, then journal, then screen."""

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from math import inf
from queue import Empty, SimpleQueue
from random import Random
from typing import Any, Protocol, Self

from companion.config import Config
from companion.controller import routing
from companion.controller.state import Kit, Table
from companion.daemon.jobs import Errands
from companion.daemon.sounds import TUNES
from companion.daemon.systemd import Watchdog
from companion.game.record import Record
from companion.screens.drawing import draw
from companion.screens.faces import FRAME_S
from companion.storage.journal import Journal
from firmware.die import entropy
from firmware.display.link import Link
from firmware.display.oled import Light
from firmware.display.sender import Display
from firmware.keys.gestures import Gesture, Motion
from firmware.keys.keypad import Keys
from firmware.sound.buzzer import Buzzer

_log = logging.getLogger(__name__)


class Audience(Protocol):
    """Whoever follows the game from outside the box."""

    def publish(self, table: Table) -> None:
        """Called on the loop after each saved change, so it must return at once."""

    def address(self) -> str | None:
        """The URL for phones, if there is one now. Called off the loop."""


class Daemon:
    """`factory` is a gpiozero pin factory, and `bus` stands in for the display's real bus."""

    def __init__(
        self,
        config: Config,
        journal: Journal,
        factory: Any,
        *,
        bus: Any = None,
        audience: Audience | None = None,
        clock: Callable[[], float] = time.monotonic,
        chance: Random | None = None,
    ) -> None:
        self._config, self._journal, self._audience = config, journal, audience
        self._clock, self._chance = clock, chance or entropy()
        self._wakes: SimpleQueue[None] = SimpleQueue()
        self._stopping = False
        self._pressed_at = self._mode_since = clock()
        self._waking = False  # the key that is down only woke the screen
        self._repairs = 0
        self._finished: list[Record] = []
        self._shown: tuple[Table, Light] | None = None

        panel = config.panel
        kit = Kit(panel, config.language, has_page=config.web.enabled and audience is not None)
        self.table = replace(
            routing.start(kit, journal.resumed), warnings=("config_fault",) if config.faults else ()
        )
        find_address = audience.address if audience else lambda: None
        self.errands = Errands(journal.state_dir, find_address, self._wake)
        with ExitStack() as stack:
            self._keys = stack.enter_context(closing(Keys(panel.pins, factory, self._wake, clock)))
            self.display = stack.enter_context(closing(Display(Link(panel.display, factory, bus))))
            self._buzzer = None
            if panel.buzzer is not None:
                self._buzzer = stack.enter_context(closing(Buzzer(panel.buzzer, factory)))
            self._devices = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._devices.close()

    def run(self, watchdog: Watchdog | None = None) -> None:
        """Serve until `stop`. The loop sleeps whenever nothing is due."""
        watchdog = watchdog or Watchdog({})
        feed_at = self._clock() + (watchdog.interval or inf)
        due = self.step()
        watchdog.ready()
        while not self._stopping:
            timeout = min(due, feed_at) - self._clock()
            with suppress(Empty):
                self._wakes.get(timeout=None if timeout == inf else max(0, timeout))
            due = self.step()
            if self._clock() >= feed_at:
                watchdog.feed()
                feed_at = self._clock() + (watchdog.interval or inf)
        watchdog.stopping()

    def stop(self) -> None:
        """Safe to call from a signal handler or another thread."""
        self._stopping = True
        self._wake()

    def step(self) -> float:
        """Do all that is due, and return the time at which more will be."""
        while not self._wakes.empty():  # this step answers them all
            self._wakes.get()
        before = self.table
        for result in self.errands.collect():
            self._apply(routing.answer, result)
        for gesture in self._keys.read():
            if not self._only_wakes(gesture):
                self._apply(routing.react, gesture, self._chance)
        if self.table.mode is before.mode and self._clock() >= self._mode_ends:
            self._apply(routing.time_up, self._chance)
        if self.table.record is not before.record:
            self._journal.save(*self._finished, self.table.record)
            self._finished.clear()
        if self.table.mode is not before.mode:
            self._mode_since = self._clock()
        self._heed_journal()
        self._present()
        self.errands.want(self.table.mode.request(self.table))
        return self._next_due()

    def _wake(self) -> None:
        self._wakes.put(None)

    def _only_wakes(self, gesture: Gesture) -> bool:
        if gesture.motion is Motion.PRESS:
            self._waking = self._shown is not None and self._shown[1] is Light.DARK
            self._pressed_at = self._clock()
        return self._waking

    def _apply(self, change: Callable[..., Table], *arguments: Any) -> None:
        before = self.table
        try:
            after = change(before, *arguments)
        except Exception:
            _log.exception("A step failed, and the game stays as it was")
            after = routing.start(before.kit, before.record)
        if after.record.number != before.record.number:
            self._finished.append(before.record)
        # The cue is kept until it has been played, in case a release follows in the same batch.
        self.table = after if after.cue or not before.cue else replace(after, cue=before.cue)

    def _heed_journal(self) -> None:
        if self._journal.repairs != self._repairs:
            self._repairs = self._journal.repairs
            self.table = replace(self.table, warnings=("save_damaged", *self.table.warnings))
        if self._journal.saving != self.table.saving:
            self.table = replace(self.table, saving=self._journal.saving)

    def _present(self) -> None:
        cue, now = self.table.cue, self._clock()
        table = self.table = replace(self.table, cue=None) if cue else self.table
        light = self._light(now)
        changed = self._shown is None or table != self._shown[0]
        if changed or table.mode.animated or self._shown != (table, light):
            self._shown = table, light
            try:
                self.display.show(draw(table, now - self._mode_since).image, light)
            except Exception:
                _log.exception("The screen could not be drawn")
        if cue and self._buzzer and table.record.settings.sound:
            self._buzzer.play(TUNES[cue])
        if changed and self._audience:
            self._audience.publish(table)

    def _light(self, now: float) -> Light:
        if now >= self._pressed_at + self._config.sleep_after:
            return Light.DARK
        return Light.DIM if now >= self._pressed_at + self._config.dim_after else Light.BRIGHT

    @property
    def _mode_ends(self) -> float:
        return self._mode_since + self.table.mode.lasts

    def _next_due(self) -> float:
        now, config = self._clock(), self._config
        times = [self._keys.deadline, self._mode_ends]
        if self.table.mode.animated:
            times.append(now + FRAME_S - (now - self._mode_since) % FRAME_S)
        light = self._shown[1] if self._shown else Light.BRIGHT
        if light is Light.BRIGHT:
            times.append(self._pressed_at + config.dim_after)
        if light is not Light.DARK:
            times.append(self._pressed_at + config.sleep_after)
        return min(times)
