"""Presses keys on a fast clock, and prints the resident megabytes after each tenth of them."""

import os
import sys
from itertools import islice
from pathlib import Path

from benchmarks.games import random_games
from benchmarks.speed import rig
from benchmarks.speed.product import ToldDie
from benchmarks.speed.script import presses
from benchmarks.speed.subject import resident_megabytes
from companion.config import Config
from companion.daemon.loop import Daemon
from companion.storage.journal import Journal
from firmware.virtual.box import VirtualBox


def main(state_dir: Path, count: int) -> None:
    now = 0.0

    def clock() -> float:
        return now

    config = Config()
    box = VirtualBox(config.panel, clock=clock)
    script = islice(
        (p for game in random_games(count) for step in presses(game) for p in step), count
    )
    with (
        Journal(state_dir) as journal,
        Daemon(config, journal, box.factory, bus=box.bus, clock=clock, chance=ToldDie()) as daemon,
    ):
        for done, press in enumerate(script, 1):
            rig.faces.extend([press.face] if press.face else [])
            now += press.waits
            daemon.step()
            for down in (True, False):
                box.set_key(press.key, down)
                now += 0.06
                daemon.step()
            if done % (count // 10) == 0:
                print(resident_megabytes(os.getpid()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
