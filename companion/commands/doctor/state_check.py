"""Checks that games can be saved, and that the saved one can be read."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from companion.commands.doctor.findings import Finding, fault, ok, warning
from companion.commands.doctor.machine import Account, Machine
from companion.storage.archive import Archive
from companion.storage.database import FILE_NAME, JournalError, sidecar

_MB: Final = 1_000_000
_FULL: Final = 1 * _MB
_NEARLY_FULL: Final = 50 * _MB
_WRITE_IN: Final = os.W_OK | os.X_OK


def check_state(
    machine: Machine, state_dir: Path, service: Account | None, in_use: bool
) -> Iterator[Finding]:
    """`service` is the account that saves here, or None if that is whoever runs doctor."""
    try:
        folder = next(path for path in (state_dir, *state_dir.parents) if os.path.lexists(path))
        if not folder.is_dir():
            yield fault(f"{folder} is not a directory.", "Move it away.")
            return
        yield from _check_disk(machine, folder)
        if not machine.is_read_only(folder):
            yield from _check_owner(machine, state_dir, folder, service)
        yield _check_journal(state_dir, in_use)
        for aside in sorted(state_dir.glob(f"{FILE_NAME}.damaged-*")):
            if aside.name.rpartition("-")[2].isdecimal():
                yield warning(
                    f"A damaged save was set aside as {aside}.",
                    "It can be deleted. If this keeps happening, replace the SD card.",
                )
    except PermissionError as error:
        yield fault(f"You may not read {error.filename}.", "Run `sudo companion doctor`.")
    except OSError as error:
        yield fault(f"{state_dir} can't be checked: {error.strerror}.", "Check the SD card.")


def _check_disk(machine: Machine, folder: Path) -> Iterator[Finding]:
    free = machine.free_bytes(folder)
    make_room = "Make room, for example with `sudo apt clean`."
    if machine.is_read_only(folder):
        yield fault(
            f"{folder} is on a read-only disk, so games are not saved.",
            "Run `sudo reboot`. If it comes back, the SD card is failing: replace it.",
        )
    elif free < _FULL:
        yield fault(f"The disk of {folder} is full, so games are not saved.", make_room)
    elif free < _NEARLY_FULL:
        yield warning(f"The disk of {folder} has only {free // _MB} MB left.", make_room)


def _check_owner(
    machine: Machine, state_dir: Path, folder: Path, service: Account | None
) -> Iterator[Finding]:
    if service and folder != state_dir:
        return  # systemd makes the directory.
    may = service.may if service else machine.may
    files = [sidecar(state_dir / FILE_NAME, suffix) for suffix in ("", "-wal", "-shm")]
    refused = [file for file in files if file.exists() and not may(file, os.R_OK | os.W_OK)]
    if not may(folder, _WRITE_IN):
        refused.insert(0, folder)
    if refused and service:
        yield fault(
            f"The service may not write to {refused[0]}.",
            f"Run `sudo chown -R {service.name}: {state_dir}`.",
            f"Run `sudo chmod -R u+rwX {state_dir}`.",
        )
    elif refused:
        yield fault(f"You may not write to {refused[0]}.", "Choose a --state-dir of your own.")


def _check_journal(state_dir: Path, in_use: bool) -> Finding:
    journal = state_dir / FILE_NAME
    files = [file for file in (journal, sidecar(journal, "-wal")) if file.exists()]
    if not files:
        return ok(f"No game is saved in {state_dir} yet.")
    with TemporaryDirectory() as scratch:
        # Even a reader makes SQLite create files beside the journal, unless a daemon has them open.
        if not in_use:
            for file in files:
                shutil.copyfile(file, Path(scratch, file.name))
        try:
            with Archive(state_dir if in_use else Path(scratch)) as archive:
                archive.latest()
        except JournalError as error:
            return fault(str(error).replace(scratch, str(state_dir)))
    if archive.damaged:
        return fault(
            f"{journal} is damaged: {archive.damaged}.",
            "Restart the box. It sets the file aside, and keeps what can be read.",
        )
    return ok(f"The saved game in {state_dir} can be read.")
