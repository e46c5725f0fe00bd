"""Switching off."""

from random import Random

from companion.controller.requests import PowerOff
from companion.controller.state import Mode, Question, State
from companion.controller.view import Ask
from companion.frozen import frozen


class AskPowerOff(Mode):
    yes_or_no = True

    def question(self, state: State) -> Question:
        return Question(Ask.POWER_OFF)

    def roll(self, state: State, chance: Random) -> State:
        return state.go(Goodbye())


@frozen
class Goodbye(Mode):
    going: bool | None = None  # false if the box may not switch the computer off

    def question(self, state: State) -> Question:
        return Question(Ask.UNPLUG if self.going is False else Ask.GOODBYE)

    def request(self, state: State) -> PowerOff | None:
        return PowerOff() if self.going is None else None

    def answer(self, state: State, result: bool) -> State:
        return state.go(Goodbye(result))
