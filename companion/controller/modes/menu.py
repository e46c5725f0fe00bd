"""The menu, whose six tiles lie like the window keys, and the screens behind it."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from random import Random
from typing import assert_never

from companion.controller.modes.cards import LookAgain
from companion.controller.modes.recount import Counts, as_it_stands
from companion.controller.modes.setup import Seats
from companion.controller.requests import FIND_ADDRESS, POWER_OFF, CountFaces, Request
from companion.controller.state import Choices, Cue, Mode, Table
from companion.game.public import Summary
from companion.languages import LANGUAGES


class Item(StrEnum):
    RECOUNT = auto()
    NEW_GAME = auto()
    CARDS = auto()
    ROBOTS = auto()
    LANGUAGE = auto()
    SOUND = auto()
    POWER = auto()
    MORE = auto()
    FAIRNESS = auto()
    PHONES = auto()
    MY_CARD = auto()
    BACK = auto()


@dataclass(frozen=True)
class Menu(Mode):
    more: bool = False

    def items(self, table: Table) -> dict[int, Item]:
        """By key. An item keeps its key whatever else is on offer."""
        record = table.record
        shared = {3: Item.LANGUAGE, 4: Item.SOUND, 5: Item.POWER}
        extras = {1: Item.FAIRNESS} | ({2: Item.PHONES} if table.kit.has_page else {})
        if table.kit.panel.only_rolls:
            return extras | shared | {6: Item.BACK}
        if self.more:
            secret = record.cards and not record.dealing_to and not record.game.winner
            return extras | ({3: Item.MY_CARD} if secret else {}) | {6: Item.BACK}
        if record.begin:
            return {1: Item.RECOUNT, 2: Item.NEW_GAME} | shared | {6: Item.MORE}
        return {1: Item.CARDS, 2: Item.ROBOTS} | shared | {6: Item.MORE}

    def choices(self, table: Table) -> Choices:
        return Choices(tuple(self.items(table)))

    def number(self, table: Table, key: int) -> Table:
        item = self.items(table).get(key)
        return self._open(table, item) if item else table

    def _open(self, table: Table, item: Item) -> Table:
        record, chosen = table.record, table.record.settings
        match item:
            case Item.RECOUNT:
                if record.game.winner:
                    return table.refuse("game_over")
                if record.dealing_to:
                    return table.refuse("look_first")
                return table.go(Counts(as_it_stands(record.game)))
            case Item.NEW_GAME:
                return table.new_game() if record.game.winner else table.go(AskNewGame())
            case Item.CARDS:
                if chosen.robots:
                    return table.refuse("robots_need_cards")
                told = "cards_real" if chosen.dealt else "cards_dealt"
                return table.choose(dealt=not chosen.dealt).tell(told)
            case Item.ROBOTS:
                return table.go(Seats())
            case Item.LANGUAGE:
                following = (LANGUAGES.index(table.language) + 1) % len(LANGUAGES)
                return table.choose(language=LANGUAGES[following])
            case Item.SOUND:
                if table.kit.panel.buzzer is None:
                    return table.refuse("no_buzzer")
                return table.choose(sound=not chosen.sound).go(self, Cue.OPEN)
            case Item.POWER:
                return table.go(AskPowerOff())
            case Item.MORE:
                return replace(table, mode=Menu(more=True), pointer=1)
            case Item.FAIRNESS:
                return table.go(Fairness())
            case Item.PHONES:
                return table.go(Address())
            case Item.MY_CARD:
                return table.go(LookAgain())
            case Item.BACK:
                return table.go(Menu()) if self.more else table.home()
            case _:
                assert_never(item)


class AskNewGame(Mode):
    def roll(self, table: Table, chance: Random) -> Table:
        return table.new_game()


class AskPowerOff(Mode):
    def roll(self, table: Table, chance: Random) -> Table:
        return table.go(PoweringOff())


class Goodbye(Mode):
    pass


class PoweringOff(Goodbye):
    def request(self, table: Table) -> Request:
        return POWER_OFF

    def answer(self, table: Table, result: bool) -> Table:
        return table.go(Goodbye() if result else Unplug())


class Unplug(Mode):
    """The box may not switch the computer off."""


@dataclass(frozen=True)
class Fairness(Mode):
    counts: tuple[int, ...] | None = None

    def request(self, table: Table) -> Request | None:
        return None if self.counts else CountFaces(Summary.of(table.record))

    def answer(self, table: Table, result: tuple[int, ...]) -> Table:
        return table.go(Fairness(result))


@dataclass(frozen=True)
class Address(Mode):
    url: str | None = None  # empty if the page can't be reached

    def request(self, table: Table) -> Request | None:
        return FIND_ADDRESS if self.url is None else None

    def answer(self, table: Table, result: str | None) -> Table:
        return table.go(Address(result or ""))
