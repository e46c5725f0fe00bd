"""The whole box in software, for tests and scripts. docs/testing.md describes it.

The real daemon and drivers run on gpiozero's mock pins and a model of the display's chip. Time
passes only when a method says so.
"""

import logging
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any, Final, Self

from PIL import Image

from companion.config import Config
from companion.controller.inputs.few_keys import ONE_CLICK_S, FewKeys
from companion.controller.inputs.holds import Point
from companion.controller.intents import (
    PLACES,
    Command,
    HasBars,
    Intent,
    Item,
    OneMore,
    Placed,
    SeeCard,
    Window,
)
from companion.controller.view import Stop, View
from companion.daemon.loop import Daemon
from companion.game.public import status
from companion.game.rules import FACES, WINDOWS
from companion.languages import LANGUAGES
from companion.storage.archive import Archive
from companion.storage.journal import Journal
from firmware.keys.pad import CODES, LAG_S, Plug, Stroke
from firmware.panels import PANELS, WINDOW_KEYS, Key
from firmware.virtual.box import VirtualBox

__all__ = ["Box"]

_DOWN_S: Final = 0.04
_UP_S: Final = 0.08
_UNHURRIED_S: Final = 0.5
_PAD_CODES: Final = {
    **{f"pad {key.number}": CODES[key][0] for key in WINDOW_KEYS},
    "pad enter": CODES[Key.ROLL][0],
    "pad backspace": CODES[Key.UNDO][0],
}
_LOGGERS: Final = (logging.getLogger("companion"), logging.getLogger("firmware"))
_PATIENCE_S: Final = 30  # of real time, for another thread


