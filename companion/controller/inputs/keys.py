"""A panel with ROLL, UNDO and a key for each place. The other panels build on it."""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self

from companion.controller.inputs.grid import by_place, place_of
from companion.controller.intents import Command, Hold, Intent, IsOpen, Pressed
from companion.controller.view import Controls, Question
from companion.game.rules import IsNotEmpty
from firmware.keys.gestures import Gesture, Motion
from firmware.panels import WINDOW_KEYS, Key, Panel


@dataclass(frozen=True)
class Input:
    panel: Panel
    pointer: int | None = None  # where the cursor was moved to on this screen
    # What the key that is down will mean, as offered when it went down. No view shows it.
    held: Hold | None = field(default=None, compare=False)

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
            return self, Pressed(self.panel.label(gesture.key)) if self.begins(gesture) else None
        return self._read(gesture, question)

    def _read(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        match gesture.key, gesture.motion:
            case Key.ROLL, Motion.PRESS:
                return self, Command.ROLL
            case Key.UNDO, Motion.PRESS:
                return self, Command.WAIT if Command.WAIT in question.takes else None
            case Key.UNDO, Motion.TAP:
                return self, Command.UNDO
            case (Key.UNDO, Motion.HOLD) | (Key.MENU, Motion.PRESS):
                return self, Command.MENU
            case Key.ROLL | Key.UNDO | Key.MENU, _:
                return self, None
            case _, Motion.PRESS:
                return self._press(gesture.key, question)
            case _, Motion.HOLD:
                # A slow tap mustn't open or close a window, so those wait for the next beat.
                return self, None if isinstance(self.held, IsOpen | IsNotEmpty) else self.held
            case _, Motion.REPEAT:
                return self, self.held
        return replace(self, held=None), Command.LET_GO if self.held else None

    def _press(self, key: Key, question: Question) -> tuple[Self, Intent | None]:
        return self._pick(key.number or 0, question)

    def _pick(self, place: int, question: Question) -> tuple[Self, Intent | None]:
        held = by_place(question.holds).get(place)
        return replace(self, held=held), by_place((*question.takes, *question.refuses)).get(place)
