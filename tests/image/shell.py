"""The card's shell functions, run on files, with the shell and the commands that the card has."""

import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

SOURCE = Path(__file__).parents[2] / "systemd" / "image"
LIBRARY = SOURCE / "root/usr/lib/companion"


@cache
def _commands():
    folder = TemporaryDirectory()
    subprocess.run([shutil.which("busybox"), "--install", "-s", folder.name], check=True)
    return folder


def shell(script, *arguments):
    sources = "".join(f". '{library}'\n" for library in LIBRARY.glob("*.sh"))
    script = f"PATH={_commands().name}:$PATH\n{sources}{script}"
    command = ["busybox", "sh", "-c", script, "-", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
