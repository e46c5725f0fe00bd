"""The display's own thread, so that a slow or dead bus never holds up the game."""

import logging
import threading
from time import monotonic
from typing import Final

from PIL import Image

from firmware.display.frames import Frame, pack
from firmware.display.link import Link
from firmware.display.oled import Light, Oled

CHECK_S: Final = 4.0
RETRY_S: Final = 1.0
_CLOSE_S: Final = 2.0

_log = logging.getLogger(__name__)


class Display:
    """Holds only the newest picture: one that is overtaken before its turn is never sent."""

    def __init__(self, link: Link, check_s: float = CHECK_S, retry_s: float = RETRY_S) -> None:
        self._link, self._check_s, self._retry_s = link, check_s, retry_s
        self._oled = Oled(link)
        self._turn = threading.Condition()
        self._wanted: tuple[Frame, Light] | None = None
        self._fresh = self._busy = self._closing = False
        self._failing = False
        self._thread = threading.Thread(target=self._run, name="display", daemon=True)
        self._thread.start()

    def show(self, picture: Image.Image, light: Light = Light.BRIGHT) -> None:
        wanted = pack(picture, self._link.wiring.rotation), light
        with self._turn:
            if wanted != self._wanted:
                self._wanted, self._fresh = wanted, True
                self._turn.notify_all()

    def wait_until_sent(self, timeout: float) -> bool:
        """Wait until the newest picture has been sent, or has failed."""
        with self._turn:
            return self._turn.wait_for(lambda: not (self._fresh or self._busy), timeout)

    def close(self) -> None:
        """Darken the display and give back its bus and pins."""
        with self._turn:
            self._wanted = self._wanted and (self._wanted[0], Light.DARK)
            self._fresh = self._closing = True
            self._turn.notify_all()
        self._thread.join(_CLOSE_S)

    def _run(self) -> None:
        due: float | None = None
        closing = False
        while not closing:
            with self._turn:
                self._busy = False
                self._turn.notify_all()
                self._turn.wait_for(lambda: self._fresh, due and due - monotonic())
                wanted, closing = self._wanted, self._closing
                self._fresh, self._busy = False, True
            if wanted is None:
                continue
            check = due is not None and monotonic() >= due and wanted[1] is not Light.DARK
            # A single failed write is the common fault, so the first retry is immediate.
            checked = self._send(wanted, check)
            if checked is None:
                checked = self._send(wanted, check)
            if checked is None:
                due = monotonic() + self._retry_s
            elif wanted[1] is Light.DARK:
                due = None
            elif checked or due is None:
                due = monotonic() + self._check_s
        self._link.release()

    def _send(self, wanted: tuple[Frame, Light], check: bool) -> bool | None:
        """Return whether a check was completed, or None after a fault."""
        try:
            self._oled.show(*wanted)
            checked = check and self._oled.check(lambda: self._fresh)
        except Exception as error:  # luma raises OSError from data(), its own from command()
            if not self._failing:
                _log.warning("The display does not answer (%s). Try `companion doctor`.", error)
            self._failing = True
            return None
        if self._failing:
            _log.info("The display is back")
            self._failing = False
        return checked