class Box:
    """`faces` are rolled and `cards` are dealt first. After that, chance goes by `seed`."""

    def __init__(
        self,
        state_dir: str | os.PathLike[str],
        *,
        panel: str = "keys",
        language: str = "en",
        faces: Iterable[int | str] = (),
        cards: Iterable[int] = (),
        seed: int = 0,
    ) -> None:
        _check("panel", [panel], list(PANELS))
        _check("language", [language], LANGUAGES)
        self._state_dir = Path(state_dir)
        self._config = self._configure(Config(language=language, panel=PANELS[panel]))
        self._chance = _Chance(seed)
        self._chance.faces, self._chance.cards = list(faces), list(cards)
        _check("face", self._chance.faces, FACES)
        _check("card", self._chance.cards, WINDOWS)
        if len({*self._chance.cards}) < len(self._chance.cards):
            raise ValueError(f"each card can be dealt once, not {self._chance.cards}")
        self._now = 1000.0
        self._hardware = VirtualBox(self._config.panel, clock=self._clock)
        self._notes: list[tuple[int, float]] = []
        self._sounds: list[tuple[tuple[int, float], ...]] = []
        self._has_pad = False
        self._plug_in()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._running.close()

    def restart(self) -> None:
        """Switch off and on again. The saved game stays."""
        self.close()
        self._plug_in()

    def plug_pad(self) -> None:
        self._set_pad(True)

    def unplug_pad(self) -> None:
        self._set_pad(False)

    def press(self, *keys: int | str) -> None:
        """Press each key as a person would who waits until the box is ready."""
        for key in keys:
            self._wait_until_ready()
            self.tap(key)
            self.wait(_UNHURRIED_S if key in (Key.ROLL, "pad enter") else 0)
            self._wait_until_ready()

    def tap(self, *keys: int | str) -> None:
        """Press each key in a hurry, about eight a second."""
        for key in keys:
            self.hold(key, _DOWN_S)

    def hold(self, key: int | str, seconds: float = 0.7) -> None:
        """With no number keys, a number is reached by steering and then picking."""
        if isinstance(key, int) and isinstance(self._daemon.state.inputs["panel"], FewKeys):
            _check("key", [key], WINDOWS)
            self._pick(lambda stop: stop.place == key, seconds, key)
            return
        if isinstance(key, int) and self._config.panel.has_stick:
            _check("key", [key], WINDOWS)
            question = self._daemon.view.question
            if not question.dial:
                self._steer_to(key, [Key.RIGHT] * 3 + [Key.DOWN] + [Key.RIGHT] * 3)
            elif isinstance(question.choices.get(key), Item):
                self._steer_to(key, [Key.DOWN] * 2)
            elif not (seconds > _DOWN_S and key in question.holds):
                tilt = Key.LEFT if key < _dialled(self._daemon.view) else Key.RIGHT
                self._steer_to(key, [tilt] * len(WINDOWS), _dialled)
                return  # a dial picks as it turns
            key = Key.PRESS
        self.down(key)
        self.wait(seconds)
        self.up(key)
        self.wait(_UP_S)

    def down(self, key: int | str) -> None:
        self._set_key(key, True)

    def up(self, key: int | str) -> None:
        self._set_key(key, False)

    def wait(self, seconds: float) -> None:
        """Let time pass, waking the daemon exactly when it asks."""
        end = self._now + seconds
        with _Crashes() as crashes:
            while (due := self._step()) <= end and not crashes:
                self._now = max(due, self._now + 1e-6)
        self._now = end

    @property
    def status(self) -> dict[str, Any]:
        """From the disk, as `companion status --json` gives it."""
        with Archive(self._journal.state_dir, beside_daemon=True) as archive:
            return dict(status(archive.latest()))

    @property
    def screen(self) -> Image.Image:
        """Decoded from the bytes that reached the display."""
        if not self._daemon.display.wait_until_sent(_PATIENCE_S):
            raise TimeoutError("the display's thread is stuck")
        return self._hardware.picture()

    def heard(self) -> list[tuple[tuple[int, float], ...]]:
        """What the buzzer's pin played since the last call: tunes, of hertz and seconds."""
        sounds, self._sounds = self._sounds, []
        return sounds

    def _configure(self, config: Config) -> Config:
        return config

    def _daemon_options(self) -> dict[str, Any]:
        return {"chance": self._chance}

    def _plug_in(self) -> None:
        with ExitStack() as stack:
            self._journal = stack.enter_context(Journal(self._state_dir))
            daemon = Daemon(
                self._config,
                self._journal,
                self._hardware.factory,
                bus=self._hardware.bus,
                clock=self._clock,
                sleep=lambda _: None,
                note=self._on_note,
                **self._daemon_options(),
            )
            self._daemon = stack.enter_context(daemon)
            self._running = stack.pop_all()
        self.wait(0)
        had_pad, self._has_pad = self._has_pad, False
        self._set_pad(had_pad)

    def _set_pad(self, present: bool) -> None:
        if present != self._has_pad:
            self._has_pad = present
            self._daemon.pad.report(Plug(self._now, "pad", present))
            self.wait(2 * LAG_S)

    def _clock(self) -> float:
        return self._now

    def _on_note(self, seconds: float) -> None:
        pin = self._hardware.factory.pin(self._config.panel.buzzer)
        self._notes.append((round(pin.frequency) if pin.state else 0, seconds))

    def _step(self) -> float:
        """One turn of the loop, and whatever it set other threads to do."""
        daemon = self._daemon
        due, has_answer = daemon.step(), self._finish_job()
        if daemon.buzzer and daemon.buzzer.wait_until_quiet(_PATIENCE_S) and self._notes:
            self._sounds.append(tuple(self._notes))
            self._notes = []
        return self._step() if has_answer else due

    def _finish_job(self) -> bool:
        state = self._daemon.state
        is_awaited = bool(state.prompt.job) and not state.is_paused
        return is_awaited and self._daemon.jobs.wait(_PATIENCE_S)

    def _wait_until_ready(self) -> None:
        while self._daemon.state.prompt.cut_short or self._daemon.view.question.animated:
            self.wait(0.05)
        state = self._daemon.state
        ready = state.hands.roll_counts_from, state.inputs["panel"].clicked_at + ONE_CLICK_S
        self.wait(max(*ready, self._now) - self._now)

    def _set_key(self, name: int | str, down: bool) -> None:
        key = WINDOW_KEYS[name - 1] if isinstance(name, int) and name in WINDOWS else name
        panel = self._config.panel
        _check("key", [key], [*map(str, (*panel.pins, *panel.turns)), *_PAD_CODES])
        if key in panel.turns:
            if down:
                self._hardware.turn(Key(str(key)))
        elif key not in _PAD_CODES:
            self._hardware.set_key(Key(str(key)), down)
        elif self._has_pad:
            self._daemon.pad.report(Stroke(self._now, "pad", _PAD_CODES[key], down))

    def _give(self, intent: Intent) -> None:
        """On a panel with few keys, by whatever presses it takes."""
        self._wait_until_ready()
        state, view = self._daemon.state, self._daemon.view
        if intent is Command.ROLL and not view.stops:
            self.press(state.inputs["panel"].main_key)
            return
        in_draft = isinstance(intent, Window | OneMore) and OneMore in state.prompt.question.answers
        if in_draft and isinstance(intent, Placed) and view.opened_window != intent.place:
            self.press(intent.place)
        is_long = intent is Command.HOLD_ROLL or isinstance(intent, HasBars | SeeCard)
        self._pick(lambda stop: stop.means == intent, 1.1 * is_long, intent)
        self._wait_until_ready()

    def _pick(self, is_wanted: Callable[[Stop], bool], seconds: float, name: object) -> None:
        """On a panel with few keys: on the screen if it is there, or else under More."""
        knob, tried = self._config.panel.knob, []
        key = Key.PRESS if knob else Key.ROLL
        while True:
            self._wait_until_ready()
            view = self._daemon.view
            doors = (s for s in view.stops if isinstance(s.means, Point) and s.place > PLACES)
            stop = next(chain(filter(is_wanted, view.stops), doors), None)
            if (view.question.title, stop) in tried:
                raise ValueError(f"the cursor can't reach {name} now")
            tried.append((view.question.title, stop))
            if stop:
                ahead = (view.stops.index(stop) - view.stops.index(view.stop)) % len(view.stops)
                back = len(view.stops) - ahead
                onward = [Key.RIGHT if knob else key] * ahead
                self.tap(*([Key.LEFT] * back if knob and back < ahead else onward))
            is_there = stop and is_wanted(stop)
            least = _DOWN_S if knob and stop else 0.7
            self.hold(key, max(least, seconds) if is_there else least)
            if is_there:
                return

    def _steer_to(
        self,
        place: int,
        tilts: list[Key],
        marked: Callable[[View], int | None] = lambda view: view.cursor,
    ) -> None:
        for tilt in tilts:
            if marked(self._daemon.view) != place:
                self.tap(tilt)
        if marked(self._daemon.view) != place:
            raise ValueError(f"the stick can't reach {place} now")


def _dialled(view: View) -> int:
    return view.question.chosen.place if view.question.chosen else 0


class _Crashes(logging.Handler):
    """The daemon logs an exception and goes on, which is right at a table. A test must fail."""

    def __enter__(self) -> list[BaseException]:
        self._errors: list[BaseException] = []
        for logger in _LOGGERS:
            logger.addHandler(self)
        return self._errors

    def __exit__(self, *_: object) -> None:
        for logger in _LOGGERS:
            logger.removeHandler(self)
        if self._errors:
            raise self._errors[0]

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            self._errors.append(record.exc_info[1])
        elif logging.lastResort and not logging.root.handlers:  # as without this handler
            logging.lastResort.handle(record)


class _Chance(Random):
    faces: list[Any]
    cards: list[int]

    def choice(self, seq: Any) -> Any:
        return self.faces.pop(0) if self.faces else super().choice(seq)

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        rest = [card for card in population if card not in self.cards]
        return [*self.cards, *super().sample(rest, len(rest))][:k]


def _check(kind: str, values: Iterable[object], known: Sequence[object]) -> None:
    for value in values:
        if value not in known:
            raise ValueError(f"there is no {kind} {value!r}: use {', '.join(map(str, known))}")
