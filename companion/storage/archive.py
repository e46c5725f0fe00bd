"""Reads the journal, whether or not the daemon runs, and never changes it."""

import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final, Self, TypeVar

from companion.game.public import Summary
from companion.game.record import Record
from companion.storage import database
from companion.storage.database import Unreadable, sidecar
from companion.storage.lines import read_line

_BATCH: Final = 500
_T = TypeVar("_T")


class Archive:
    """If the file proves damaged, `damaged` says how, and reads go on from a salvaged copy.

    Use it from one thread. Inside the daemon's process, pass `beside_daemon`: SQLite's locks are
    lost when any other handle on the file is closed, so the file is then read by SQLite alone.
    """

    def __init__(self, state_dir: Path, *, beside_daemon: bool = False) -> None:
        self.path = state_dir / database.FILE_NAME
        self.damaged: str | None = None
        self._beside_daemon = beside_daemon
        self._connection: sqlite3.Connection | None = None
        self._is_copy = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection, self._is_copy = None, False

    def last_game(self) -> int:
        """The number of the newest record, or 0."""
        return self._read(database.last_game)

    def latest(self) -> Record:
        return self._read(lambda db: database.read_record(db, database.last_game(db) or 1))

    def record(self, number: int) -> Record:
        """A record with an empty log if there is no such game."""
        if not 0 < number <= self.last_game():
            return Record(number)
        return self._read(lambda db: database.read_record(db, number))

    def summaries(self, *, newest_first: bool = False, before: int = 0) -> Iterator[Summary]:
        """One for each record, or for each that is older than game `before`."""
        last = self.last_game()
        numbers = range(1, min(last + 1, before or last + 1))[:: -1 if newest_first else 1]
        for start in range(0, len(numbers), _BATCH):
            batch = numbers[start : start + _BATCH]
            yield from self._stored_summaries(min(batch), max(batch))[:: batch.step]

    def _stored_summaries(self, first: int, last: int) -> list[Summary]:
        query = "SELECT game, n, line FROM summaries WHERE game BETWEEN ? AND ? ORDER BY game"
        return self._read(lambda db: [read_line(*row) for row in db.execute(query, (first, last))])

    def _read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        try:
            try:
                self._connection = self._connection or self._open()
                return query(self._connection)
            except (sqlite3.Error, ValueError) as error:
                if self._is_copy or self._beside_daemon:
                    raise
                if database.is_damage(error):
                    self.damaged = str(error)
                self.close()
                self._connection = self._copy()
                return query(self._connection)
        except (sqlite3.Error, ValueError, OSError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise Unreadable(f"{self.path} can't be read: {reason}") from error

    def _open(self) -> sqlite3.Connection:
        has_log = sidecar(self.path, "-wal").exists()
        if not self.path.exists():
            if has_log:
                raise database.Damaged("only its write-ahead log is left")
            return self._copy()
        if not self._beside_daemon:
            database.check_header(self.path)
        try:
            return database.connect(self.path, "mode=ro")
        except sqlite3.OperationalError:
            if has_log:
                raise
            # Reading in WAL mode creates two files, which takes the right to write here.
            return database.connect(self.path, "immutable=1")

    def _copy(self) -> sqlite3.Connection:
        from companion.storage.salvage import salvage

        connection = sqlite3.connect("")  # a temporary file that SQLite removes
        self._is_copy = True
        salvage(self.path, connection)
        return connection
