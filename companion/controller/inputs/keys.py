"""A panel with ROLL, UNDO and a key for each place. The other panels build on it."""

from typing import ClassVar, Literal, Self

from companion.controller.inputs.grid import by_place, place_of
from companion.controller.inputs.holds import Down, Point
from companion.controller.intents import Command, Intent, Pressed
from companion.controller.view import Controls, Question
from companion.frozen import frozen, replace
from companion.game.rules import Move
from firmware.keys.gestures import Gesture, Motion
from firmware.panels import WINDOW_KEYS, Key, Panel

Meaning = tuple[Intent | Point | None, Intent | None]  # of a key's press, and of its hold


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

    def cursor(self, question: Question) -> int | None:
        return None

    def keys_for(self, intent: Intent, question: Question) -> tuple[Key, ...]:
        """The keys that lead to `intent`, for whoever gives advice."""
        if place := place_of(intent):
            return (WINDOW_KEYS[place - 1],)
        if intent is Command.MENU and Key.MENU in self.panel.pins:
            return (Key.MENU,)
        return (Key.ROLL if intent in (Command.ROLL, Command.HOLD_ROLL) else Key.UNDO,)

    def read(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        down, meant = self._follow(gesture, question)
        if isinstance(meant, Point):
            return replace(self, down=down, pointer=meant.place), None
        return self if down is self.down else replace(self, down=down), meant

    def _follow(
        self, gesture: Gesture, question: Question
    ) -> tuple[Down | None, Intent | Point | None]:
        """A press waits for its release if the key has a hold, unless that only repeats it."""
        if gesture.motion is Motion.BEAT:
            return self.down.after(gesture.held_ms) if self.down else (None, None)
        if gesture.motion is not Motion.PRESS:
            waiting = self.down and gesture.motion is Motion.RELEASE and self.down.press
            return None, waiting or Command.LET_GO
        if any(isinstance(intent, Pressed) for intent in question.takes):
            down = Down(Command.MENU, None) if gesture.key is Key.UNDO else None
            return down, Pressed(self.panel.label(gesture.key))
        press, hold = self._meaning(gesture.key, question)
        if isinstance(hold, Move):
            return Down(hold, None), press
        return (Down(hold, press), None) if hold else (None, press)

    def _meaning(self, key: Key, question: Question) -> Meaning:
        match key:
            case Key.ROLL:
                return Command.ROLL, Command.HOLD_ROLL if question.hold_roll else None
            case Key.UNDO:
                return Command.UNDO, Command.MENU if Command.MENU in question.takes else None
            case Key.MENU:
                return Command.MENU, None
        return self._pick(key.number or 0, question)

    def _pick(self, place: int, question: Question) -> Meaning:
        choices = by_place((*question.takes, *question.refuses))
        return choices.get(place), by_place(question.holds).get(place)
