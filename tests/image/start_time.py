"""`make start-time`: from the kernel's first instruction to a saved game on the screen.

The clock is QEMU's instruction clock: a nanosecond for each instruction, on all cores together,
plus any time that all of them sleep. The card is timed with nothing added to it. The floor is the
same kernel, card and daemon, started by floor/init.
"""

import sys
import tempfile
import time
from pathlib import Path

from tests.appliance.guest import PATIENCE
from tests.image.card import Card
from tests.image.pi import Pi, Screen
from tests.screen_reading import read_counts

FLOOR = Path(__file__).with_name("floor")
MOST_TIMES_THE_FLOOR = 2
TIMER_HERTZ = 62_500_000


def seconds_to_the_game(pi, **options):
    """The trace has no stamps, but it shows each deadline that the kernel gives to a core's timer.

    Of those set just after the picture, the earliest is at most a tick of 4 ms late.
    """
    with pi:
        pi.plug_in("-icount", "shift=0,sleep=off", "-trace", "arm_gt_cval_write", **options)
        lines, screen = _follow(pi.trace), Screen()
        while not (screen.follow(next(lines)) and read_counts(screen.chip.picture()) == [10] * 6):
            pass
        timers = (int(line.split()[-1], 16) for line in lines if line.startswith("arm_gt"))
        return min(next(timers) for _ in range(8)) / TIMER_HERTZ


def _follow(path):
    deadline, line = time.monotonic() + PATIENCE, ""
    with path.open() as trace:
        while time.monotonic() < deadline:
            line += trace.readline()
            if line.endswith("\n"):
                yield line
                line = ""
            else:
                time.sleep(0.1)
    raise TimeoutError("The picture never came.")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        card = Card(folder / "card").flash()
        with Pi(card, folder) as pi:
            pi.boot().start_first_game()
        floor, start = (
            seconds_to_the_game(Pi(card.copy(folder / "copy"), folder), rig=rig)
            for rig in (FLOOR, None)
        )
    print(f"The floor  {floor:.2f} s")
    print(f"The card   {start:.2f} s, {start / floor:.2f} times the floor")
    return start > MOST_TIMES_THE_FLOOR * floor


if __name__ == "__main__":
    sys.exit(main())
