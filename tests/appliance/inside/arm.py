"""Runs in an Arm chroot after the installer: import everything, and start a game on mock pins."""

import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

import companion
import firmware
from companion.cli import main
from firmware.panels import KEYS, Key


def check_that_nothing_was_compiled():
    assert shutil.which("cc") is None
    # So what pip installed runs on a Pi Zero's ARMv6 too.
    assert not list(Path(sys.prefix).rglob("*.so"))


def import_everything():
    names = ["cbor2", "gpiod", "luma.oled.device"]
    names += ["segno", "smbus2", "spidev", "uvicorn"]
    for package in (companion, firmware):
        names += [module.name for module in walk_packages(package.__path__, f"{package.__name__}.")]
    names = [name for name in names if not name.endswith("__main__")]
    return len([import_module(name) for name in names])


def start_a_game(state):
    Device.pin_factory = MockFactory(pin_class=MockPWMPin)
    threading.Thread(target=player, args=(state,), daemon=True).start()
    main(["run", "--state-dir", state])
    assert phase(state) != "setup"


def player(state):
    roll = Device.pin_factory.pin(KEYS.pins[Key.ROLL])
    try:
        for _ in range(20):
            if roll.when_changed:
                roll.drive_low()
                time.sleep(0.1)
                roll.drive_high()
            time.sleep(2)
            if roll.when_changed and phase(state) != "setup":
                break
    finally:
        os.kill(os.getpid(), signal.SIGTERM)


def phase(state):
    status = subprocess.check_output(["companion", "status", "--json", "--state-dir", state])
    return json.loads(status)["phase"]


if __name__ == "__main__":
    check_that_nothing_was_compiled()
    modules = import_everything()
    start_a_game(tempfile.mkdtemp())
    print(f"{platform.machine()}, Python {platform.python_version()}: {modules} modules, one game")
