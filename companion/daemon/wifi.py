"""The daemon's end of the Wi-Fi switch. The other end is systemd/wifi/radio.py."""

import logging
import os
import socket
from contextlib import suppress
from pathlib import Path
from typing import Final

SEED_BYTES: Final = 32
# Enough to load the driver, give up on a home network and start the hotspot instead.
ON_WITHIN_S: Final = 75.0

_OFF_WITHIN_S: Final = 15.0
_SOCKET: Final = "COMPANION_WIFI_SOCKET"

_log = logging.getLogger(__name__)


def has_switch() -> bool:
    return bool(os.environ.get(_SOCKET))


class Radio:
    """On for as long as the daemon stays connected to the switch, so a crash turns it off too.

    The daemon sends only a seed, from which the other end draws the hotspot's name and password.
    """

    def __init__(self, state_dir: Path) -> None:
        self._seed_file = Path(state_dir, "wifi-seed")
        self._switch: socket.socket | None = None
        self._hotspot: list[str] = []

    def on(self) -> list[str]:
        """The hotspot's name and password, or nothing on a home network. Raises `OSError`."""
        if self._switch and _is_open(self._switch):
            return self._hotspot
        self.off()
        self._switch = switch = socket.socket(socket.AF_UNIX)
        switch.settimeout(ON_WITHIN_S)
        switch.connect(os.environ[_SOCKET])
        switch.sendall(self._seed())
        with switch.makefile(encoding="ascii") as answers:
            answer = answers.readline()
        if not answer.endswith("\n"):
            raise ConnectionError("the radio did not start")
        self._hotspot = answer.split()
        return self._hotspot

    def off(self) -> None:
        """Wait until the other end has hung up, since it takes one connection at a time."""
        switch, self._switch = self._switch, None
        if switch:
            with switch, suppress(OSError):
                switch.shutdown(socket.SHUT_WR)
                switch.settimeout(_OFF_WITHIN_S)
                while switch.recv(256):
                    pass

    def hang_up(self) -> None:
        """Return at once, and end the wait of any thread that is in `on`."""
        if switch := self._switch:
            with suppress(OSError):
                switch.shutdown(socket.SHUT_RDWR)

    def _seed(self) -> bytes:
        with suppress(OSError):
            if len(seed := self._seed_file.read_bytes()) == SEED_BYTES:
                return seed
        seed = os.urandom(SEED_BYTES)
        try:
            # Every user may read the state directory.
            with open(self._seed_file, "wb", opener=_for_our_eyes) as file:
                file.write(seed)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            _log.warning("The Wi-Fi password won't last: %s: %s", self._seed_file, error.strerror)
        return seed


def _for_our_eyes(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _is_open(switch: socket.socket) -> bool:
    """The other end says nothing after its answer, so anything to read is its end."""
    switch.setblocking(False)
    try:
        switch.recv(1)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
