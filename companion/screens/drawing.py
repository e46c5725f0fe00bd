"""Which screen each mode has."""

from collections.abc import Callable
from typing import Any, Final

from companion.controller.modes import cards, turn
from companion.controller.modes import menu as menu_modes
from companion.controller.modes import recount as recount_modes
from companion.controller.modes import robot_turn as robot_turn
from companion.controller.modes import setup as setup_modes
from companion.controller.state import Table
from companion.screens import address, escape, menu, play, recount, setup
from companion.screens.sheet import Sheet

SCREENS: Final[dict[type, Callable[[Sheet, Any], None]]] = {
    setup_modes.Setup: setup.setup,
    setup_modes.Seats: setup.seats,
    cards.Dealing: setup.dealing,
    cards.LookAgain: setup.look_again,
    turn.Turn: play.turn,
    turn.Tumble: play.tumble,
    turn.Claim: play.claim,
    turn.Reveal: play.reveal,
    turn.DieOnly: play.die_only,
    turn.Over: escape.escape,
    robot_turn.RobotWaits: play.robot_roll,
    robot_turn.RobotStep: play.robot_step,
    recount_modes.Counts: recount.counts,
    recount_modes.Adjust: recount.adjust,
    recount_modes.WhoseTurn: recount.whose_turn,
    recount_modes.Unheld: recount.unheld,
    menu_modes.Menu: menu.menu,
    menu_modes.AskNewGame: menu.ask_new_game,
    menu_modes.AskPowerOff: menu.ask_power_off,
    menu_modes.Goodbye: menu.goodbye,
    menu_modes.Unplug: menu.unplug,
    menu_modes.Fairness: menu.fairness,
    menu_modes.Address: address.address,
}


def draw(table: Table, elapsed: float = 0) -> Sheet:
    """`elapsed` is how many seconds the mode has lasted, for those that are animated."""
    sheet = Sheet(table, elapsed)
    kind = next(kind for kind in type(table.mode).__mro__ if kind in SCREENS)
    SCREENS[kind](sheet, table.mode)
    return sheet
