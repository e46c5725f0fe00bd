"""Rows as lines that name their own place and carry their own checksum.

    <12.57 ["move",2,5] b63a6554>

That is event 57 of game 12. A garbled line is noticed, which SQLite alone would not do, and
whole lines can be picked out of a file that SQLite can no longer open.
"""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Final, NamedTuple
from zlib import crc32

from companion.game import record, rules
from companion.game.public import Summary
from companion.game.record import Event
from companion.storage import old_formats
from companion.storage.database import JournalError


class Imported(NamedTuple):
    """Stands before the events of a game from a download. They replace any that came earlier."""

    after: int  # the newest record that was played on this box, or 0
    version: int
    events: int  # how many follow
    looks: tuple[int, ...]  # again, by seat, if the cards were dealt


Content = Event | Summary | Imported
# These names, and the order of each class's fields, are the stored format. A line from an older
# release may lack the last fields, which then have their defaults.
_KINDS: Final[dict[str, type[Any]]] = {
    "settings": record.Settings,
    "begin": record.Begin,
    "look": record.Look,
    "roll": rules.Roll,
    "remove": rules.Remove,
    "move": rules.Move,
    "nobody": rules.Nobody,
    "win": rules.Win,
    "count": rules.Recount,
    "starts": rules.GiveTurn,
    "skip": rules.Skip,
    "stop": rules.StopCounting,
    "emptied": rules.IsEmpty,
    "instead": rules.NobodyInstead,
    "not_empty": rules.IsNotEmpty,
    "quit": rules.Quit,
    "pass": rules.Pass,
    "also": record.Also,
    "reset": record.Reset,
    "leave": record.Leave,
    "return": record.Return,
    "undo": record.Undo,
    "toss": record.Toss,
    "resume": record.Resume,
    "import": Imported,
    "summary": Summary,
}
_NAMES: Final = {kind: name for name, kind in _KINDS.items()}
_LINE: Final = re.compile(rb"<((\d{1,9})\.(\d{1,9}) \[[!-;?-~]{1,890}\]) ([0-9a-f]{8})>")
_ESCAPES: Final = {ord(letter): f"\\u{ord(letter):04x}" for letter in " <=>"}
_LONGEST: Final = 930  # bytes. From about 1,000, SQLite would split a row between two pages.


class BadLine(ValueError): ...


class Line(NamedTuple):
    game: int
    n: int
    text: str

    @property
    def is_summary(self) -> bool:
        return '["summary",' in self.text


def write_line(game: int, index: int, content: Content) -> str:
    """A summary's index is the number of events that it sums up."""
    text = f"{game}.{index} {_text(content)}"
    line = f"<{text} {crc32(text.encode()):08x}>"
    if not _LINE.fullmatch(line.encode()):
        raise JournalError(f"a salvage could not read the line {line:.80}, so it isn't written")
    return line


def is_whole(game: int, index: int, line: bytes) -> bool:
    """Whether the line is as it was written, and belongs in this place."""
    try:
        start, end = b"<%d.%d " % (game, index), b" %08x>" % crc32(line[1:-10])
        return line.startswith(start) and line.endswith(end)
    except (AttributeError, TypeError):  # a garbled row can hold any type
        return False


def read_line(game: int, index: int, line: bytes) -> Any:
    if not is_whole(game, index, line):
        raise BadLine(f"a row of game {game} is garbled or missing")
    try:
        return _content(line[line.index(b" ") + 1 : -10])
    except (KeyError, TypeError, ValueError):
        raise BadLine(f"a row of game {game} is of no known kind") from None


def find_lines(path: Path) -> Iterator[Line]:
    """Every whole line in a file's raw bytes, some of them twice. A missing file has none."""
    if not path.exists():
        return
    with path.open("rb") as file:
        data = b""
        for block in iter(partial(file.read, 2**16), b""):
            data = data[-_LONGEST:] + block
            for match in _LINE.finditer(data):
                if crc32(match[1]) == int(match[4], 16):
                    yield Line(int(match[2]), int(match[3]), match[0].decode())


# A game is made of few different events, and only a roll changes its summary.
@lru_cache(64, typed=True)
def _text(content: Content) -> str:
    values = [_NAMES[type(content)], *(getattr(content, name) for name in content.__match_args__)]
    return json.dumps(values, separators=(",", ":")).translate(_ESCAPES)


@lru_cache(64)
def _content(text: bytes) -> Any:
    name, *values = json.loads(text.decode())
    values = [tuple(value) if isinstance(value, list) else value for value in values]
    if name in old_formats.KINDS:
        return old_formats.OldLine(name, tuple(values))
    return _KINDS[name](*values)
