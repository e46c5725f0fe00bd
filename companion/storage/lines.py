"""Rows as lines that name their own place and carry their own checksum.

    <12.57 ["move",2,5] b63a6554>

That is event 57 of game 12. A garbled line is noticed, which SQLite alone would not do, and
whole lines can be picked out of a file that SQLite can no longer open.
"""

import json
import re
from collections.abc import Generator
from dataclasses import fields
from mmap import mmap
from typing import Any, Final
from zlib import crc32

from companion.game.public import Summary
from companion.game.record import (
    Begin,
    Event,
    Leave,
    Look,
    OldRecount,
    Return,
    Settings,
    Toss,
    Undo,
)
from companion.game.rules import Move, Nobody, Recount, Remove, Roll, Win

# These names, and the order of each class's fields, are the stored format.
_KINDS: Final[dict[str, type[Event | Summary]]] = {
    "settings": Settings,
    "begin": Begin,
    "look": Look,
    "roll": Roll,
    "remove": Remove,
    "move": Move,
    "nobody": Nobody,
    "win": Win,
    "recount": OldRecount,
    "counted": Recount,
    "leave": Leave,
    "return": Return,
    "undo": Undo,
    "toss": Toss,
    "summary": Summary,
}
_NAMES: Final = {kind: name for name, kind in _KINDS.items()}
_LINE: Final = re.compile(rb"<((\d{1,9})\.(\d{1,9}) (\[[!-;?-~]{1,400}\])) ([0-9a-f]{8})>")


class BadLine(ValueError): ...


def write_line(game: int, index: int, content: Event | Summary) -> str:
    """A summary's index is the number of events that it sums up."""
    values = [_NAMES[type(content)], *(getattr(content, field.name) for field in fields(content))]
    text = f"{game}.{index} {json.dumps(values, separators=(',', ':'))}"
    return f"<{text} {crc32(text.encode()):08x}>"


def read_line(game: int, index: int, line: object) -> Any:
    match = _LINE.fullmatch(line) if isinstance(line, bytes) else None
    if not match or not _is_whole(match) or _place(match) != (game, index):
        raise BadLine(f"a row of game {game} is garbled or missing")
    try:
        name, *values = json.loads(match[4].decode())
        values = [tuple(value) if isinstance(value, list) else value for value in values]
        return _KINDS[name](*values)
    except (KeyError, TypeError, ValueError):
        raise BadLine(f"a row of game {game} is of no known kind") from None


def find_lines(data: bytes | mmap) -> Generator[tuple[int, int, str], None, None]:
    """Every whole line in raw bytes, with its game and index."""
    for match in _LINE.finditer(data):
        if _is_whole(match):
            yield *_place(match), match[0].decode()


def is_summary(line: str) -> bool:
    return '["summary",' in line


def _is_whole(match: re.Match[bytes]) -> bool:
    return crc32(match[1]) == int(match[5], 16)


def _place(match: re.Match[bytes]) -> tuple[int, int]:
    return int(match[2]), int(match[3])
