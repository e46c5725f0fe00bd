"""The controller's entry points: they carry each input to the mode, whatever the panel."""

from dataclasses import replace
from random import Random
from typing import Any

from companion.controller.inputs.stick import point_at_next, steer
from companion.controller.modes.cards import Dealing
from companion.controller.modes.menu import Menu
from companion.controller.modes.robot_turn import RobotRolls, RobotStep, RobotWaits
from companion.controller.modes.setup import Setup
from companion.controller.modes.turn import (
    Claim,
    DieOnly,
    Escape,
    InPlay,
    Over,
    Reveal,
    Tumble,
    Turn,
)
from companion.controller.state import HOME, Cue, Kit, Mode, Table
from companion.game.record import Record, Undo
from companion.game.rules import Phase
from firmware.keys.gestures import Gesture, Motion
from firmware.panels import Key


def start(kit: Kit, record: Record) -> Table:
    return _settle(Table(kit, record))


def react(table: Table, gesture: Gesture, chance: Random) -> Table:
    table = replace(table, cue=None)
    if _begins(table, gesture):
        shown = 0 if table.notice else 1  # a notice hides the warning, which then waits its turn
        table = replace(table, notice=None, warnings=table.warnings[shown:], holdable=False)
        if isinstance(table.mode, Tumble):
            table = _settle(table.mode.time_up(table, chance))
            if gesture.key is Key.ROLL and gesture.motion is not Motion.HOLD:
                return table
    route = _one_button if table.kit.panel.only_rolls else _many_keys
    return _settle(route(table, gesture, chance))


def time_up(table: Table, chance: Random) -> Table:
    return _settle(table.mode.time_up(replace(table, cue=None, notice=None), chance))


def answer(table: Table, result: Any) -> Table:
    return _settle(table.mode.answer(replace(table, cue=None), result))


def _begins(table: Table, gesture: Gesture) -> bool:
    """Whether a press starts to act. On one button, that waits until tap or hold is known."""
    if table.kit.panel.only_rolls:
        return gesture.motion in (Motion.TAP, Motion.HOLD)
    return gesture.motion is Motion.PRESS


def _many_keys(table: Table, gesture: Gesture, chance: Random) -> Table:
    mode = table.mode
    match gesture:
        case Gesture(Key.ROLL, Motion.PRESS):
            return mode.roll(table, chance)
        case Gesture(Key.UNDO, Motion.PRESS) if isinstance(mode, RobotRolls):
            return table.go(RobotWaits())  # or its roll could come between the press and the tap
        case Gesture(Key.UNDO, Motion.TAP):
            return mode.undo(table)
        case Gesture(Key.UNDO, Motion.HOLD) | Gesture(Key.MENU, Motion.PRESS):
            return _toggle_menu(table)
        case Gesture(Key.UP | Key.DOWN | Key.LEFT | Key.RIGHT as direction, Motion.PRESS):
            return steer(table, direction)
        case Gesture(Key.PRESS, Motion.PRESS) if table.cursor is None:
            # There is nothing to point at. A dial is confirmed, and else any number would do.
            return mode.roll(table, chance) if mode.choices(table) else mode.number(table, 1)
    number = table.cursor if gesture.key is Key.PRESS else gesture.key.number
    if number is None:
        return table
    if gesture.motion is Motion.PRESS:
        table = mode.number(table, number)
        return replace(table, holdable=type(table.mode) is type(mode))
    if gesture.motion in (Motion.HOLD, Motion.REPEAT):
        return mode.hold(table, number) if table.holdable else table
    return mode.let_go(table)


def _one_button(table: Table, gesture: Gesture, chance: Random) -> Table:
    """A tap rolls, moves on or declines. A hold opens the menu, picks or confirms."""
    mode, cursor = table.mode, table.cursor
    if gesture.motion is Motion.TAP:
        if isinstance(mode, DieOnly):
            return mode.roll(table, chance)
        return point_at_next(table) if cursor else mode.undo(table)
    if gesture.motion is Motion.HOLD:
        if isinstance(mode, DieOnly):
            return _toggle_menu(table)
        return mode.number(table, cursor) if cursor else mode.roll(table, chance)
    return table


def _toggle_menu(table: Table) -> Table:
    table = table.mode.leave(table)
    if isinstance(table.mode, InPlay | Setup | Dealing | DieOnly | Tumble):
        return replace(table, mode=Menu(), pointer=1)
    return table.home()


def _settle(table: Table) -> Table:
    return table.go(_home(table)) if table.mode is HOME else table


def _home(table: Table) -> Mode:
    """The mode that the record alone calls for, and so the one that a restart comes back to."""
    record, game = table.record, table.record.game
    if table.kit.panel.only_rolls:
        return DieOnly()
    if not record.begin:
        return Setup()
    if record.dealing_to:
        return Dealing(record.dealing_to)
    if game.phase is Phase.OVER:
        return Escape() if table.cue is Cue.ESCAPE else Over()
    if game.phase is Phase.CLAIM:
        return Reveal() if record.cards else Claim()
    if game.seat not in record.robots:
        return Turn()
    if game.phase is not Phase.ROLL:
        return RobotStep()
    return RobotWaits() if record.last_change == Undo() else RobotRolls()
