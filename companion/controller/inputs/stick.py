"""A joystick in place of the number keys: it turns a dial, or moves a cursor that a click picks."""

from typing import Final

from companion.controller.inputs.grid import COLUMNS, beside, by_place, place_of
from companion.controller.inputs.holds import Point
from companion.controller.inputs.keys import Input, Meaning
from companion.controller.intents import Command, Intent, Item, Players, Window
from companion.controller.view import Question
from firmware.panels import Key

_SIDEWAYS: Final = (Key.LEFT, Key.RIGHT)


class Stick(Input):
    kind = "stick"

    def cursor(self, question: Question) -> int | None:
        if question.dial:
            return self.pointer
        return self.pointer if self.pointer in _reachable(question) else place_of(question.chosen)

    def keys_for(self, intent: Intent, question: Question) -> tuple[Key, ...]:
        if not place_of(intent):
            return super().keys_for(intent, question)
        if question.dial and intent not in question.holds:
            return _SIDEWAYS
        return (Key.PRESS,) if question.dial or self.cursor(question) else _SIDEWAYS

    def _meaning(self, key: Key, question: Question) -> Meaning:
        if key in (Key.ROLL, Key.UNDO, Key.MENU):
            return super()._meaning(key, question)
        cursor = self.cursor(question)
        if key is Key.PRESS and cursor:
            return self._pick(cursor, question)
        if question.dial:
            return _dial(key, cursor, question)
        if places := _reachable(question):  # with no cursor, even a click only brings it into view
            return Point(_move(key, cursor, places) if cursor else min(places)), None
        return next(iter(question.refuses), None) if key is Key.PRESS else None, None


def _reachable(question: Question) -> list[int]:
    """A window or an item that is refused keeps its place, so that the grid has no holes."""
    places = by_place((*question.takes, *question.holds))
    drawn = by_place(choice for choice in question.refuses if isinstance(choice, Window | Item))
    return sorted(places | drawn) if places else []


def _move(direction: Key, cursor: int, places: list[int]) -> int:
    row = [place for place in places if (place > COLUMNS) == (cursor > COLUMNS)]
    if direction in _SIDEWAYS:
        return beside(row, cursor, direction is Key.RIGHT)
    column = (cursor - 1) % COLUMNS
    other_row = [place for place in places if place not in row] or [cursor]
    return min(other_row, key=lambda place: abs((place - 1) % COLUMNS - column))


def _dial(key: Key, cursor: int | None, question: Question) -> Meaning:
    """Any items are rows under the dial. It has at most one hold, so that needs no pointing."""
    items = by_place(i for i in (*question.takes, *question.refuses) if isinstance(i, Item))
    if items and key in (Key.UP, Key.DOWN):
        return Point(beside((0, *items), cursor or 0, key is Key.DOWN) or None), None
    hold = next(iter(question.holds), None) if key is Key.PRESS else None
    if key is Key.PRESS and question.chosen:
        return Command.ROLL, hold
    choices = by_place(question.takes) or by_place(question.refuses)
    place, forward = place_of(question.chosen) or 0, key not in (Key.LEFT, Key.DOWN)
    if isinstance(question.chosen, Players):  # it stops at the ends: fewer players unseat robots
        players = Players(place + (1 if forward else -1))
        return players if players in question.takes else None, None
    return choices[beside(choices, place, forward)], hold
