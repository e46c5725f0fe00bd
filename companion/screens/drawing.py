"""Which screen each question has. One that has none is a yes or no.

A screen is given the sheet, and the question's values.
"""

from collections.abc import Callable
from typing import Final

from companion.controller.view import Ask, View
from companion.screens import escape, menu, phones, play, recount, rules, self_test, setup
from companion.screens.sheet import Sheet

SCREENS: Final[dict[Ask, Callable[..., None]]] = {
    Ask.LANGUAGE: setup.language,
    Ask.PLAYERS: setup.players,
    Ask.ROBOTS: setup.robots,
    Ask.PASS_TO: setup.pass_to,
    Ask.CARD: setup.card,
    Ask.CARD_SEEN: setup.card_seen,
    Ask.WHOSE_CARD: setup.whose_card,
    Ask.FIRST_ROLL: play.roll,
    Ask.ROLL: play.roll,
    Ask.ROLLING: play.rolling,
    Ask.LANDED: play.landed,
    Ask.DISCARD: play.discard,
    Ask.MOVE_FROM: lambda sheet, _moves: play.move(sheet),
    Ask.MOVE_TO: play.move,
    Ask.UNTAPPED: play.roll,
    Ask.ROLL_ON: play.roll,
    Ask.DIE: play.die_only,
    Ask.WHO_HOLDS: play.who_holds,
    Ask.IS_IT_SEAT: play.confirm,
    Ask.IS_IT_NOBODY: play.confirm,
    Ask.IS_IT_EMPTY: play.confirm,
    Ask.WON: escape.won,
    Ask.SCORE: escape.score,
    Ask.ROBOT_ROLLS: play.roll,
    Ask.ROBOT_WAITS: play.roll,
    Ask.ROBOT_THINKS: play.roll,
    Ask.ROBOT_DISCARDS: play.discard,
    Ask.ROBOT_MOVES: play.move,
    Ask.ROBOT_NEEDS_COUNTS: play.roll,
    Ask.COUNTS: recount.counts,
    Ask.BARS_ON: recount.bars_on,
    Ask.PROPOSAL: recount.bars_on,
    Ask.WHOSE_TURN: recount.whose_turn,
    Ask.WRONG_CROSS: recount.wrong_cross,
    Ask.MENU: menu.menu,
    Ask.POWER_OFF: menu.power_off,
    Ask.GOODBYE: menu.goodbye,
    Ask.UNPLUG: menu.unplug,
    Ask.WAITING: menu.waiting,
    Ask.FAIRNESS: menu.fairness,
    Ask.RULES: rules.rules,
    Ask.JOIN_WIFI: phones.join_wifi,
    Ask.OPEN_PAGE: phones.open_page,
    Ask.KEEP_WIFI: phones.keep_wifi,
    Ask.NO_PAGE: phones.no_page,
    Ask.SELF_TEST: self_test.summary,
    Ask.FAULT: self_test.fault,
    Ask.PRESS_KEY: self_test.press_key,
    Ask.KEYS_TESTED: self_test.keys_tested,
}


def draw(view: View, secret: int | str | None = None, elapsed: float = 0) -> Sheet:
    sheet = Sheet(view, secret, elapsed)
    SCREENS.get(view.question.ask, menu.yes_or_no)(sheet, *view.question.values)
    return sheet
