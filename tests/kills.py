"""`make test-kills`: SIGKILL the daemon at random moments, and check that no shown step is lost.

Each life is a forked child that presses keys as fast as the daemon takes them. It reports the
log behind each picture *before* the display gets it, which is stricter than what was seen.
A kill shows the order of saving and showing. What a power cut adds is in tests/appliance.
"""

import logging
import os
import random
import signal
import struct
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path
from zlib import crc32

from companion.game.public import status
from companion.storage.archive import Archive
from companion.storage.journal import Journal
from firmware.display.sender import Display
from tests.box import UNDO, Box
from tests.players import next_keys

REPORT = struct.Struct("III")


def mark(record, events=None):
    log = record.log[:events]
    return record.number, len(log), crc32(repr(log).encode())


def live(state_dir, pipe, seed, show_first):
    box, show, save, late = Box.__new__(Box), Display.show, Journal.save, []

    def report_then_show(*arguments):
        os.write(pipe, REPORT.pack(*mark(box.record)))
        show(*arguments)

    def save_one_step_late(journal, *records):
        save(journal, *late)
        late[:] = records

    Display.show = report_then_show
    if show_first:
        Journal.save = save_one_step_late
    box.__init__(state_dir, seed=seed)
    chance = random.Random(seed)
    while True:
        keys = next_keys(status(box.record), [2, 5], chance)
        goes_back = chance.random() < (0.1 if box.record.begin else 0.4)
        box.now += 3  # past any wait for ROLL, with no picture in between
        box.tap(*([UNDO] if goes_back else keys))


def kill_once(state_dir, chance, show_first):
    """Return the last report of one life, if it got that far."""
    reader, writer = os.pipe()
    seed = chance.getrandbits(32)
    if not (child := os.fork()):
        try:
            live(state_dir, writer, seed, show_first)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        # One kill in five comes during start-up, and the others in play.
        in_play = chance.random() < 0.8
        reports = pipe.read(REPORT.size * chance.randint(1, 40)) if in_play else b""
        time.sleep(chance.uniform(0, 0.005 if in_play else 0.03))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL, "the daemon died by itself"
        reports += pipe.read()
    return REPORT.unpack(reports[-REPORT.size :]) if reports else None


def main(kills, show_first=False):
    logging.disable(logging.WARNING)
    warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)  # luma's threads are idle
    chance, lost, shown = random.Random(0), 0, None
    with tempfile.TemporaryDirectory() as folder:
        state_dir = Path(folder)
        for _ in range(kills):
            shown = kill_once(state_dir, chance, show_first) or shown
            with Archive(state_dir) as archive:
                lost += bool(shown) and mark(archive.record(shown[0]), shown[1]) != shown
                assert not archive.check()
        assert not list(state_dir.glob("*damaged*"))
    print(f"{kills} kills over {shown[0]} games: {lost} lost a step that was shown")
    return bool(lost)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), show_first="--show-first" in sys.argv))
