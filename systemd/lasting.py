"""Print a warning if the power would take the games with it: lasting.py BOOT_FOLDER

The installer runs this from the checkout, before it has installed anything.
"""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

from companion.config.mounts import MOUNTS, is_volatile
from companion.daemon.systemd import SERVICE_STATE_DIR

_REMEDY: Final = (
    "In `sudo raspi-config`, under Performance Options, switch the overlay file system off."
)


def warning(boot_folder: Path, mounts: Path = MOUNTS) -> str:
    if is_volatile(SERVICE_STATE_DIR, mounts):
        return (
            "Warning: nothing will last. What is written here stays in memory, and is gone at"
            f" power-off. {_REMEDY} Then reboot, and install again."
        )
    with suppress(OSError):
        if b"overlayroot=tmpfs" in (boot_folder / "cmdline.txt").read_bytes():
            return f"Warning: from the next boot on, no game will last past power-off. {_REMEDY}"
    return ""


if __name__ == "__main__":
    print(warning(Path(sys.argv[1])))
