"""A box on the test bench: the real daemon on mock pins, with time and chance in our hands."""

import random

from companion.config import Config
from companion.daemon.loop import Daemon
from companion.game.public import status
from companion.game.record import Begin, Record
from companion.game.rules import FACES, FULL_BOARD, Recount
from companion.screens.board import corner
from companion.screens.sprites import Font, lettering
from companion.storage.archive import Archive
from companion.storage.journal import Journal
from firmware.panels import KEYS, WINDOW_KEYS, Key
from firmware.virtual.box import VirtualBox

ROLL, UNDO = Key.ROLL, Key.UNDO


class Clock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now


class Chance(random.Random):
    """Rolls `faces` and deals `cards` first, then goes on from its seed."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.faces, self.cards = [], []

    def choice(self, options):
        return self.faces.pop(0) if self.faces and options == FACES else super().choice(options)

    def sample(self, options, count):
        return self.cards[:count] or super().sample(options, count)


class Box:
    def __init__(self, state_dir, panel=KEYS, *, audience=None, seed=0, **config):
        self.state_dir, self.audience = state_dir, audience
        self.config = Config(panel=panel, **config)
        self.clock, self.chance = Clock(), Chance(seed)
        self.hardware = VirtualBox(panel, clock=self.clock)
        self.patient = True  # whether `wait` also waits for work on other threads
        self.plug_in()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def plug_in(self):
        self.journal = Journal(self.state_dir)
        self.daemon = Daemon(
            self.config,
            self.journal,
            self.hardware.factory,
            bus=self.hardware.bus,
            audience=self.audience,
            clock=self.clock,
            chance=self.chance,
        )
        self.wait(0)

    def unplug(self):
        self.daemon.__exit__()
        self.journal.close()

    def restart(self):
        self.unplug()
        self.plug_in()

    def resume(self, *events):
        """Restart with these events added to the saved game."""
        record = self.table.record
        for event in events:
            record = record.after(event)
        self.journal.save(record)
        self.restart()

    def start(self, players=2, windows=FULL_BOARD, unheld=(), die=(), seat=1):
        """Skip to a position in a game with real cards."""
        assert self.table.record == Record()
        position = Recount(tuple(windows), seat, tuple(unheld))
        self.resume(Begin(players), *([] if position == Recount(FULL_BOARD, 1, ()) else [position]))
        self.chance.faces = list(die)

    def wait(self, seconds):
        """Let time pass, waking the daemon exactly when it asks."""
        end = self.clock.now + seconds
        while True:
            due = self.daemon.step()
            if self.patient and self.table.mode.request(self.table):
                self.daemon.errands.wait(10)
                due = self.daemon.step()
                assert not self.table.mode.request(self.table), "a request went unanswered"
            if due > end:
                break
            self.clock.now = max(due, self.clock.now + 1e-6)
        self.clock.now = end

    def set(self, key, down):
        self.hardware.set_key(WINDOW_KEYS[key - 1] if isinstance(key, int) else key, down)

    def hold(self, key, seconds=0.7, then_wait=0.07):
        if isinstance(key, int) and self.config.panel.has_stick:
            self._steer_to(key)
            if self.table.cursor is None:  # a dial picks as it turns
                return
            key = Key.PRESS
        self.set(key, True)
        self.wait(seconds)
        self.set(key, False)
        self.wait(then_wait)

    def _steer_to(self, number):
        for direction in [Key.RIGHT] * 3 + [Key.DOWN] + [Key.RIGHT] * 3:
            if number == (self.table.cursor or self.table.mode.choices(self.table).dial):
                return
            self.tap(direction if self.table.cursor else Key.RIGHT)
        raise AssertionError(f"the stick can't reach {number}")

    def tap(self, *keys):
        """Quick presses, ten a second."""
        for key in keys:
            self.hold(key, 0.03)

    def press(self, *keys):
        """Presses that each wait for the die or the prisoner to come to rest."""
        for key in keys:
            self.tap(key)
            if self.table.mode.animated:
                self.wait(self.table.mode.lasts)

    def menu(self, *keys):
        self.hold(UNDO)
        self.press(*keys)

    @property
    def table(self):
        return self.daemon.table

    @property
    def notice(self):
        return self.table.notice and self.table.notice.text

    @property
    def status(self):
        """From the disk, as `companion status` reads it."""
        with Archive(self.state_dir, beside_daemon=True) as archive:
            return status(archive.latest())

    @property
    def screen(self):
        """From the bytes that reached the display."""
        assert self.daemon.display.wait_until_sent(10)
        return self.hardware.picture()

    @property
    def counts(self):
        return read_counts(self.screen)


def read_counts(screen):
    """Read the six numbers off the pixels."""
    return [_read_count(screen, *corner(window)) for window in range(1, 7)]


def _read_count(screen, x, y):
    for count in range(61):
        digits = lettering(str(count), Font.COUNT).convert("L")
        left = x + 9 + (18 - digits.width) // 2
        for top in (y + 3, y + 4):
            seen = screen.crop((left, top, left + digits.width, top + 13)).convert("L")
            if digits.tobytes() in (seen.tobytes(), seen.point(lambda v: 255 - v).tobytes()):
                return count
    return None
