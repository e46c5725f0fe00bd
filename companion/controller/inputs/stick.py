"""A joystick in place of the number keys: it turns a dial, or moves a cursor that a click picks."""

from dataclasses import replace
from typing import Self

from companion.controller.inputs.grid import COLUMNS, beside, by_place, place_of
from companion.controller.inputs.keys import Input
from companion.controller.intents import Command, Intent, Item, Players, Window
from companion.controller.view import Question
from firmware.keys.gestures import Gesture
from firmware.panels import Key


class Stick(Input):
    kind = "stick"

    def cursor(self, question: Question) -> int | None:
        if question.dial:
            return None
        return self.pointer if self.pointer in _reachable(question) else place_of(question.chosen)

    def keys_for(self, intent: Intent, question: Question) -> tuple[Key, ...]:
        if not place_of(intent):
            return super().keys_for(intent, question)
        if question.dial and intent not in question.holds:
            return Key.LEFT, Key.RIGHT
        return (Key.PRESS,) if question.dial or self.cursor(question) else (Key.LEFT, Key.RIGHT)

    def _press(self, gesture: Gesture, question: Question) -> tuple[Self, Intent | None]:
        key = gesture.key
        if key is not Key.PRESS:
            return (
                (self, _turn(key, question)) if question.dial else (self._move(key, question), None)
            )
        if question.dial:  # a dial has at most one hold, so there is no need to point at it
            return self._hold(gesture, next(iter(question.holds), None), Command.ROLL)
        if cursor := self.cursor(question):
            return self._pick(gesture, cursor, question)
        if _reachable(question):  # the cursor comes into view, and this click picks nothing
            return self._move(key, question), None
        return self, next(iter(question.refuses), None)

    def _move(self, direction: Key, question: Question) -> Self:
        places, cursor = _reachable(question), self.cursor(question)
        if not cursor:
            return replace(self, pointer=min(places, default=None))
        row = [place for place in places if (place > COLUMNS) == (cursor > COLUMNS)]
        if direction in (Key.LEFT, Key.RIGHT):
            return replace(self, pointer=beside(row, cursor, direction is Key.RIGHT))
        column = (cursor - 1) % COLUMNS
        other_row = [place for place in places if place not in row] or [cursor]
        return replace(self, pointer=min(other_row, key=lambda p: abs((p - 1) % COLUMNS - column)))


def _reachable(question: Question) -> list[int]:
    """A window or an item that is refused keeps its place, so that the grid has no holes."""
    places = by_place((*question.takes, *question.holds))
    drawn = by_place(choice for choice in question.refuses if isinstance(choice, Window | Item))
    return sorted(places | drawn) if places else []


def _turn(direction: Key, question: Question) -> Intent | None:
    choices, place = by_place(question.takes), place_of(question.chosen) or 0
    forward = direction in (Key.RIGHT, Key.UP)
    if isinstance(question.chosen, Players):  # it stops at the ends: fewer players unseat robots
        return choices.get(place + (1 if forward else -1))
    return choices[beside(choices, place, forward)]
