"""The journal's files while they are open for writing. Any method may fail with the disk."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Final, TypeVar

from companion.game.record import Record
from companion.storage import database, tables
from companion.storage.database import IMPORTING, INDEX, LOG, RECEIPT, VERSION, sidecar, stamps
from companion.storage.receipt import check_receipt, read_receipt, write_receipt
from companion.storage.salvage import keep_copy

_PRAGMAS: Final = (
    "journal_mode = WAL",  # one fsync for each commit
    "synchronous = FULL",
    "wal_autocheckpoint = 64",  # pages, so the log takes about 270 kB of the disk
    "journal_size_limit = 300000",
    "cache_size = 16",  # pages; a commit touches only the last few
)
_T = TypeVar("_T")
# It is also given a function that raises unless so many more bytes fit on the disk.
Write = Callable[[sqlite3.Connection, Callable[[int], None]], _T]


class Replaced(OSError):
    """Another program has changed the files."""


class Writer:
    """`found` is what was in play. A damaged journal raises, before anything in it is changed."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._receipt_is_due = self._checkpoint_is_due = False
        database.check_header(path)
        with ExitStack() as stack:
            self._reader = stack.enter_context(closing(database.connect(path, "mode=ro")))
            self._reader.execute("PRAGMA cache_size = 16")
            check_receipt(self._reader, path, read_receipt(path))
            self.found = tables.read_in_play(self._reader)
            self._db = stack.enter_context(closing(database.connect(path, "mode=rw")))
            self._prepare()
            sidecar(path, RECEIPT).touch()
            self._receipt = stack.enter_context(sidecar(path, RECEIPT).open("r+b", buffering=0))
            self._files = stack.pop_all()
        self._stamps = stamps(path)

    def _prepare(self) -> None:
        for pragma in _PRAGMAS:
            self._db.execute(f"PRAGMA {pragma}")
        # SQLite falls back to reading without a word, so find out now whether it can write.
        self._db.execute("DELETE FROM events WHERE 0")
        self._db.rollback()
        # Older lines are valid as they are, so the whole migration is this one commit.
        # The reader is asked because that renews its lock, which `abandon` relies on.
        if (found := database.version(self._reader)) != VERSION:
            database.require_room(self._path, 0)
            with suppress(OSError):  # The copy is a way back, which isn't worth the games to come.
                database.require_room(self._path, self._path.stat().st_size)
                keep_copy(self._reader, sidecar(self._path, f".format-{found}"))
            self._db.executescript(f"BEGIN; {INDEX} PRAGMA user_version = {VERSION}; COMMIT")
            self._checkpoint()

    @property
    def is_disturbed(self) -> bool:
        """SQLite would go on writing to a deleted or overwritten file without a word."""
        return stamps(self._path) != self._stamps

    def last_game(self) -> int:
        return tables.last_game(self._db)

    def record(self, number: int) -> Record:
        return self.found.records.get(number) or tables.read_game(self._db, number).record

    def commit(self, changes: Iterable[tuple[Record, int]]) -> None:
        """Store each record from the given event on, all or nothing. Raises `Replaced`."""
        if self.is_disturbed:
            raise Replaced("its files were changed by another program")
        try:
            self._commit(changes)
        finally:
            self._note_own_writes()

    def commit_import(self, write: Write[_T]) -> _T:
        """Store all that `write` does, or nothing. Close the writer afterwards."""
        sidecar(self._path, IMPORTING).touch()
        try:
            with self._db:
                result = write(self._db, require_room := partial(database.require_room, self._path))
                # The log must still be copied into the main file.
                require_room(sidecar(self._path, LOG).stat().st_size)
        finally:
            self._note_own_writes()
        return result

    def read_notes(self) -> dict[bytes, bytes]:
        """What became of each file that the drive has had. A repair forgets it, as it should."""
        with suppress(sqlite3.Error):  # the table comes with its first row
            return dict(self._db.execute("SELECT mark, note FROM files"))
        return {}

    def _note_own_writes(self) -> None:
        now = stamps(self._path)
        for part, (inode, _, _) in self._stamps.items():
            if part not in now or now[part][0] != inode:
                raise Replaced("its files were replaced by another program")
        self._stamps = now

    def _commit(self, changes: Iterable[tuple[Record, int]]) -> None:
        lines = []
        with self._db:
            for record, first in changes:
                if line := tables.write_record(self._db, record, first):
                    lines.append(line)
                    self._checkpoint_is_due |= bool(record.game.winner) or not first
        if lines:
            write_receipt(self._receipt, lines[-1])
            self._receipt_is_due = True
        if self._checkpoint_is_due or len(lines) > 1:
            self._checkpoint()

    def _checkpoint(self) -> None:
        """Move the log into the main file, so that a copy of that alone has each finished game.

        It waits for no reader, and stays due if one was in the way. The log is safe meanwhile.
        """
        self._checkpoint_is_due = True
        with suppress(sqlite3.OperationalError):
            busy, logged, moved = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            self._checkpoint_is_due = busy or moved < logged

    def settle(self) -> None:
        if self._checkpoint_is_due:
            self.commit(())
        if self._receipt_is_due:
            self._receipt_is_due = False
            os.fsync(self._receipt.fileno())

    def close(self) -> None:
        """Leave only the main file, with everything in it."""
        if self.is_disturbed:
            self.abandon()
            return
        self._checkpoint()
        self._reader.close()
        self._files.close()
        if not sidecar(self._path, LOG).exists():
            with suppress(OSError):
                sidecar(self._path, RECEIPT).unlink()

    def abandon(self) -> None:
        """Close, and write nothing more to a file that is damaged or no longer ours.

        SQLite's last connection moves the log into the file. Here that is the reader, which can't.
        """
        self._files.close()
        now = stamps(self._path)
        if now.get("") != self._stamps.get("") and not self._checkpoint_is_due:
            # Our log would garble another journal, and the daemon has its steps in memory.
            for part in now:
                if now[part] == self._stamps.get(part):
                    with suppress(OSError):
                        sidecar(self._path, part).unlink()
