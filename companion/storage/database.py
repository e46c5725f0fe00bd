"""The journal's file: its name, version and tables, and how a game is read from them."""

import sqlite3
from pathlib import Path
from typing import Final

from companion.game.public import Summary
from companion.game.record import Record
from companion.storage.lines import read_line, write_line

FILE_NAME: Final = "journal.sqlite"
VERSION: Final = 1
SCHEMA: Final = f"""
    CREATE TABLE events (
        game INTEGER, n INTEGER, line TEXT NOT NULL, PRIMARY KEY (game, n)
    ) WITHOUT ROWID;
    CREATE TABLE summaries (game INTEGER PRIMARY KEY, n INTEGER NOT NULL, line TEXT NOT NULL);
    PRAGMA user_version = {VERSION};
"""
PUT_EVENT: Final = "INSERT OR REPLACE INTO events VALUES (?, ?, ?)"
PUT_SUMMARY: Final = "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)"

_MAGIC: Final = b"SQLite format 3\0"
_SMALLEST_PAGE: Final = 512
# SQLITE_ERROR is what a missing table gives.
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class JournalError(Exception):
    """The journal can't be used. The text is one line for the user."""


class Unreadable(JournalError): ...


class Damaged(ValueError): ...


def sidecar(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def is_damage(error: Exception) -> bool:
    """Tell a broken file from a disk that is merely full, busy or read-only."""
    if isinstance(error, sqlite3.Error):
        return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF in _DAMAGE
    return isinstance(error, ValueError)


def connect(path: Path, options: str) -> sqlite3.Connection:
    """Open an existing journal of this version, with SQLite's URI `options`."""
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True, timeout=0.25)
    connection.text_factory = bytes
    try:
        _check_version(path, connection.execute("PRAGMA user_version").fetchone()[0])
        connection.execute("SELECT 1 FROM events, summaries LIMIT 0")
    except BaseException:
        connection.close()
        raise
    return connection


def check_header(path: Path) -> None:
    """Judge the file without SQLite, which would create files beside it.

    Closing a file drops this process's POSIX locks on it, so no connection may be open.
    """
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_MAGIC) or len(header) < 100:
        raise Damaged("it is not an SQLite file")
    _check_version(path, int.from_bytes(header[60:64]))
    if header[18] > 2:  # SQLite would take it for a file that may only be read
        raise Damaged("its header is garbled")
    if path.stat().st_size % max(_SMALLEST_PAGE, int.from_bytes(header[16:18])):
        raise Damaged("it is cut short")


def _check_version(path: Path, version: int) -> None:
    if version > VERSION:
        raise JournalError(
            f"{path} was saved by a newer version (format {version}; this one reads {VERSION}). "
            "It is left untouched: upgrade, or choose another --state-dir."
        )
    if version != VERSION:
        raise Damaged("it has no format version")


def last_game(connection: sqlite3.Connection) -> int:
    """The number of the newest record, or 0."""
    query = "SELECT (SELECT max(game) FROM events), (SELECT max(game) FROM summaries)"
    by_events, by_summaries = connection.execute(query).fetchone()
    if by_events != by_summaries:
        raise Damaged("its last game is garbled or missing")
    return int(by_events or 0)


def read_record(connection: sqlite3.Connection, number: int) -> Record:
    """Replay a game. Its summary counts its events, since SQLite can drop rows silently."""
    query = """
        SELECT n, line FROM events WHERE game = :game
        UNION ALL SELECT n, NULL FROM summaries WHERE game = :game ORDER BY n
    """  # one statement, so that both tables are read at the same moment
    rows = connection.execute(query, {"game": number}).fetchall()
    if rows and rows.pop() != (len(rows), None):
        raise Damaged(f"the end of game {number} is missing")
    record = Record(number)
    for index, (_, line) in enumerate(rows):
        record = record.after(read_line(number, index, line))
    return record


def write_record(connection: sqlite3.Connection, record: Record, first: int = 0) -> None:
    """Store a record's events from index `first`, and its summary."""
    game, count = record.number, len(record.log)
    if first < count:
        for index, event in enumerate(record.log[first:], first):
            connection.execute(PUT_EVENT, (game, index, write_line(game, index, event)))
        connection.execute(PUT_SUMMARY, (game, count, write_line(game, count, Summary.of(record))))
