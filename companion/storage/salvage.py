"""Builds a sound journal from whatever lines a damaged one still holds."""

import mmap
import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Final

from companion.game.record import Record
from companion.storage.database import PUT_EVENT, SCHEMA, sidecar, write_record
from companion.storage.lines import find_lines, is_summary, read_line

# Old pages hold earlier summaries of the same game.
_PUT_FULLEST_SUMMARY: Final = """
    INSERT INTO summaries VALUES (?, ?, ?)
    ON CONFLICT (game) DO UPDATE SET n = excluded.n, line = excluded.line WHERE excluded.n > n
"""
_GAMES_WITH_GAPS: Final = """
    SELECT game FROM events LEFT JOIN summaries USING (game) GROUP BY game
    HAVING count(*) != max(events.n) + 1 OR count(*) IS NOT summaries.n
"""


def salvage(path: Path, into: sqlite3.Connection) -> None:
    """Fill an empty database from the bytes of `path` and of its write-ahead log."""
    into.text_factory = bytes
    into.executescript(SCHEMA)
    for source in (path, sidecar(path, "-wal")):
        if source.exists() and source.stat().st_size:
            _copy_lines(source, into)
    # A game goes on from its first gap. Rows past that are wiped, or a later salvage could
    # splice them into its new course.
    into.execute("PRAGMA secure_delete = ON")
    for (number,) in into.execute(_GAMES_WITH_GAPS).fetchall():
        record = _up_to_the_gap(into, number)
        into.execute("DELETE FROM events WHERE game = ?", (number,))
        write_record(into, record)
    into.execute("DELETE FROM summaries WHERE game NOT IN (SELECT game FROM events)")
    into.commit()


def _copy_lines(source: Path, into: sqlite3.Connection) -> None:
    with (
        source.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data,
        closing(find_lines(data)) as lines,  # it must let go of the map before that can close
    ):
        for game, index, line in lines:
            into.execute(
                _PUT_FULLEST_SUMMARY if is_summary(line) else PUT_EVENT, (game, index, line)
            )


def _up_to_the_gap(connection: sqlite3.Connection, number: int) -> Record:
    record = Record(number)
    rows = connection.execute("SELECT line FROM events WHERE game = ? ORDER BY n", (number,))
    with suppress(ValueError):
        for index, (line,) in enumerate(rows.fetchall()):
            record = record.after(read_line(number, index, line))
    return record


def rebuild(path: Path) -> Path | None:
    """Put a sound journal at `path`. Return where the old file went, if there was one.

    The new file is complete before anything is moved, so a power cut at any point loses nothing.
    """
    draft = sidecar(path, ".draft")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("PRAGMA journal_mode = OFF")
            salvage(path, connection)
            connection.execute("PRAGMA journal_mode = WAL")
        _sync(draft)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    draft.rename(sidecar(path, ".ready"))
    return finish_rebuild(path)


def finish_rebuild(path: Path) -> Path | None:
    """Swap in a rebuilt journal, if one is waiting."""
    ready = sidecar(path, ".ready")
    if not ready.exists():
        return None
    aside = next(p for n in count(1) if not (p := sidecar(path, f".damaged-{n}")).exists())
    moved = [suffix for suffix in ("-wal", "-shm", "") if sidecar(path, suffix).exists()]
    for suffix in moved:
        sidecar(path, suffix).rename(sidecar(aside, suffix))
    ready.rename(path)
    _sync(path.parent)
    return aside if moved else None


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
