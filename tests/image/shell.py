"""The card's shell functions, run on files, in the shell that the card has."""

import subprocess
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "systemd" / "image"
LIBRARIES = (SOURCE / "initramfs/releases.sh", SOURCE / "root/usr/lib/companion/games.sh")


def shell(script, *arguments, system="trixie1"):
    sources = "".join(f". '{library}'\n" for library in LIBRARIES)
    command = ["busybox", "sh", "-ec", f"SYSTEM={system}\n{sources}{script}", "-", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
