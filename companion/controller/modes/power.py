"""Switching off."""

from typing import Final

from companion.controller.requests import PowerOff
from companion.controller.state import Prompt, State, go, yes_or_no
from companion.controller.view import Ask, Question

_GOODBYE: Final = Question(Ask.GOODBYE, topic="menu")
_UNPLUG: Final = Question(Ask.UNPLUG, topic="menu", roll="go_on")


def ask_power_off(state: State) -> Prompt:
    return yes_or_no(Ask.POWER_OFF, go(_power_off))


def _power_off(state: State) -> Prompt:
    def say(state: State, is_going: bool) -> State:
        return state.go(lambda _: Prompt(_GOODBYE if is_going else _UNPLUG))

    return Prompt(_GOODBYE, job=(PowerOff(), say))
