"""Writes the journal. One daemon owns it, and a failing disk never stops the game."""

import fcntl
import logging
import os
import sqlite3
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final, Self

from companion.game.record import Record
from companion.storage import database
from companion.storage.archive import Archive
from companion.storage.database import JournalError, Unreadable, sidecar
from companion.storage.salvage import finish_rebuild, rebuild

_MOST_UNSAVED_GAMES: Final = 50
_FAULTS: Final = (sqlite3.Error, OSError, ValueError)

_log = logging.getLogger(__name__)


class Journal:
    """`resumed` is the game found at the start. `saving` is false while the disk refuses.

    Raises `JournalError` for a file from a newer version, or a directory that is in use.
    """

    def __init__(self, state_dir: Path) -> None:
        self.state_dir = state_dir
        self.saving = True
        self.repairs = 0
        self._path = state_dir / database.FILE_NAME
        self._lock: int | None = None
        self._connection: sqlite3.Connection | None = None
        self._unsaved: dict[int, Record] = {}
        self._stored = (0, 0)  # the last record on disk: its number, and how many events
        # Added to game numbers. None while it is unknown how many games the file holds.
        self._offset: int | None = None
        try:
            self.resumed = self._start()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._disconnect()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def save(self, *records: Record) -> None:
        """Commit what is new in these records, and whatever earlier calls could not."""
        self._unsaved |= {record.number: record for record in records}
        while len(self._unsaved) > _MOST_UNSAVED_GAMES:
            del self._unsaved[min(self._unsaved)]
        try:
            try:
                self._commit()
            except _FAULTS as error:
                if not database.is_damage(error):
                    raise
                self._repair(str(error))
                self._commit()
        except (*_FAULTS, JournalError) as error:
            self._give_up(error)
        else:
            if not self.saving:
                _log.info("The game is being saved again")
            self.saving = True

    def _start(self) -> Record:
        with suppress(OSError):  # told below, when the file can't be opened either
            self._claim()
            self._note_repair(finish_rebuild(self._path), "at an earlier start")
        record, damage = Record(), None
        try:
            with Archive(self.state_dir) as archive:
                record, damage = archive.latest(), archive.damaged
            self._offset, self._stored = 0, (record.number, len(record.log))
        except Unreadable as error:
            _log.warning("%s", error)
        self._unsaved = {record.number: record}
        if damage:
            try:
                self._repair(damage)
            except _FAULTS as error:
                self._give_up(error)
                return record
        self.save()
        return record

    def _claim(self) -> None:
        """Lock the directory itself, which works on a full or read-only disk too."""
        if self._lock is None:
            self.state_dir.mkdir(parents=True, exist_ok=True)
            self._lock = _lock(self.state_dir, fcntl.LOCK_EX, tries=5)
            if self._lock is None:
                raise JournalError(
                    f"Another companion is already running on {self.state_dir}. "
                    "Stop it, or choose another --state-dir."
                )

    def _connect(self) -> sqlite3.Connection:
        self._claim()
        if not self._path.exists():
            if sidecar(self._path, "-wal").exists():
                raise database.Damaged("only its write-ahead log is left")
            rebuild(self._path)
            self._stored = (0, 0)
        connection = self._connection = database.connect(self._path, "mode=rw")
        connection.execute("PRAGMA journal_mode = WAL")  # one fsync for each commit
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA wal_autocheckpoint = 256")  # bounds the work after a power cut
        connection.execute("PRAGMA cache_size = 16")  # pages; a commit touches only the last few
        # SQLite falls back to reading without a word, so find out now whether it can write.
        connection.execute("DELETE FROM events WHERE 0")
        connection.rollback()
        if self._offset is None:
            self._offset = database.last_game(connection)
        return connection

    def _commit(self) -> None:
        if self._connection and not self._path.exists():
            self.close()  # SQLite would go on writing to a deleted file without a word
        connection = self._connection or self._connect()
        last = self._unsaved[max(self._unsaved)]
        with connection:
            for record in self._unsaved.values():
                first = self._stored[1] if record.number == self._stored[0] else 0
                if self._offset:
                    record = replace(record, number=record.number + self._offset)
                database.write_record(connection, record, first)
        self._stored, self._unsaved = (last.number, len(last.log)), {last.number: last}

    def _repair(self, reason: str) -> None:
        self._disconnect()
        self._claim()
        self._note_repair(rebuild(self._path), reason)
        self._stored = (0, 0)  # the game in memory is whole, so all of it is written again

    def _note_repair(self, aside: Path | None, reason: str) -> None:
        if aside:
            self.repairs += 1
            _log.warning(
                "%s was damaged (%s). It is kept as %s, and what could be read is carried over.",
                self._path,
                reason,
                aside.name,
            )

    def _give_up(self, error: Exception) -> None:
        self._disconnect()
        if self.saving:
            _log.warning("The game is not being saved in %s: %s", self.state_dir, error)
        self.saving = False

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None


def is_in_use(state_dir: Path) -> bool:
    """Whether a daemon runs on this directory."""
    try:
        descriptor = _lock(state_dir, fcntl.LOCK_SH)
    except OSError:
        return False
    if descriptor is not None:
        os.close(descriptor)
    return descriptor is None


def _lock(directory: Path, kind: int, tries: int = 1) -> int | None:
    """A daemon tries a few times, because `is_in_use` holds the lock for an instant."""
    descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
    for attempt in range(tries):
        time.sleep(0.01 * attempt)
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
            return descriptor
    os.close(descriptor)
    return None
