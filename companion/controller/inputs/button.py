"""One button. A tap rolls, moves on or says no. A hold opens the menu, picks or says yes."""

from dataclasses import replace
from typing import Self

from companion.controller.inputs.grid import beside, by_place, place_of
from companion.controller.inputs.keys import Input
from companion.controller.intents import Command, Intent
from companion.controller.view import Question
from firmware.keys.gestures import Gesture, Motion
from firmware.panels import Key


class OneButton(Input):
    kind = "button"

    def begins(self, gesture: Gesture) -> bool:
        return gesture.motion in (Motion.TAP, Motion.HOLD)

    def is_roll(self, gesture: Gesture) -> bool:
        return gesture.motion is Motion.TAP

    def cursor(self, question: Question) -> int | None:
        return None if question.dial else self.pointer or place_of(question.chosen)

    def keys_for(self, intent: Intent, question: Question) -> tuple[Key, ...]:
        return (Key.ROLL,)

    def _read(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        if not self.begins(gesture):
            return self, None
        tapped, cursor = gesture.motion is Motion.TAP, self.cursor(question)
        choices = by_place((*question.takes, *question.refuses))
        if question.dial:
            following = choices[beside(choices, place_of(question.chosen) or 0)]
            return self, following if tapped else Command.ROLL
        if cursor and tapped:
            return replace(self, pointer=beside(choices, cursor)), None
        if cursor:
            return self, choices[cursor]
        if question.yes_or_no:
            return self, Command.UNDO if tapped else Command.ROLL
        return self, Command.ROLL if tapped else Command.MENU
