"""Checks the config: its faults, and what keeps the service from using it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

from companion.commands.doctor.findings import Finding, fault, ok, warning
from companion.commands.doctor.machine import Account
from companion.config import Config
from companion.config.location import find_files

_FIRST_UNPRIVILEGED_PORT: Final = 1024


def check_config(
    config: Config, searched: Sequence[Path], service: Account | None
) -> Iterator[Finding]:
    """`searched` is empty when the file was named with --config."""
    path, panel = config.path, config.panel
    choice = f"panel {panel.name}, {panel.display.driver} on {panel.display.bus.upper()}"
    yield from map(fault, config.faults)
    if path is None:
        yield ok(f"No file, so the defaults hold: {choice}.")
        return
    if not config.faults:
        yield ok(f"{path}: {choice}.")
    for other in find_files(searched):
        if other.parent != path.parent:
            yield warning(f"{other} is not read, because {path} comes first.", "Delete one.")
    if not (service and searched):
        return
    if os.path.isfile(path) and not service.may(path, os.R_OK):  # noqa: PTH113 (it never raises)
        yield fault(f"The service may not read {path}.", f"Run `sudo chmod a+r {path}`.")
    if config.web.enabled and config.web.port < _FIRST_UNPRIVILEGED_PORT:
        yield fault(
            f"The service may not open port {config.web.port}: those below 1024 need root.",
            "Write `port = 8080` under [web].",
        )
