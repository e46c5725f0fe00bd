"""The one loop that owns the game: keys, then controller, then journal, then every output."""

import logging
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from math import inf
from queue import Empty, SimpleQueue
from random import Random, SystemRandom
from typing import Any, Self

from companion.config import Config
from companion.controller import routing
from companion.controller.build_view import build_view
from companion.controller.intents import Enter, Intent
from companion.controller.state import Equipment, Keyset, State
from companion.controller.view import Declined, View
from companion.daemon import sounds
from companion.daemon.faults import config_faults, key_faults
from companion.daemon.jobs import Jobs, Page
from companion.daemon.name_file import read_names, write_names
from companion.daemon.systemd import Watchdog
from companion.game.public import Status, status
from companion.game.record import Record
from companion.languages import Phrase, say
from companion.screens.drawing import draw
from companion.screens.faces import FRAME_S
from companion.storage.journal import Journal
from firmware.display.link import Link
from firmware.display.oled import Light
from firmware.display.sender import Display
from firmware.keys.gestures import Gesture, Motion
from firmware.keys.keypad import Keys
from firmware.keys.pad import Pad, Presence
from firmware.panels import Key
from firmware.sound.buzzer import Buzzer

# Called on the loop with each new view, once that is saved and on its way to the display.
Listener = Callable[[View], None]
Reply = Callable[[Status | Declined], None]

_log = logging.getLogger(__name__)


def _new_id() -> str:
    """Never from the die's chance, which two boxes in a test may share."""
    return os.urandom(12).hex()


