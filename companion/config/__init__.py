"""The one optional config file. docs/configuration.md describes its keys."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.config.location import FOLDERS, find_files
from companion.config.settings import Config, Web, Wifi
from firmware.panels import KEYS, Panel

__all__ = ["Config", "Web", "Wifi", "load_config"]


def load_config(
    path: Path | None,
    folders: Sequence[Path] = FOLDERS,
    find_panel: Callable[[], Panel] = lambda: KEYS,
) -> Config:
    """Read `path`, or else the first config in `folders`. What is wrong goes in `faults`.

    `find_panel` is called only if no file names a panel that can be used.
    """
    found = [path] if path else find_files(folders)
    if not found:
        return Config(panel=find_panel())
    from companion.config.reader import read_config  # A start with no file doesn't pay for this.

    path, *others = found
    config = read_config(path, find_panel)
    ignored = [
        f"{other} is not read, because {path.name} is beside it. Keep one of the two."
        for other in others
        if other.parent == path.parent
    ]
    return config._replace(faults=(*config.faults, *ignored))
