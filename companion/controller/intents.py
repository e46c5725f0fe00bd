"""What the table means by a press, whichever keys the panel has."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Final

AMOUNTS: Final = (1, 5, 10, -1, -5, -10)  # what `Add` may add, in the order of the keys


class Command(StrEnum):
    ROLL = auto()
    UNDO = auto()
    MENU = auto()
    WAIT = auto()  # UNDO is down, and may yet be a tap or a hold
    LET_GO = auto()


# Choices: one of up to six things on offer.


@dataclass(frozen=True, slots=True)
class Window:
    number: int


@dataclass(frozen=True, slots=True)
class Seat:
    number: int


@dataclass(frozen=True, slots=True)
class NoSeat:
    """The answer "nobody"."""


@dataclass(frozen=True, slots=True)
class Players:
    number: int


@dataclass(frozen=True, slots=True)
class Add:
    """More bars on the window that is being recounted, or fewer."""

    bars: int


@dataclass(frozen=True, slots=True)
class Item:
    """A tile. Tiles 1 to 6 fill the screen, and higher ones go on to the next."""

    name: str
    tile: int


@dataclass(frozen=True, slots=True)
class SetLanguage:
    code: str


Choice = Window | Seat | NoSeat | Players | Add | Item | SetLanguage


# Holds: what keeping a choice down goes on to mean.


@dataclass(frozen=True, slots=True)
class MoveAgain:
    source: int
    target: int


@dataclass(frozen=True, slots=True)
class ShowCard:
    seat: int


@dataclass(frozen=True, slots=True)
class IsOpen:
    """The window has no bars, whatever its count."""

    window: int
    steps: int  # how many the game had before the press, which first counted as a tap


@dataclass(frozen=True, slots=True)
class IsNotOpen:
    window: int


Hold = MoveAgain | ShowCard | IsOpen | IsNotOpen | Add


@dataclass(frozen=True, slots=True)
class Pressed:
    """A key as such, by what is printed on it. Only the self-test asks for one."""

    label: str


@dataclass(frozen=True, slots=True)
class NewGame:
    """Set-up and ROLL in one, from wherever the box is."""

    players: int
    dealt: bool = False
    robots: tuple[int, ...] = ()


Intent = Command | Choice | Hold | Pressed | NewGame
