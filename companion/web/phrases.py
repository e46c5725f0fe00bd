"""What the pages say, in no language yet: each viewer's browser fills in its own words."""

from collections.abc import Collection
from typing import TypedDict

from companion.game.rules import GUARD, Face


class Phrase(TypedDict):
    """`text` is a key of the language files' `page` table, and `values` fill its blanks.

    A value is a number, a key's label, another phrase, or a list of these.
    """

    text: str
    values: tuple[object, ...]


def phrase(text: str, *values: object) -> Phrase:
    return {"text": text, "values": values}


def name_seat(seat: int, robots: Collection[int]) -> Phrase:
    return phrase("robot" if seat in robots else "player", seat)


def name_face(face: Face | None) -> Phrase:
    if face is None:
        return phrase("no_face")
    return phrase("guard") if face == GUARD else phrase("bars", face)
