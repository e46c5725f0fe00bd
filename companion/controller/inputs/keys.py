"""A panel with ROLL, UNDO and a key for each place. The other panels build on it."""

from typing import ClassVar, Final, Literal, NamedTuple, Self

from companion.controller.inputs.grid import by_place, place_of
from companion.controller.intents import Command, Hold, Intent, Pressed
from companion.controller.view import Controls, Question
from companion.frozen import frozen, replace
from companion.game.rules import IsEmpty, IsNotEmpty
from firmware.keys.gestures import Gesture, Motion
from firmware.panels import WINDOW_KEYS, Key, Panel

_LINGER_S: Final = 0.25  # longer than a press, so that its hold isn't named in passing


class Down(NamedTuple):
    """A key that is down, and has a hold."""

    hold: Hold | Command
    lingers_at: float
    press: Intent | None = None  # what it means if it is let go in time
    lingers: bool = False


@frozen
class Input:
    panel: Panel
    pointer: int | None = None  # where the cursor was moved to on this screen
    down: Down | None = None

    kind: ClassVar[Literal["keys", "stick", "button"]] = "keys"

    @property
    def controls(self) -> Controls:
        pins, label = self.panel.pins, self.panel.label
        undo = Key.UNDO if Key.UNDO in pins else Key.ROLL
        menu = Key.MENU if Key.MENU in pins else undo
        return Controls(self.kind, label(Key.ROLL), label(undo), label(menu), menu is undo)

    def begins(self, gesture: Gesture) -> bool:
        """Whether a press starts to act with this gesture."""
        return gesture.motion is Motion.PRESS

    def is_roll(self, gesture: Gesture) -> bool:
        return gesture.key is Key.ROLL

    def cursor(self, question: Question) -> int | None:
        return None

    def keys_for(self, intent: Intent, question: Question) -> tuple[Key, ...]:
        """The keys that lead to `intent`, for whoever gives advice."""
        if place := place_of(intent):
            return (WINDOW_KEYS[place - 1],)
        if intent is Command.MENU and Key.MENU in self.panel.pins:
            return (Key.MENU,)
        return (Key.ROLL if intent is Command.ROLL else Key.UNDO,)

    def read(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        if any(isinstance(intent, Pressed) for intent in question.takes):
            if gesture[:2] == (Key.UNDO, Motion.HOLD):
                return self, Command.MENU
            return self, Pressed(self.panel.label(gesture.key)) if self.begins(gesture) else None
        return self._read(gesture, question)

    def _read(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        down = self.down
        up = replace(self, down=None) if down else self
        match gesture.key, gesture.motion:
            case Key.ROLL, Motion.PRESS:
                return self, Command.ROLL
            case Key.UNDO, Motion.PRESS:
                waits = Command.WAIT if Command.WAIT in question.takes else None
                return self._hold(gesture, Command.MENU, waits)
            case Key.UNDO, Motion.TAP:
                return up, Command.UNDO
            case (Key.UNDO, Motion.HOLD) | (Key.MENU, Motion.PRESS):
                return up, Command.MENU
            case Key.ROLL | Key.UNDO | Key.MENU, _:
                return up, None
            case _, Motion.PRESS:
                return self._press(gesture, question)
        if not down:
            return self, None
        if gesture.motion in (Motion.TAP, Motion.RELEASE):
            return up, down.press or Command.LET_GO
        if not isinstance(down.hold, IsEmpty | IsNotEmpty):
            return self, down.hold
        # A slow press mustn't call a window empty, so that waits for the second beat.
        return (up, down.hold) if gesture.motion is Motion.REPEAT else (self, None)

    def _press(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        return self._pick(gesture, gesture.key.number or 0, question)

    def _pick(self, gesture: Gesture, place: int, question: Question) -> tuple[Self, Intent | None]:
        press = by_place((*question.takes, *question.refuses)).get(place)
        return self._hold(gesture, by_place(question.holds).get(place), press)

    def _hold(
        self, gesture: Gesture, hold: Hold | Command | None, press: Intent | None
    ) -> tuple[Self, Intent | None]:
        """A press waits for its release if its hold would do something else instead."""
        if not hold:
            return self, press
        waits = isinstance(hold, IsEmpty | IsNotEmpty)
        down = Down(hold, gesture.at + _LINGER_S, press if waits else None)
        return replace(self, down=down), None if waits else press
