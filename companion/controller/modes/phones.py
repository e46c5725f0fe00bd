"""Bringing phones to the table page: the Wi-Fi, if it is the box's own, and then the address."""

from functools import partial
from typing import Final

from companion.controller.intents import Command, Item
from companion.controller.requests import Dismiss, Invitation, Invite
from companion.controller.state import Prompt, State, go
from companion.controller.view import Ask, Question

_KEEP, _SWITCH_OFF = Item("wifi_on", 1), Item("wifi_off", 2)
_WAITING: Final = Question(Ask.WAITING, topic="phones", pace="fleeting")


def invite(state: State) -> Prompt:
    return Prompt(_WAITING, job=(Invite(), _invited))


def _invited(state: State, invitation: Invitation | None) -> State:
    if not invitation:
        return state.go(lambda _: Prompt(Question(Ask.NO_PAGE, topic="phones", roll="go_on")))
    return state.go(partial(_join_wifi if invitation.network else _open_page, way=invitation))


def _join_wifi(state: State, way: Invitation) -> Prompt:
    question = Question(Ask.JOIN_WIFI, (way.network or "",), topic="phones", roll="go_on")
    return Prompt(question, {Command.ROLL: go(partial(_open_page, way=way))}, secret=way.password)


def _open_page(state: State, way: Invitation) -> Prompt:
    question = Question(Ask.OPEN_PAGE, (way.url,), topic="phones", roll="go_on")
    if not way.network:
        return Prompt(question, secret=way.key)
    back = go(partial(_join_wifi, way=way))
    return Prompt(question, {Command.ROLL: go(_keep_wifi), Command.UNDO: back}, secret=way.key)


def _keep_wifi(state: State) -> Prompt:
    """Phones go on watching, unless the table says otherwise."""
    question = Question(Ask.KEEP_WIFI, topic="phones", wants_choice=True, chosen=_KEEP)
    return Prompt(question, {_KEEP: State.home, _SWITCH_OFF: go(_dismiss)})


def _dismiss(state: State) -> Prompt:
    return Prompt(_WAITING, job=(Dismiss(), lambda state, _: state.home()))
