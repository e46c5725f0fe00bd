"""The screens of a turn. Each keeps the face and the six counts in view."""

from collections.abc import Mapping

from companion.controller.modes.robot_turn import RobotRolls, RobotStep, RobotWaits
from companion.controller.modes.turn import NOBODY_KEY, Claim, DieOnly, Reveal, Tumble, Turn
from companion.game.record import Look
from companion.game.rules import GUARD, Move, Nobody, Phase, Remove, Roll
from companion.screens import faces
from companion.screens.board import LEFT, draw_board
from companion.screens.sheet import BAND, Sheet
from companion.screens.sprites import Font, art
from firmware.panels import Key

_DIE_X = 2
_UNDER_DIE = BAND + faces.SIZE + 1


def turn(sheet: Sheet, mode: Turn) -> None:
    game, windows = sheet.game, list(sheet.game.windows)
    key = sheet.numbers(1, 6)
    if game.phase is Phase.ROLL:
        prompt, key = sheet.say("your_roll"), sheet.key(Key.ROLL)
    elif game.phase is Phase.REMOVE:
        prompt = sheet.say("take_a_bar")
    elif mode.pick:
        prompt = sheet.say("move_to", mode.pick)
        windows[mode.pick - 1] -= 1  # that bar is in the player's hand
    else:
        prompt = sheet.say("move_from")
    sheet.band(prompt, key, seat=game.seat, above=_news(sheet))
    _die(sheet)
    arrows = {mode.pick: "lift"} if mode.pick else None
    draw_board(sheet, windows, game.unheld, [sheet.table.cursor or mode.pick], arrows)


def tumble(sheet: Sheet, _mode: Tumble) -> None:
    if sheet.panel.only_rolls:
        sheet.band(sheet.say("rolling"))
        sheet.place(faces.tumbling(sheet.elapsed, faces.LARGE), LEFT + 1, BAND)
        return
    sheet.band(sheet.say("rolling"), seat=sheet.game.roller)
    sheet.place(faces.tumbling(sheet.elapsed), _DIE_X, BAND)
    draw_board(sheet, sheet.game.windows, sheet.game.unheld)


def die_only(sheet: Sheet, _mode: DieOnly) -> None:
    face = sheet.record.tosses[-1] if sheet.record.tosses else None
    sheet.band(sheet.say("die_guard" if face == GUARD else "die_roll"), sheet.key(Key.ROLL))
    sheet.place(faces.die(face, faces.LARGE), LEFT + 1, BAND)
    if isinstance(face, int):  # what the face asks for: one bar to the box, and the rest moved
        sheet.art("to_box", 95, 26)
        sheet.text("1", Font.COUNT, 106, 22, 20)
        if face > 1:
            sheet.art("to_move", 95, 47)
            sheet.text(str(face - 1), Font.COUNT, 106, 43, 20)
    sheet.menu_hint(0, _UNDER_DIE, LEFT)


def claim(sheet: Sheet, mode: Claim) -> None:
    game, key = sheet.game, sheet.key(Key.ROLL)
    if mode.holder == NOBODY_KEY:
        prompt = sheet.say("is_it_nobody")
    elif mode.holder:
        prompt = sheet.say("is_it_seat", mode.holder)
    else:
        key = sheet.numbers(1, game.players)
        ask = "seat_or_nobody" if game.may_be_unheld else "which_seat"
        prompt = sheet.say("pick_answer" if sheet.panel.has_stick else ask)
    sheet.band(prompt, key, seat=game.seat, above=sheet.say("who_holds", game.open_window or 0))
    _table(sheet, {}, game.open_window)


def reveal(sheet: Sheet, _mode: Reveal) -> None:
    game = sheet.game
    question = sheet.say("really_open", game.open_window or 0)
    sheet.band(sheet.say("reveal"), sheet.key(Key.ROLL), seat=game.seat, above=question)
    _table(sheet, {}, game.open_window)


def robot_roll(sheet: Sheet, mode: RobotWaits) -> None:
    key = None if isinstance(mode, RobotRolls) else sheet.key(Key.ROLL)
    sheet.band(sheet.say("robot_rolls"), key, seat=sheet.game.seat, above=_news(sheet))
    _table(sheet, {})


def robot_step(sheet: Sheet, mode: RobotStep) -> None:
    match mode.step:
        case Remove(window):
            prompt, arrows = sheet.say("robot_removes", window), {window: "lift"}
        case Move(source, target):
            prompt = sheet.say("robot_moves", source, target)
            arrows = {source: "lift", target: "drop"}
        case _:
            prompt, arrows = sheet.say("thinking"), {}
    key = sheet.key(Key.ROLL) if arrows else None
    sheet.band(prompt, key, seat=sheet.game.seat, above=_news(sheet))
    _table(sheet, arrows)


def _table(sheet: Sheet, arrows: Mapping[int, str], focus: int | None = None) -> None:
    _die(sheet)
    draw_board(sheet, sheet.game.windows, sheet.game.unheld, [*arrows, focus], arrows)


def _die(sheet: Sheet) -> None:
    """The face, and under it what is still owed. A past face carries the seat that rolled it."""
    game = sheet.game
    spent = game.roller is not None and not game.mid_turn
    sheet.place(faces.die(game.face, spent=spent), _DIE_X, BAND)
    if spent and game.roller:
        sheet.slab(0, BAND, 12, 8, lit=False)
        sheet.text(sheet.say("seat", game.roller), Font.SMALL, 0, BAND - 1, 11)
    if not game.owed:
        sheet.menu_hint(0, _UNDER_DIE, LEFT)
        return
    # Right-aligned, so that each step clears one sign and moves none.
    for index in range(game.moves_left):
        sheet.art("to_move", LEFT - 9 - 7 * index, 57)
    if game.removal_owed:
        sheet.art("to_box", LEFT - 4 - 7 * game.moves_left - art("to_box").width, 57)


def _news(sheet: Sheet) -> str | None:
    """What the table should know of the last step, until the next one."""
    record = sheet.record
    looked = {event.seat for event in record.asides if isinstance(event, Look)}
    if again := sorted(filter(record.looks_again, looked)):
        return sheet.say("looked_again", ",".join(map(str, again)))
    match record.steps[-1:]:
        case [Roll(face)] if face == GUARD:
            return sheet.say("guard_stops", record.games[-2].seat)
        case [Nobody()]:
            return sheet.say("nobody_holds", record.games[-2].open_window or 0)
    return None
