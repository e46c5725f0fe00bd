"""Tells whether a folder will outlast the power."""

import os
import re
from pathlib import Path
from typing import Final

MOUNTS: Final = Path("/proc/self/mounts")

_IN_MEMORY: Final = ("tmpfs", "ramfs")
# raspi-config boots with overlayroot=tmpfs, which keeps every write in a tmpfs mounted here.
# A container's root is an overlay too, but its writes go to a disk.
_OVERLAY_WRITES: Final = Path("/media/root-rw")


def is_volatile(path: Path, mounts: Path = MOUNTS) -> bool:
    """True if what is written in `path` stays in memory, unless it was meant as scratch."""
    path = Path(os.path.realpath(path))
    table = _read_mounts(mounts)
    kind, options = next((table[p] for p in (path, *path.parents) if p in table), ("", ""))
    if kind == "overlay" and f"upperdir={_OVERLAY_WRITES}/" in options:
        return table.get(_OVERLAY_WRITES, ("", ""))[0] in _IN_MEMORY
    scratch = ("/tmp", "/dev/shm", os.environ.get("TMPDIR") or "/tmp")
    return kind in _IN_MEMORY and not any(path.is_relative_to(folder) for folder in scratch)


def _read_mounts(mounts: Path) -> dict[Path, tuple[str, str]]:
    """The kind and the options at each mount point. A later mount hides an earlier one."""
    try:
        rows = [line.split(" ") for line in os.fsdecode(mounts.read_bytes()).split("\n") if line]
    except OSError:
        return {}
    return {Path(_unescape(point)): (kind, options) for _, point, kind, options, *_ in rows}


def _unescape(point: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), point)
