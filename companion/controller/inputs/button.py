"""One button. A tap rolls, moves on or says no. A hold opens the menu, picks or says yes."""

from companion.controller.inputs.grid import beside, by_place, place_of
from companion.controller.inputs.holds import Point
from companion.controller.inputs.keys import Input, Meaning
from companion.controller.intents import Command, Intent
from companion.controller.view import Question
from firmware.panels import Key


class OneButton(Input):
    kind = "button"

    def cursor(self, question: Question) -> int | None:
        return None if question.dial else self.pointer or place_of(question.chosen)

    def keys_for(self, intent: Intent, question: Question) -> tuple[Key, ...]:
        return (Key.ROLL,)

    def _meaning(self, key: Key, question: Question) -> Meaning:
        choices = by_place((*question.takes, *question.refuses))
        if question.yes_or_no:
            return Command.UNDO, Command.HOLD_ROLL if question.hold_roll else Command.ROLL
        if question.dial:
            return choices[beside(choices, place_of(question.chosen) or 0)], Command.ROLL
        if cursor := self.cursor(question):
            return Point(beside(choices, cursor)), choices[cursor]
        return Command.ROLL, Command.MENU
