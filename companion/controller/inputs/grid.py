"""Where each choice lies on the grid of three by two that keys, windows and tiles share."""

from collections.abc import Iterable
from typing import Final, TypeVar

from companion.controller.intents import (
    PLACES,
    Intent,
    Item,
    NoSeat,
    OneMore,
    Players,
    Seat,
    SetLanguage,
    Window,
)
from companion.game.record import Look
from companion.game.rules import IsNotEmpty, Move
from companion.languages import LANGUAGES

COLUMNS: Final = 3

_I = TypeVar("_I", bound=Intent)


def place_of(intent: Intent | None) -> int | None:
    """From 1. None for an intent that has a key of its own, or none."""
    match intent:
        case Window(place) | Seat(place) | Players(place) | Item(tile=place):
            return place
        case Look(place) | OneMore(place) | IsNotEmpty(place) | Move(target=place):
            return place
        case NoSeat():
            return PLACES
        case SetLanguage(code):
            return LANGUAGES.index(code) + 1
    return None


def by_place(intents: Iterable[_I]) -> dict[int, _I]:
    return {place: intent for intent in intents if (place := place_of(intent))}


def beside(places: Iterable[int], place: int, forward: bool = True) -> int:
    """The next of `places` in one direction, wrapping round."""
    ordered = sorted(places, reverse=not forward)
    return next((p for p in ordered if (p > place if forward else p < place)), ordered[0])
