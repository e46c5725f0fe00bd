"""Bringing phones to the table page: the Wi-Fi, if it is the box's own, and then the address."""

from random import Random
from typing import Final

from companion.controller.intents import Choice, Item
from companion.controller.requests import Dismiss, Invitation, Invite
from companion.controller.state import Mode, Question, State
from companion.controller.view import Ask
from companion.frozen import frozen

_KEEP, _SWITCH_OFF = Item("wifi_on", 1), Item("wifi_off", 2)
_WAITING: Final = Question(Ask.WAITING)


class Inviting(Mode):
    def question(self, state: State) -> Question:
        return _WAITING

    def request(self, state: State) -> Invite:
        return Invite()

    def answer(self, state: State, result: Invitation | None) -> State:
        if not result:
            return state.go(NoPage())
        return state.go(JoinWifi(result) if result.network else OpenPage(result))


class NoPage(Mode):
    def question(self, state: State) -> Question:
        return Question(Ask.NO_PAGE)


@frozen
class JoinWifi(Mode):
    invitation: Invitation

    def question(self, state: State) -> Question:
        return Question(Ask.JOIN_WIFI, (self.invitation.network or "",))

    def secret(self, state: State) -> str | None:
        return self.invitation.password

    def roll(self, state: State, chance: Random) -> State:
        return state.go(OpenPage(self.invitation))


@frozen
class OpenPage(Mode):
    invitation: Invitation

    def question(self, state: State) -> Question:
        return Question(Ask.OPEN_PAGE, (self.invitation.url,))

    def roll(self, state: State, chance: Random) -> State:
        return state.go(KeepWifi()) if self.invitation.network else state.home()

    def undo(self, state: State) -> State:
        return state.go(JoinWifi(self.invitation)) if self.invitation.network else state.home()


class KeepWifi(Mode):
    """Phones go on watching, unless the table says otherwise."""

    def question(self, state: State) -> Question:
        return Question(Ask.KEEP_WIFI)

    def choices(self, state: State) -> tuple[Choice, ...]:
        return _KEEP, _SWITCH_OFF

    def chosen(self, state: State) -> Choice:
        return _KEEP

    def choose(self, state: State, choice: Item) -> State:
        return state.home() if choice == _KEEP else state.go(Dismissing())


class Dismissing(Mode):
    def question(self, state: State) -> Question:
        return _WAITING

    def request(self, state: State) -> Dismiss:
        return Dismiss()

    def answer(self, state: State, result: None) -> State:
        return state.home()
