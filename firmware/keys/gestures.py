"""Turns timed pin edges into presses and holds.

Everything is decided from the time of each edge, never from when it is read, so presses that
queue up behind a slow disk come out as they were made. gpiozero's `bounce_time` is no use here:
lgpio delays every press by it, and swallows the shorter ones.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from math import inf
from typing import Final, NamedTuple

from firmware.panels import Key

NOISE_S: Final = 0.002  # a contact must last this long to count
SETTLE_S: Final = 0.015  # and stay open this long before it can count again
CHORD_S: Final = 0.04  # a second key this soon is the same finger
HOLD_S: Final = 0.6
REPEAT_S: Final = 0.45  # slow enough to stop: a press of 1 s has no repeat
STUCK_S: Final = 15.0  # a key held for longer is let go, so that it can't keep the box awake
LATE_EDGE_S: Final = 0.03  # how long a callback may trail the pin before it counts as lost


class Motion(Enum):
    """A press is PRESS and then TAP, or PRESS, HOLD, any number of REPEAT, and RELEASE."""

    PRESS = auto()
    TAP = auto()
    HOLD = auto()
    REPEAT = auto()
    RELEASE = auto()


class Edge(NamedTuple):
    at: float
    key: Key
    down: bool


class Gesture(NamedTuple):
    key: Key
    motion: Motion
    at: float  # when its edge or beat came, however late it is read


class _Contact:
    """One key's switch."""

    def __init__(self, down: bool) -> None:
        self.down = down  # by its last edge
        self.since = -inf
        self.closed = down  # after filtering
        self.doubted: float | None = None  # since when the pin has contradicted `down`

    @property
    def due(self) -> float:
        if self.down == self.closed:
            return inf
        return self.since + (NOISE_S if self.down else SETTLE_S)


class Gestures:
    """Only one key acts at a time: a new press ends the one before it.

    A key that is already down at the start does nothing until it has been let go.
    """

    def __init__(self, keys: Iterable[Key], is_down: Callable[[Key], bool]) -> None:
        self._is_down = is_down
        self._contacts = {key: _Contact(is_down(key)) for key in keys}
        self._acting: Key | None = None
        self._pressed_at = -inf
        self._beats = 0  # HOLD and REPEAT so far
        self._found: list[Gesture] = []
        self.stuck = {key for key, contact in self._contacts.items() if contact.down}

    @property
    def deadline(self) -> float:
        """When `advance` must next be called if no edge comes. Infinite while no key is down."""
        dues = (
            self._due(key) if contact.doubted is None else contact.doubted + LATE_EDGE_S
            for key, contact in self._contacts.items()
        )
        return min(dues, default=inf)

    def advance(self, edges: Iterable[Edge], now: float) -> list[Gesture]:
        """Take in new edges, and return the gestures that are certain by `now`."""
        touched = set()
        for edge in sorted(edges, key=lambda edge: edge.at):
            self._take(edge)
            touched.add(edge.key)
        for key, contact in self._contacts.items():
            if key in touched or contact.doubted is not None or self._due(key) <= now:
                self._verify(key, now)
        self._run_to(now)
        found, self._found = self._found, []
        return found

    def _take(self, edge: Edge) -> None:
        contact = self._contacts[edge.key]
        if edge.down and contact.down and edge.at - contact.since > 2 * SETTLE_S:
            # Down twice running: the release between them was never reported.
            self._take(Edge(edge.at - 2 * SETTLE_S, edge.key, down=False))
        contact.doubted = None
        self._run_to(edge.at)
        if edge.down != contact.down:
            contact.down, contact.since = edge.down, edge.at

    def _verify(self, key: Key, now: float) -> None:
        """Read the pin again, since a callback can be late or lost (gpiozero issue 697)."""
        contact = self._contacts[key]
        if self._is_down(key) == contact.down:
            contact.doubted = None
        elif contact.doubted is None:
            contact.doubted = now
        elif now >= contact.doubted + LATE_EDGE_S:
            contact.down, contact.since, contact.doubted = not contact.down, contact.doubted, None

    def _due(self, key: Key) -> float:
        contact = self._contacts[key]
        if key is self._acting and contact.down:
            return self._pressed_at + HOLD_S + self._beats * REPEAT_S
        return contact.due

    def _run_to(self, now: float) -> None:
        while trusted := [key for key, c in self._contacts.items() if c.doubted is None]:
            key = min(trusted, key=self._due)
            due, contact = self._due(key), self._contacts[key]
            if due > now:
                return
            if contact.down == contact.closed:
                self._beat(key, due)
            elif contact.down:
                contact.closed = True
                self._press(key, contact.since)
            else:
                contact.closed = False
                self.stuck.discard(key)
                if key is self._acting:
                    self._let_go(key, contact.since)

    def _press(self, key: Key, at: float) -> None:
        together = at - self._pressed_at < CHORD_S and any(
            contact.closed and contact.down and at - contact.since < CHORD_S
            for other, contact in self._contacts.items()
            if other is not key
        )
        if self._acting:
            self._let_go(self._acting, at, Motion.RELEASE if together else None)
        if together:
            return
        self._acting, self._pressed_at, self._beats = key, at, 0
        self._found.append(Gesture(key, Motion.PRESS, at))

    def _beat(self, key: Key, at: float) -> None:
        if at - self._pressed_at > STUCK_S:
            self.stuck.add(key)
            self._let_go(key, at)
            return
        self._found.append(Gesture(key, Motion.REPEAT if self._beats else Motion.HOLD, at))
        self._beats += 1

    def _let_go(self, key: Key, at: float, motion: Motion | None = None) -> None:
        motion = motion or (Motion.RELEASE if self._beats else Motion.TAP)
        self._found.append(Gesture(key, motion, at))
        self._acting = None
