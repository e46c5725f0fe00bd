"""Switching off."""

from companion.controller.intents import Command
from companion.controller.question import IN_MENU, SAY_NO, Picture, ask
from companion.controller.requests import PowerOff
from companion.controller.state import Prompt, State, go
from companion.languages import say


def ask_power_off(state: State) -> Prompt:
    answers = {Command.ROLL: say("say_yes"), **SAY_NO}
    question = ask("power_off", heading=IN_MENU, answers=answers, yes_or_no=True)
    return Prompt(question, {Command.ROLL: go(_power_off)})


def _power_off(state: State) -> Prompt:
    goodbye = ask("goodbye", layout=Picture("moon", say("goodbye_text")), heading=IN_MENU)
    unplug = ask("unplug", heading=IN_MENU, answers={Command.ROLL: say("unplug_roll")})

    def show(state: State, is_going: bool) -> State:
        return state.go(lambda _: Prompt(goodbye if is_going else unplug))

    return Prompt(goodbye, job=(PowerOff(), show))
