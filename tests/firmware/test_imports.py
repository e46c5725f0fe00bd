"""The simulator runs the real drivers on any PC, and the command line must start quickly."""

import subprocess
import sys

POSIX_ONLY = ("fcntl", "grp", "pwd", "resource", "termios")

PLAY = """
from contextlib import closing
import firmware.detect, firmware.pins.factory
from PIL import Image
from firmware.display.link import Link
from firmware.display.sender import Display
from firmware.keys.keypad import Keys
from firmware.panels import PANELS
from firmware.sound.buzzer import Buzzer
from firmware.virtual.box import VirtualBox

picture = Image.new("1", (128, 64), 255)
for panel in PANELS.values():
    box = VirtualBox(panel)
    with (
        closing(Keys(panel.pins, box.factory, print, float)) as keys,
        closing(Display(Link(panel.display, box.factory, box.bus))) as display,
        closing(Buzzer(12, box.factory)) as buzzer,
    ):
        assert not keys.faults
        display.show(picture)
        assert display.wait_until_sent(30) and box.picture() == picture
        buzzer.play(((440, 0),))
        assert buzzer.wait_until_quiet(30)
"""


def run_without(modules, script):
    hide = f"import sys; sys.modules.update(dict.fromkeys({modules}))\n"
    command = [sys.executable, "-c", hide + script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stderr


def test_every_virtual_panel_runs_with_no_posix_only_module():
    assert run_without(POSIX_ONLY, PLAY) == (0, "")


def test_a_pin_error_can_be_caught_without_loading_any_library():
    libraries = ("gpiozero", "luma", "PIL", *POSIX_ONLY)
    assert run_without(libraries, "from firmware.pins.errors import PinError") == (0, "")
