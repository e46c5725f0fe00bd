"""A square wave on one pin, played by tone_player.py in a process of its own.

A Python thread can't keep a pitch while the screen is being drawn. lgpio's C thread can, but it
wakes 50 times a second for as long as its process lives, so it mustn't live in the daemon.
"""

import os
import subprocess
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory

from firmware.pins import tone_player
from firmware.pins.errors import require_library


class Tone:
    def __init__(self, chip: int, gpio: int, frequency: float) -> None:
        require_library("lgpio")
        self.frequency = frequency
        self.duty = 0.0
        self._folder = TemporaryDirectory(prefix="lgpio-")  # lgpio makes a pipe where it starts.
        notes, self._notes = os.pipe()
        self._player = subprocess.Popen(
            [sys.executable, "-P", tone_player.__file__, str(chip), str(gpio)],
            stdin=notes,
            env={**os.environ, "LG_WD": self._folder.name},
            start_new_session=True,  # Ctrl-C is for the daemon, which then closes the pipe.
        )
        os.close(notes)

    def play(self, frequency: float, duty: float) -> None:
        if duty or self.duty:
            os.write(self._notes, tone_player.NOTE.pack(frequency, duty))
        self.frequency, self.duty = frequency, duty

    def close(self) -> None:
        with suppress(BrokenPipeError):  # The player has failed, and has said why.
            self.play(self.frequency, 0)
        os.close(self._notes)
        self._player.wait()
        self._folder.cleanup()
