"""Where the games are kept."""

import os
from pathlib import Path

from companion.daemon.systemd import SERVICE_STATE_DIR
from companion.storage.database import FILE_NAME


def own_state_dir() -> Path:
    """systemd's directory under the service, and the XDG one elsewhere."""
    if from_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(from_systemd.split(":")[0])
    xdg = Path(os.environ.get("XDG_STATE_HOME", ""))
    return (xdg if xdg.is_absolute() else Path.home() / ".local" / "state") / "companion"


def state_dir_to_read() -> Path:
    """On a box with the service installed, its games are the ones that people mean."""
    if "STATE_DIRECTORY" not in os.environ and os.access(SERVICE_STATE_DIR / FILE_NAME, os.F_OK):
        return SERVICE_STATE_DIR
    return own_state_dir()
