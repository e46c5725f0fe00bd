"""What the table means by a press, whichever keys the panel has."""

from enum import StrEnum, auto
from typing import Final

from companion.frozen import frozen
from companion.game.record import Look, Undo
from companion.game.rules import IsNotEmpty, Move, Remove

PLACES: Final = 6  # windows, number keys and tiles all lie on one grid of three by two


class Command(StrEnum):
    ROLL = auto()
    HOLD_ROLL = auto()
    UNDO = auto()
    MENU = auto()
    LET_GO = auto()


# Choices: one of up to six things on offer.


@frozen
class Window:
    number: int


@frozen
class Seat:
    number: int


@frozen
class NoSeat:
    """The answer "nobody"."""


@frozen
class Players:
    number: int


@frozen
class Item:
    """A tile. Tiles 1 to 6 fill the screen, and higher ones go on to the next."""

    name: str
    tile: int


@frozen
class SetLanguage:
    code: str


Choice = Window | Seat | NoSeat | Players | Item | SetLanguage


@frozen
class OneMore:
    """A bar more on this window, in a draft."""

    window: int


# What keeping a choice down goes on to mean. A move is made again.
Hold = Move | Look | IsNotEmpty | OneMore


@frozen
class Pressed:
    """A key as such, by what is printed on it. Only the self-test asks for one."""

    label: str


@frozen
class NewGame:
    """Set-up and ROLL in one, for a new table, from wherever the box is."""

    players: int
    dealt: bool = False
    robots: tuple[int, ...] = ()


Intent = Command | Choice | Hold | Pressed | NewGame


@frozen
class Count:
    windows: tuple[int, ...]
    player: int | None = None


@frozen
class Enter:
    """A step from a phone or a program, with the revision that it saw.

    A phone may also touch a window, which is that window's key.
    """

    step: Remove | Move | Count | Undo | Window
    revision: int | None = None
    phone: str | None = None  # which one. A program has none.
