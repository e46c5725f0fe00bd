"""The one optional config file. docs/configuration.md describes its keys."""

from collections.abc import Callable, Sequence
from pathlib import Path

from companion.config.location import FOLDERS, NAME, find_files, find_misnamed
from companion.config.reader import Reading
from companion.config.settings import Config, Web, Wifi
from companion.config.text import UnreadableFile, read_text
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
    if path:
        folders = [path.parent] if path.name == NAME else []
    else:
        path = next(iter(find_files(folders)), None)
    config = _read(path, find_panel) if path else Config(panel=find_panel())
    misnamed = (
        f"{other} is not read. Keep one file, in plain text, named {NAME}."
        for other in find_misnamed(folders, path)
    )
    return config._replace(faults=(*config.faults, *misnamed))


def _read(path: Path, find_panel: Callable[[], Panel]) -> Config:
    try:
        text = read_text(path)
    except UnreadableFile as error:
        fault = f"{path} {error}. The defaults are used."
        return Config(panel=find_panel(), faults=(fault,), path=path)
    return Reading(path, text).config(find_panel)
