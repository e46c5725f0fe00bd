"""Reaching the six number keys with a joystick, or with one button."""

from dataclasses import replace
from typing import Final

from companion.controller.state import Table
from firmware.panels import Key

_COLUMNS: Final = 3


def steer(table: Table, direction: Key) -> Table:
    choices, cursor = table.mode.choices(table), table.cursor
    if not choices:
        return table
    if cursor is None:
        forward = direction in (Key.RIGHT, Key.UP)
        return table.mode.number(table, _beside(choices.keys, choices.dial or 0, forward))
    row = [key for key in choices.keys if (key > _COLUMNS) == (cursor > _COLUMNS)]
    if direction in (Key.LEFT, Key.RIGHT):
        return replace(table, pointer=_beside(tuple(row), cursor, direction is Key.RIGHT))
    other_row = [key for key in choices.keys if key not in row] or [cursor]
    column = (cursor - 1) % _COLUMNS
    return replace(table, pointer=min(other_row, key=lambda k: abs((k - 1) % _COLUMNS - column)))


def point_at_next(table: Table) -> Table:
    choices = table.mode.choices(table)
    return replace(table, pointer=_beside(choices.keys, table.cursor or 0)) if choices else table


def _beside(keys: tuple[int, ...], key: int, forward: bool = True) -> int:
    """The next of `keys` in one direction, wrapping round."""
    if forward:
        return next((other for other in keys if other > key), keys[0])
    return next((other for other in reversed(keys) if other < key), keys[-1])
