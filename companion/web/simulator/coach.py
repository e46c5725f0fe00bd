"""Tells the simulator's visitor what to press next."""

from typing import NamedTuple

from companion.controller.modes.cards import Dealing, LookAgain
from companion.controller.modes.menu import Menu
from companion.controller.modes.robot_turn import RobotRolls, RobotStep, RobotWaits
from companion.controller.modes.setup import Seats, Setup
from companion.controller.modes.turn import Claim, DieOnly, Over, Reveal, Tumble, Turn
from companion.controller.state import Table
from companion.game.rules import Phase
from firmware.panels import WINDOW_KEYS, Key


class Advice(NamedTuple):
    text: str  # a key of the language files' `page` table
    keys: tuple[Key, ...] = ()  # to light up
    number: int | None = None  # for the text


def advise(table: Table) -> Advice:
    record, game = table.record, table.record.game
    roll, numbers = (Key.ROLL,), _number_keys(table)
    match table.mode:
        case Tumble():
            return Advice("rolling")
        case DieOnly():
            return Advice("coach_die", roll)
        case _ if table.kit.panel.only_rolls:
            return Advice("coach_one_button", roll)
        case Setup() if record.robots:
            return Advice("coach_setup_robots", roll)
        case Setup():
            return Advice("coach_setup", roll)
        case Seats():
            return Advice("coach_seats", numbers)
        case Dealing(seat, showing=True) | LookAgain(int(seat)):
            return Advice("coach_card", number=record.cards[seat - 1])
        case Dealing(seat) if seat in record.looks:
            return Advice("coach_seen", roll)
        case Dealing(seat):
            return Advice("coach_look", numbers, seat)
        case LookAgain():
            return Advice("coach_look_again", numbers)
        case Turn() if game.phase is Phase.ROLL:
            return Advice("coach_roll", roll, game.seat)
        case Turn() if game.phase is Phase.REMOVE:
            return Advice("coach_remove", numbers)
        case Turn(pick=None):
            return Advice("coach_source", numbers)
        case Turn(pick):
            return Advice("coach_target", numbers, pick)
        case RobotRolls() | RobotStep(None):
            return Advice("robot_plays")
        case RobotWaits():
            return Advice("coach_robot_waits", roll)
        case RobotStep():
            return Advice("coach_robot_step", roll)
        case Claim(None):
            return Advice("coach_claim", numbers, game.open_window)
        case Claim():
            return Advice("coach_confirm", roll)
        case Reveal():
            return Advice("coach_reveal", roll, game.open_window)
        case Over():
            return Advice("coach_over", roll)
        case Menu():
            return Advice("coach_menu", numbers)
        case _:
            return Advice("coach_screen")


def way_to_a_robot(table: Table) -> list[tuple[Key, bool]]:
    """The keys that give seat 2 to the computer and start the game, and whether each is held."""
    if not isinstance(table.mode, Setup) or table.record.robots:
        return []
    stick = table.kit.panel.has_stick
    choose = (Key.RIGHT, Key.PRESS, Key.PRESS) if stick else (Key.KEY2, Key.KEY2)
    return [(Key.UNDO, True), *((key, False) for key in (*choose, Key.ROLL, Key.ROLL))]


def _number_keys(table: Table) -> tuple[Key, ...]:
    choices = table.mode.choices(table)
    if not choices:
        return ()
    if table.kit.panel.has_stick:
        return (Key.PRESS,) if choices.dial is None else (Key.LEFT, Key.RIGHT)
    return tuple(WINDOW_KEYS[number - 1] for number in choices.keys)
