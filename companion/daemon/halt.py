"""A fault that keeps the daemon from starting, named on the display if that works."""

import os
import time
from contextlib import suppress
from typing import Any, Final

from companion.config import Config
from companion.screens.self_test import halted
from firmware.display.frames import pack
from firmware.display.link import Link
from firmware.display.oled import Light, Oled

_SHOWN_S: Final = 30


def show_halt(config: Config, factory: Any, reason: str) -> None:
    """The picture stays lit. A service lingers, since each restart would blank it for a moment."""
    wiring = config.panel.display
    with suppress(Exception):  # the caller reports the first fault, which matters more
        link = Link(wiring, factory)
        try:
            picture = halted(config.language, reason).image
            Oled(link).show(pack(picture, wiring.rotation), Light.BRIGHT)
            if "NOTIFY_SOCKET" in os.environ:
                time.sleep(_SHOWN_S)
        finally:
            link.release()
