"""Games as rows: how they are written, and how they are read back and checked."""

import sqlite3
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Final, NamedTuple

from companion.game.public import Summary
from companion.game.record import Leave, Record
from companion.game.rules import IllegalStep
from companion.storage import index, old_formats
from companion.storage.database import Damaged, is_damage
from companion.storage.lines import BadLine, Content, Imported, is_whole, read_line, write_line

PUT_EVENT: Final = "INSERT OR REPLACE INTO events VALUES (?, ?, ?)"
_PUT_SUMMARY: Final = "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)"
_LINES: Final = "SELECT line FROM events WHERE game = ? ORDER BY n"
_NEXT_ROW: Final = "SELECT coalesce(max(n) + 1, 0) FROM events WHERE game = ?"
_FIRST_LINE: Final = """
    SELECT game, line FROM events
    WHERE n = 0 AND game = (SELECT max(game) FROM events WHERE game < ?)
"""


class Stored(NamedTuple):
    """A game as far as it can be read."""

    record: Record
    rows: int
    is_imported: bool


class DamagedGame(Damaged):
    """`is_whole` if only the game's summary is damaged."""

    def __init__(self, text: str, readable: Stored, is_whole: bool) -> None:
        super().__init__(text)
        self.readable, self.is_whole = readable, is_whole


class InPlay(NamedTuple):
    """The game in play, the record that the table can go back or on to, and the highest number."""

    current: Record
    other_game: Record | None = None
    last_game: int = 0

    @property
    def records(self) -> dict[int, Record]:
        return {record.number: record for record in (self.current, self.other_game) if record}


def write_record(connection: sqlite3.Connection, record: Record, first: int = 0) -> str | None:
    """Store a record's events from index `first`, and its summary. Return the last event's line."""
    if first >= len(record.log):
        return None
    # Once it is out of play, the index has it as it stands. No other press pays for that.
    if not first or Leave in map(type, record.log[first:]):
        index.put(connection, record.number, record.id, index.steps_of(record))
    return append_rows(connection, record.log[first:], Summary.of(record))


def append_rows(connection: sqlite3.Connection, rows: Sequence[Content], summary: Summary) -> str:
    number = summary.game
    (first,) = connection.execute(_NEXT_ROW, (number,)).fetchone()
    lines = [(number, n, write_line(number, n, content)) for n, content in enumerate(rows, first)]
    connection.executemany(PUT_EVENT, lines)
    place = number, first + len(rows)
    connection.execute(_PUT_SUMMARY, (*place, write_line(*place, summary)))
    return lines[-1][-1] if lines else ""


@contextmanager
def one_moment(connection: sqlite3.Connection) -> Iterator[None]:
    """The reads below take several queries, and a commit must not fall between them."""
    connection.execute("BEGIN")
    try:
        yield
    finally:
        connection.rollback()


def last_game(connection: sqlite3.Connection) -> int:
    """The number of the newest record, or 0."""
    query = "SELECT (SELECT max(game) FROM events), (SELECT max(game) FROM summaries)"
    by_events, by_summaries = connection.execute(query).fetchone()
    if by_events != by_summaries:
        raise Damaged("its last game is garbled or missing")
    return int(by_events or 0)


def played_here(connection: sqlite3.Connection) -> Iterator[int]:
    """The numbers of the records that began on this box, the newest first."""
    below = last_game(connection) + 1
    while row := connection.execute(_FIRST_LINE, (below,)).fetchone():
        first, below = None, row[0]
        with suppress(BadLine):  # reading that game will name the damage
            first = read_line(below, 0, row[1])
        match first:
            case Imported(after) | old_formats.OldLine("imported", (after, *_)):
                below = after + 1
            case _:
                yield below


def read_in_play(connection: sqlite3.Connection) -> InPlay:
    last, numbers = last_game(connection), played_here(connection)
    if not (number := next(numbers, 0)):
        return InPlay(Record(last + 1), None, last)
    current, other = read_game(connection, number).record, None
    while current.set_aside and (number := next(numbers, 0)):
        current, other = read_game(connection, number).record, current
    if not other and (number := next(numbers, 0)):
        earlier, damage = read_anyhow(connection, number)  # which need not alarm the table
        is_sound = not (earlier.is_imported or (damage and not damage.is_whole))
        other = earlier.record if is_sound else None
    return InPlay(current, other, last)


def read_game(connection: sqlite3.Connection, number: int) -> Stored:
    """Replay a game, which is empty if there is none. Raises `DamagedGame`."""
    rows, all_read = [], False
    with _up_to_damage():
        for n, (line,) in enumerate(connection.execute(_LINES, (number,))):
            rows.append(read_line(number, n, line))
        all_read = True
    game = _replay(number, rows)
    if not game:  # Whole lines break the rules if two journals were mixed.
        sound = bisect(range(1, len(rows) + 1), False, key=lambda n: not _replay(number, rows[:n]))
        game = _replay(number, rows[:sound])
    assert game
    # The summary counts the rows, since SQLite can drop some without a word.
    count = _summed_up(connection, number)
    if not all_read or game.rows < max(len(rows), count or 0):
        raise DamagedGame(f"game {number} breaks off after {game.rows} events", game, False)
    if count != len(rows):
        raise DamagedGame(f"the summary of game {number} is garbled or missing", game, True)
    return game


def read_anyhow(connection: sqlite3.Connection, number: int) -> tuple[Stored, DamagedGame | None]:
    try:
        return read_game(connection, number), None
    except DamagedGame as damage:
        return damage.readable, damage


def looks_whole(connection: sqlite3.Connection, number: int) -> bool:
    """Check a game's rows, in a small part of the time that replaying it takes."""
    with _up_to_damage():
        lines = connection.execute(_LINES, (number,)).fetchall()
        return len(lines) == _summed_up(connection, number) and all(
            is_whole(number, n, line) for n, (line,) in enumerate(lines)
        )
    return False


def read_summaries(connection: sqlite3.Connection, first: int, last: int) -> dict[int, Summary]:
    """By game, without those that can't be read."""
    query, found = "SELECT game, n, line FROM summaries WHERE game BETWEEN ? AND ?", {}
    with _up_to_damage():
        for row in connection.execute(query, (first, last)):
            with suppress(BadLine):
                found[row[0]] = read_line(*row)
    return found


def _summed_up(connection: sqlite3.Connection, number: int) -> int | None:
    """How many events the game's summary counts: 0 if it has none, and None if that is garbled."""
    with _up_to_damage():
        query = "SELECT n, line FROM summaries WHERE game = ?"
        row = connection.execute(query, (number,)).fetchone()
        if row is None:
            return 0
        if is_whole(number, *row):
            return int(row[0])
    return None


def _replay(number: int, rows: list[Any]) -> Stored | None:
    """None if the rows break the rules."""
    start = max((n + 1 for n, row in enumerate(rows) if isinstance(row, Imported)), default=0)
    events, looks = old_formats.split_import(rows[start:])
    try:
        record = Record(number).after(*old_formats.convert(events))
    except IllegalStep:
        return None
    if start and len(events) == (mark := rows[start - 1]).events:  # and no salvage has cut it
        record, looks = record._replace(unlogged=mark.version - record.version), mark.looks
    if looks:
        seen = (seat for seat, again in enumerate(looks, 1) for _ in range(1 + again))
        record = record._replace(looks=tuple(seen))
    return Stored(record, len(rows), len(events) < len(rows))


@contextmanager
def _up_to_damage() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError) as error:
        if not is_damage(error):
            raise