class Daemon:
    """`factory` is a gpiozero pin factory, and `pins` are the keys' if they aren't the panel's.

    `bus`, `clock`, `sleep` and `note` stand in for the display's bus and for real time: `sleep` on
    the display's thread, and `note` on the buzzer's.
    """

    view: View

    def __init__(
        self,
        config: Config,
        journal: Journal,
        factory: Any,
        *,
        listeners: Iterable[Listener] = (),
        page: Page | None = None,
        warnings: Iterable[Phrase] = (),
        asks_language: bool = False,
        is_simulated: bool = False,
        chance: Random | None = None,
        bus: Any = None,
        pins: Mapping[Key, int] | None = None,
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
        note: Callable[[float], object] | None = None,
    ) -> None:
        self._config, self._journal, self._listeners = config, journal, [self._sound, *listeners]
        self._clock = clock
        self._wakes: SimpleQueue[None] = SimpleQueue()
        self._sent: deque[Intent] = deque()
        self._entries: deque[tuple[Enter, Reply]] = deque()
        self._stopping = False
        self._pressed_at = self._mode_since = clock()
        self._waking: dict[Keyset, bool] = {}  # whether the key that is down only woke the screen
        self._repairs = 0
        self._changed: dict[int, Record] = {}
        self._shown: State | None = None
        self._light = Light.BRIGHT

        panel = config.panel
        chance = chance or SystemRandom()  # It keeps no state that a restart could repeat.
        equipment = Equipment.of(
            panel, is_simulated, bool(page), config.language, asks_language, chance, _new_id
        )
        self._names = read_names(journal.state_dir)
        self.state = routing.start(equipment, panel, *journal.found, self._names)
        if self.state.record is not journal.found.current:
            self._changed[self.state.record.number] = self.state.record
        newer = [say("save_is_newer")] if journal.beside_newer else []
        self.state = replace(self.state, faults=(*warnings, *newer, *config_faults(config)))
        self.jobs = Jobs(journal.state_dir, page, self._wake)
        self.pad = Pad(self._wake, clock)
        with ExitStack() as stack:
            link = Link(panel.display, factory, bus, sleep)
            self.display = stack.enter_context(closing(Display(link)))
            keys = Keys(pins or panel.pins, factory, self._wake, clock, panel.knob)
            self._keys = stack.enter_context(closing(keys))
            self.buzzer = None
            if panel.buzzer is not None:
                self.buzzer = stack.enter_context(closing(Buzzer(panel.buzzer, factory, note)))
            self._devices = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._devices.close()

    @property
    def secret(self) -> int | str | None:
        """What the screen alone is showing. It is for whatever stands in for the screen."""
        return self._shown.prompt.secret if self._shown else None

    def hold_ms(self, key: Key) -> int | None:
        """How long a key must be down to do more than its press. Safe from any thread."""
        state = self.state
        return state.inputs["panel"].hold_ms(key, state.prompt.question)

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

    def reload(self, notices: tuple[Phrase, ...]) -> None:
        """Play on from the journal, which was changed before play. Keys meanwhile don't count."""
        list(self._keys.read())
        self._waking["panel"], self._pressed_at = True, self._clock()
        record, other_game, last_game = self._journal.found
        state = replace(self.state, record=record, other_game=other_game, last_game=last_game)
        self.state = routing.recover(replace(state, faults=(*notices, *state.faults)))

    def send(self, intent: Intent) -> None:
        """Act as if a key had meant `intent`. Safe to call from another thread."""
        self._sent.append(intent)
        self._wake()

    def enter(self, entry: Enter, reply: Reply) -> None:
        """Take a whole step. Safe from any thread. The loop calls `reply` once it is saved."""
        self._entries.append((entry, reply))
        self._wake()

    def stop(self) -> None:
        """Safe to call from a signal handler or another thread."""
        self._stopping = True
        self._wake()

    def step(self) -> float:
        """Do all that is due, and return the time at which more will be.

        The order is the daemon's contract. Keys go before timers, so a press answers the screen
        that was showing. The save goes before the screen, the listeners and the replies, so
        nothing is told that a power cut could take back. Whatever can wait comes last.
        """
        while not self._wakes.empty():  # this step answers them all
            self._wakes.get()
        mode_changes = self.state.mode_changes
        for gesture in self._keys.read():
            self._react(gesture, "panel")
        for news in self.pad.read():
            if isinstance(news, Presence):
                self._apply(routing.plug, news.present)
            else:
                self._react(news, "pad")
        while self._sent:
            self._pressed_at = self._clock()
            self._apply(routing.act, self._sent.popleft(), self._pressed_at)
        replies = [self._enter(*self._entries.popleft()) for _ in range(len(self._entries))]
        if (job := self.state.prompt.job) and not self.state.is_paused:
            for result in self.jobs.collect(job[0], self._clock()):
                self._apply(routing.answer, result)
        if self.state.mode_changes == mode_changes and self._clock() >= self._mode_ends:
            self._apply(routing.time_up)
        if self.state.names is not self._names:  # first, so that no Reset is saved and leaves them
            self._names = self.state.names
            write_names(self._journal.state_dir, self._names)
        if self._changed:
            self._journal.save(*self._changed.values())
            self._changed.clear()
        if self.state.mode_changes != mode_changes:
            self._mode_since = self._clock()
        self._heed_faults()
        self._present()
        self.state = self._shown = routing.sounded(self.state)
        for reply, result in replies:
            is_lost = not (self._journal.saving or isinstance(result, Declined))
            reply(Declined("not_saved") if is_lost else result)
        self._journal.settle()
        job = self.state.prompt.job
        self.jobs.want(job[0] if job else None, self._clock())
        return self._next_due()

    def _wake(self) -> None:
        self._wakes.put(None)

    def _enter(self, entry: Enter, reply: Reply) -> tuple[Reply, Status | Declined]:
        try:
            after = routing.enter(self.state, entry, self._clock())
        except Exception:
            _log.exception("A phone's step failed, and the game stays as it was")
            after = Declined("busy")
        if isinstance(after, Declined):
            return reply, after
        if after is not self.state:
            self._apply(lambda _: after)
            self._pressed_at = self._clock()
        return reply, status(after.record)

    def _react(self, gesture: Gesture, source: Keyset) -> None:
        if gesture.motion is Motion.PRESS:
            self._waking[source], self._pressed_at = self._light is Light.DARK, self._clock()
        if not self._waking[source]:
            self._apply(routing.react, gesture, source)

    def _apply(self, change: Callable[..., State], *arguments: Any) -> None:
        before = self.state
        try:
            self.state = change(before, *arguments)
        except Exception:
            _log.exception("A step failed, and the game stays as it was")
            self.state = routing.recover(before)
        for record in filter(None, (self.state.other_game, self.state.record)):
            if record is not before.record and record is not before.other_game:
                self._changed[record.number] = record

    def _heed_faults(self) -> None:
        journal = self._journal
        faults = () if journal.repairs == self._repairs else (say("save_damaged"),)
        self._repairs = journal.repairs
        troubles = key_faults(self._keys.faults, self._config.panel)
        if not journal.saving:
            troubles += (say("card_full" if journal.is_full else "not_saved"),)
        if faults or troubles != self.state.troubles:
            self._apply(routing.report, faults, troubles)

    def _present(self) -> None:
        state, now = self.state, self._clock()
        changed, light = state != self._shown, self._light_at(now)
        if changed:
            self.view, self._shown = build_view(state), state
        if changed or state.prompt.question.animated or light is not self._light:
            self._light = light
            try:
                self.display.show(draw(self.view, self.secret, now - self._mode_since).image, light)
            except Exception:
                _log.exception("The screen could not be drawn")
        for listener in self._listeners if changed else ():
            try:
                listener(self.view)
            except Exception:
                _log.exception("An output failed, and the game goes on")

    def _sound(self, view: View) -> None:
        if self.buzzer and (tune := sounds.tune(view)):
            self.buzzer.play(tune)

    def _light_at(self, now: float) -> Light:
        if now >= self._pressed_at + self._config.sleep_after:
            return Light.DARK
        return Light.DIM if now >= self._pressed_at + self._config.dim_after else Light.BRIGHT

    @property
    def _mode_ends(self) -> float:
        timer = self.state.prompt.timer
        return self._mode_since + timer[0] if timer and not self.state.is_paused else inf

    def _next_due(self) -> float:
        now, config = self._clock(), self._config
        times = [self._keys.deadline, self.pad.deadline, self._mode_ends]
        times += [] if self.state.is_paused else [self.jobs.deadline]
        if self.state.prompt.question.animated:
            times.append(now + FRAME_S - (now - self._mode_since) % FRAME_S)
        if self._light is Light.BRIGHT:
            times.append(self._pressed_at + config.dim_after)
        if self._light is not Light.DARK:
            times.append(self._pressed_at + config.sleep_after)
        return min(times)
