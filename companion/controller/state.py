"""All that the box knows at one moment, and the interface of its modes."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf
from random import Random
from typing import Any, Final, NamedTuple, Self

from companion.controller.requests import Request
from companion.game.record import Event, Record
from companion.languages import LANGUAGES
from firmware.panels import KEYS, Key, Panel


class Kit(NamedTuple):
    """What the box is made of, and how it is configured."""

    panel: Panel = KEYS
    language: str = "en"
    has_page: bool = False


class Cue(Enum):
    ROLL = auto()
    GUARD = auto()
    REFUSAL = auto()
    OPEN = auto()
    ESCAPE = auto()
    LOOK = auto()


class Notice(NamedTuple):
    """A line in the top band until the next press. `text` is a key of the language files."""

    text: str
    values: tuple[int, ...] = ()
    alert: bool = False


class Choices(NamedTuple):
    """The number keys that mean something now, for a panel that has to point at them.

    With a `dial`, the stick steps on from that value and picks at once. Without one, it moves a
    cursor over the keys' grid of three by two.
    """

    keys: tuple[int, ...]
    dial: int | None = None


class Mode:
    """A screen's behaviour. Each method returns the table after one kind of input."""

    lasts = inf  # seconds until `time_up`
    animated = False

    def choices(self, table: "Table") -> Choices | None:
        return None

    def request(self, table: "Table") -> Request | None:
        """Slow work for the daemon to do off its loop. The result comes back to `answer`."""
        return None

    def roll(self, table: "Table", chance: Random) -> "Table":
        return table.home()

    def undo(self, table: "Table") -> "Table":
        return table.home()

    def number(self, table: "Table", key: int) -> "Table":
        return table

    def hold(self, table: "Table", key: int) -> "Table":
        return table

    def let_go(self, table: "Table") -> "Table":
        return table

    def leave(self, table: "Table") -> "Table":
        """The menu key is about to end this mode."""
        return table

    def time_up(self, table: "Table", chance: Random) -> "Table":
        return table

    def answer(self, table: "Table", result: Any) -> "Table":
        return table


# Stands for whichever mode the record calls for. `routing` puts that one in its place.
HOME: Final = Mode()


@dataclass(frozen=True, slots=True)
class Table:
    kit: Kit
    record: Record
    mode: Mode = HOME
    notice: Notice | None = None
    cue: Cue | None = None  # how the last change sounds
    pointer: int = 1
    holdable: bool = False  # false if the key that is down has led to another screen
    warnings: tuple[str, ...] = ()  # shown one after another, each until a press
    saving: bool = True

    @property
    def language(self) -> str:
        chosen = self.record.settings.language
        return chosen if chosen in LANGUAGES else self.kit.language

    @property
    def cursor(self) -> int | None:
        """The number key that is pointed at, on a panel that has none to press."""
        choices = None if Key.KEY1 in self.kit.panel.pins else self.mode.choices(self)
        if not choices or choices.dial is not None:
            return None
        return self.pointer if self.pointer in choices.keys else choices.keys[0]

    def go(self, mode: Mode, cue: Cue | None = None) -> Self:
        return replace(self, mode=mode, cue=cue or self.cue)

    def home(self) -> Self:
        return self.go(HOME)

    def log(self, event: Event) -> Self:
        return replace(self, record=self.record.after(event))

    def choose(self, **settings: Any) -> Self:
        chosen = replace(self.record.settings, **settings)
        return self if chosen == self.record.settings else self.log(chosen)

    def new_game(self) -> Self:
        return replace(self, record=self.record.following(), mode=HOME)

    def tell(self, text: str, *values: int) -> Self:
        return replace(self, notice=Notice(text, values))

    def refuse(self, text: str, *values: int) -> Self:
        return replace(self, notice=Notice(text, values, alert=True), cue=Cue.REFUSAL)
