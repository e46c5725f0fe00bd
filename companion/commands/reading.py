"""Opening the journal for a report."""

import sys
from collections.abc import Callable
from pathlib import Path

from companion.storage.archive import Archive
from companion.storage.database import JournalError


def report(state_dir: Path, write: Callable[[Archive], None]) -> int:
    """Run `write` and return the exit status, which is 1 if the journal proved damaged."""
    check_request(state_dir)
    with Archive(state_dir) as archive:
        try:
            write(archive)
        finally:
            if note := damage_note(archive):
                print(note, file=sys.stderr)
    return 1 if note else 0


def check_request(state_dir: Path) -> None:
    if sys.stdout is None:
        raise JournalError("There is nowhere to print: standard output is closed.")
    if state_dir.is_file():
        raise JournalError(f"{state_dir} is a file. --state-dir takes the directory that holds it.")


def damage_note(archive: Archive) -> str | None:
    return archive.damaged and (
        f"{archive.path} is damaged ({archive.damaged}). "
        "This is what could be read of it, and the file is left as it is."
    )
