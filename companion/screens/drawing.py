"""Which screen each question has. One that has none lists its keys.

A screen is given the sheet, and the question's values.
"""

from collections.abc import Callable
from typing import Final

from companion.controller.view import Ask, View
from companion.screens import (
    answers,
    correction,
    escape,
    menu,
    phones,
    play,
    rules,
    self_test,
    setup,
)
from companion.screens.sheet import Sheet

SCREENS: Final[dict[Ask, Callable[..., None]]] = {
    Ask.LANGUAGE: setup.language,
    Ask.PLAYERS: setup.players,
    Ask.ROBOTS: setup.robots,
    Ask.CARD: setup.card,
    Ask.WHOSE_CARD: setup.whose_card,
    Ask.FIRST_ROLL: play.next_roll,
    Ask.ROLL: play.next_roll,
    Ask.ROLL_OR_CORRECT: play.next_roll,
    Ask.ROLLING: play.rolling,
    Ask.LANDED: play.landed,
    Ask.DISCARD: play.step,
    Ask.MOVE_FROM: play.step,
    Ask.MOVE_TO: play.step,
    Ask.UNENTERED: play.unentered,
    Ask.ROLL_ON: play.roll_on,
    Ask.DIE: play.die_only,
    Ask.PLUG_PAD: answers.plug_pad,
    Ask.WHO_HOLDS: answers.who_holds,
    Ask.IS_IT_SEAT: answers.confirm,
    Ask.IS_IT_NOBODY: answers.confirm,
    Ask.NOBODY_INSTEAD: answers.confirm,
    Ask.WON: escape.won,
    Ask.SCORE: escape.score,
    Ask.ROBOT_ROLLS: play.robot,
    Ask.ROBOT_WAITS: play.robot,
    Ask.ROBOT_THINKS: play.robot,
    Ask.ROBOT_DISCARDS: play.robot_step,
    Ask.ROBOT_MOVES: play.robot_step,
    Ask.ROBOT_NEEDS_COUNTS: correction.robot_needs_counts,
    Ask.CORRECT: correction.correct,
    Ask.SAVE_COUNTS: correction.ask_to_save,
    Ask.SAVE_TOTAL: correction.ask_to_save,
    Ask.WHOSE_TURN: answers.which_seat,
    Ask.WHICH_WINDOW: correction.which_window,
    Ask.IS_IT_EMPTY: answers.is_it_empty,
    Ask.MENU: menu.menu,
    Ask.NEW_GAME: answers.which_seat,
    Ask.GOODBYE: menu.goodbye,
    Ask.FAIRNESS: menu.fairness,
    Ask.RULES: rules.rules,
    Ask.JOIN_WIFI: phones.join_wifi,
    Ask.OPEN_PAGE: phones.open_page,
    Ask.KEEP_WIFI: menu.keep_wifi,
    Ask.SELF_TEST: self_test.summary,
    Ask.FAULT: self_test.fault,
    Ask.PRESS_KEY: self_test.press_key,
    Ask.KEYS_TESTED: self_test.keys_tested,
}


def draw(view: View, secret: int | str | None = None, elapsed: float = 0) -> Sheet:
    sheet = Sheet(view, secret, elapsed)
    SCREENS.get(view.question.ask, answers.ask)(sheet, *view.question.values)
    return sheet
