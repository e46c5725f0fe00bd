"""What the config decides, with the defaults that hold when there is no file."""

from pathlib import Path
from typing import NamedTuple

from firmware.panels import KEYS, Panel


class Web(NamedTuple):
    enabled: bool = False
    host: str = "0.0.0.0"
    port: int = 8080


class Config(NamedTuple):
    language: str = "en"  # until someone picks one in the menu
    panel: Panel = KEYS  # with [display], [pins] and `sound` applied
    dim_after: float = 120  # seconds, or math.inf for never
    sleep_after: float = 600
    web: Web = Web()
    faults: tuple[str, ...] = ()  # one line each
    path: Path | None = None
