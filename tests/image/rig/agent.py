"""Runs in the guest, and does what the host asks on a serial port, one JSON line at a time."""

import json
import os
import subprocess
import time
import tty
from pathlib import Path


def run(command):
    done = subprocess.run(
        ["bash", "-c", command],
        env={"PATH": "/usr/sbin:/usr/bin:/dev/rig/bin"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return done.returncode, done.stdout.decode(errors="replace")


def press(gpio, seconds):
    """The stamps are exact, so that a busy host can't turn a tap into a hold."""
    start = time.monotonic_ns()
    down, up = f"0 {start}\n", f"1 {start + int(seconds * 1e9)}\n"
    key = Path(f"/dev/rig/key{gpio}")
    if seconds > 0.5:
        key.write_text(down)
        down = ""
    time.sleep(seconds)
    key.write_text(down + up)


if __name__ == "__main__":
    port = os.open("/dev/ttyAMA0", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(port)
    with os.fdopen(port) as requests, os.fdopen(os.dup(port), "w") as replies:
        print('"ready"', file=replies, flush=True)
        for line in requests:
            action, *arguments = json.loads(line)
            reply = {"run": run, "press": press, "wait": time.sleep}[action](*arguments)
            print(json.dumps(reply), file=replies, flush=True)
