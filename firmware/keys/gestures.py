"""Turns timed pin edges into presses, and says for how long each has lasted.

Everything is decided from the time of each edge, never from when it is read, so presses that
queue up behind a slow disk come out as they were made.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from math import inf
from typing import Final, NamedTuple

from firmware.keys.contact import Contact
from firmware.panels import Key

CHORD_S: Final = 0.04  # a second key this soon is the same finger
TILT_S: Final = 0.03  # a stick that clicks this soon after it tilts has only clicked
FIRST_BEAT_MS: Final = 250  # longer than a plain press, which so has none
BEAT_MS: Final = 50
STUCK_S: Final = 15.0  # a key held for longer is let go, so that it can't keep the box awake
# A key that was stuck may be a touch key, which rests down and comes up under a finger. It is on
# trial until it has been up for TRIAL_S in all, and fails if it stays down for RELAPSE_S.
TRIAL_S: Final = 5.0
RELAPSE_S: Final = 2.0
TRIAL_PRESS_S: Final = 0.6  # the longest press that counts meanwhile

_DIRECTIONS: Final = (Key.UP, Key.DOWN, Key.LEFT, Key.RIGHT)


class Motion(Enum):
    """A press is PRESS, a BEAT now and then while the key stays down, and RELEASE or CANCEL."""

    PRESS = auto()
    BEAT = auto()
    RELEASE = auto()
    CANCEL = auto()  # another key came down with it, or it is stuck


class Edge(NamedTuple):
    at: float
    key: Key
    down: bool


class Gesture(NamedTuple):
    key: Key
    motion: Motion
    at: float  # when its edge or beat came, however late it is read
    held_ms: int = 0  # as of the last beat


class Gestures:
    """Only one key acts at a time: a new press ends the one before it.

    A key that is down at the start is stuck, and does nothing until it has been let go. A key on
    trial can't be held, and is pressed as it comes up.
    """

    def __init__(self, keys: Iterable[Key], is_down: Callable[[Key], bool]) -> None:
        self._is_down = is_down
        self._contacts = {key: Contact(is_down(key)) for key in keys}
        self.stuck = {key for key, contact in self._contacts.items() if contact.down}
        self.relapsed: set[Key] = set()  # the stuck keys that failed their trial
        self._trial_ends = dict.fromkeys(self._contacts, -inf)
        self._moving: list[Key] = []  # the keys with anything due, to spare looking at all
        self._acting: Key | None = None
        self._pressed_at = -inf
        self._beats = 0  # the PRESS and each BEAT so far
        self._found: list[Gesture] = []

    @property
    def deadline(self) -> float:
        """When `advance` must next be called if no edge comes. Infinite while keys are at rest."""
        return min(map(self._read_at, self._moving), default=inf)

    def advance(self, edges: Iterable[Edge], now: float) -> list[Gesture]:
        """Take in new edges, and return the gestures that are certain by `now`."""
        touched = set()
        # Each pin has a queue of its own in the kernel, so keys can overtake each other.
        for at, key, down in sorted(edges, key=lambda edge: edge.at):
            self._contacts[key].end_doubt(at)
            self._run_to(at)
            self._contacts[key].take_edge(down, at)
            touched.add(key)
            if key not in self._moving:
                self._moving.append(key)
        for key in self._moving:
            if key in touched or self._read_at(key) <= now:
                down, stuck = self._is_down(key), key in self.stuck
                self._contacts[key].take_reading(down, now, keep_reading=not stuck)
        self._run_to(now)
        self._moving = [k for k in self._moving if k is self._acting or self._read_at(k) < inf]
        found, self._found = self._found, []
        return found

    def _read_at(self, key: Key) -> float:
        """Nothing that is due is done before the pin has confirmed it."""
        contact = self._contacts[key]
        return min(contact.read_at, self._due(key))

    def _due(self, key: Key) -> float:
        contact = self._contacts[key]
        if contact.doubted is not None:
            return inf
        if key is self._acting and not self._beats:
            return self._tilt_due
        return min(contact.due(key in self.stuck), self._beat_due(key), self._stuck_due(key))

    @property
    def _tilt_due(self) -> float:
        """When a direction counts, unless the centre may be on its way down."""
        centre = self._contacts.get(Key.PRESS)
        may_click = centre and not centre.closed and (centre.down or centre.doubted is not None)
        return inf if may_click else self._pressed_at + TILT_S

    def _beat_due(self, key: Key) -> float:
        held = key is self._acting and self._contacts[key].down
        return self._pressed_at + _held_ms(self._beats) / 1000 if held else inf

    def _stuck_due(self, key: Key) -> float:
        contact = self._contacts[key]
        if key in self.stuck or not (contact.closed and contact.down):
            return inf
        return contact.closed_at + (RELAPSE_S if self._on_trial(key) else STUCK_S)

    def _on_trial(self, key: Key) -> bool:
        return self._contacts[key].closed_at < self._trial_ends[key]

    def _run_to(self, now: float) -> None:
        while (key := min(self._moving, key=self._due, default=None)) and self._due(key) <= now:
            due, contact = self._due(key), self._contacts[key]
            if key is self._acting and (not self._beats or due == self._beat_due(key)):
                self._beat(key, due)
            elif due == self._stuck_due(key):
                self._give_up(key, due)
            else:
                contact.settle()
                (self._closed if contact.closed else self._opened)(key, contact.since)

    def _closed(self, key: Key, at: float) -> None:
        if not self._on_trial(key):
            self._press(key, at)

    def _opened(self, key: Key, at: float) -> None:
        closed_at = self._contacts[key].closed_at
        if key in self.stuck:
            self.stuck.remove(key)
            self.relapsed.discard(key)
            self._trial_ends[key] = at + TRIAL_S
        elif self._on_trial(key):
            self._trial_ends[key] += at - closed_at
            if at - closed_at < TRIAL_PRESS_S:
                self._press(key, closed_at)
        if key is self._acting:
            self._let_go(key, at)

    def _give_up(self, key: Key, at: float) -> None:
        self.stuck.add(key)
        if self._on_trial(key):
            self.relapsed.add(key)
        if key is self._acting:
            self._let_go(key, at, Motion.CANCEL)

    def _press(self, key: Key, at: float) -> None:
        closed = {other for other, c in self._contacts.items() if c.closed} - self.stuck - {key}
        if key in _DIRECTIONS and Key.PRESS in closed:
            return  # The stick rocks under the thumb that clicks it.
        if key is Key.PRESS:
            closed.difference_update(_DIRECTIONS)
            if not self._beats:
                self._acting = None  # It only tilted on its way down.
        together = at - self._pressed_at < CHORD_S and any(
            self._contacts[other].down and at - self._contacts[other].since < CHORD_S
            for other in closed
        )
        if self._acting:
            self._let_go(self._acting, at, Motion.CANCEL if together else Motion.RELEASE)
        if not together:
            self._acting, self._pressed_at, self._beats = key, at, 0
            if key not in _DIRECTIONS:
                self._beat(key, at)

    def _beat(self, key: Key, at: float) -> None:
        if self._beats:
            self._found.append(Gesture(key, Motion.BEAT, at, _held_ms(self._beats)))
        else:
            self._found.append(Gesture(key, Motion.PRESS, self._pressed_at))
        self._beats += 1

    def _let_go(self, key: Key, at: float, motion: Motion = Motion.RELEASE) -> None:
        if not self._beats:
            self._beat(key, at)
        self._found.append(Gesture(key, motion, at, _held_ms(self._beats - 1)))
        self._acting = None


def _held_ms(beat: int) -> int:
    return beat and FIRST_BEAT_MS + (beat - 1) * BEAT_MS
