"""A number pad: from the keys of any number of keyboards to the gestures of one panel.

Each stroke is judged LAG_S after it came, when two things are known. One is whether another key
came with it, as from a barcode scanner or a palm. The other is whether a release was a finger's:
the kernel lets go of every key of a keyboard that is pulled out, just before it says so.
"""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import Final, NamedTuple

from firmware.keys.contact import FIRM_S
from firmware.keys.gestures import Edge, Gesture, Gestures
from firmware.panels import Key

LAG_S: Final = 0.03

# From linux/input-event-codes.h: the pad's key, the top row's, and the arrow or the like that a pad
# with a Num Lock of its own sends while that is off. A code is a place, whatever the layout.
CODES: Final = {
    Key.ROLL: (96, 28),
    Key.UNDO: (14,),
    Key.KEY1: (79, 2, 107),
    Key.KEY2: (80, 3, 108),
    Key.KEY3: (81, 4, 109),
    Key.KEY4: (75, 5, 105),
    Key.KEY5: (76, 6),
    Key.KEY6: (77, 7, 106),
}
_KEYS: Final = {code: key for key, codes in CODES.items() for code in codes}
# Num Lock, which some pads send around each digit, and the Shifts, which French digits need.
_MODIFIER_CODES: Final = (69, 42, 54)


class Stroke(NamedTuple):
    at: float
    keyboard: str
    code: int
    down: bool


class Plug(NamedTuple):
    at: float
    keyboard: str
    present: bool


class Presence(NamedTuple):
    """Whether there is a pad. False also ends the press that was under way, with no gesture."""

    present: bool


class Pad:
    """Any thread may `report`. The owner's loop calls `read`."""

    def __init__(self, wake: Callable[[], None], clock: Callable[[], float]) -> None:
        self._wake, self._clock = wake, clock
        self._events: deque[Stroke | Plug] = deque()
        self._struck_at: dict[str, float] = {}  # for each keyboard that is plugged in
        self._edge_at = -inf
        self._let_go()

    @property
    def deadline(self) -> float:
        return min(self._gestures.deadline, self._next_at)

    def report(self, event: Stroke | Plug) -> None:
        self._events.append(event)
        self._wake()

    def read(self) -> list[Gesture | Presence]:
        now = self._clock()
        found: list[Gesture | Presence] = []
        while (at := self._next_at) <= now:
            found += self._gestures.advance((), at)
            event = self._events.popleft()
            found += self._plug(event) if isinstance(event, Plug) else self._strike(event)
        return found + self._gestures.advance((), now) if self._struck_at else found

    @property
    def _next_at(self) -> float:
        return self._events[0].at + LAG_S if self._events else inf

    def _plug(self, plug: Plug) -> list[Presence]:
        if plug.present:
            self._struck_at[plug.keyboard] = -inf
            return [Presence(True)] if len(self._struck_at) == 1 else []
        del self._struck_at[plug.keyboard]
        if self._struck_at and all(keyboard != plug.keyboard for keyboard, _ in self._held):
            return []
        self._let_go()
        return [Presence(False), Presence(True)] if self._struck_at else [Presence(False)]

    def _strike(self, stroke: Stroke) -> list[Gesture]:
        at, keyboard, code, down = stroke
        crowded = down and at - self._struck_at[keyboard] < LAG_S
        if _is_press(stroke):
            self._struck_at[keyboard] = at
        if code not in _KEYS or crowded or self._is_overtaken(stroke):
            return []
        (self._held.add if down else self._held.discard)((keyboard, code))
        # A keyboard filters its own contacts, so even its shortest press must not pass for noise.
        self._edge_at = max(at + LAG_S, self._edge_at + FIRM_S)
        edge = Edge(self._edge_at, _KEYS[code], self._is_down(_KEYS[code]))
        return self._gestures.advance([edge], edge.at)

    def _is_overtaken(self, stroke: Stroke) -> bool:
        return any(
            isinstance(later, Plug) or (stroke.down and _is_press(later))
            for later in self._events.copy()
            if later.keyboard == stroke.keyboard and later.at - stroke.at < LAG_S
        )

    def _is_down(self, key: Key) -> bool:
        return any(_KEYS[code] is key for _, code in self._held)

    def _let_go(self) -> None:
        self._held: set[tuple[str, int]] = set()
        self._gestures: Gestures = Gestures(CODES, self._is_down)


def _is_press(stroke: Stroke) -> bool:
    return stroke.down and stroke.code not in _MODIFIER_CODES
