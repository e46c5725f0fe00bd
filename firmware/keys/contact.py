"""One switch: from the edges that its pin reports to whether it is really closed.

A switch bounces for a few milliseconds. A worn one also opens briefly while it is held, and closes
briefly before and after a press. gpiozero's `bounce_time` is no use here: it delays every press,
and swallows the shorter ones.

The kernel stamps an edge in its interrupt, and labels it by reading the pin later
(`edge_irq_thread` in gpiolib-cdev.c). So a bounce can come as "down" twice running, which proves no
release, and its last edge can be lost. Only reading the pin again tells.
"""

from math import inf
from typing import Final

NOISE_S: Final = 0.002  # a contact must last this long to count
SETTLE_S: Final = 0.015  # and stay open this long to be let go
# A closing shorter than FIRM_S that comes within ECHO_S of a press is part of that press.
FIRM_S: Final = 0.01
ECHO_S: Final = 0.05
# The longer a key has been down, the less likely an opening is a quick second press, and the more
# it costs to take it for one. So it must also last this share of the press, up to ECHO_S.
SETTLE_SHARE: Final = 1 / 6
POLL_S: Final = 0.025  # how often a held key's pin is read
LATE_EDGE_S: Final = 0.03  # how long a callback may trail the pin before it counts as lost


class Contact:
    def __init__(self, down: bool) -> None:
        self.down = down  # by its last edge
        self.since = -inf
        self.closed = down  # after filtering
        self.closed_at = self._opened_at = -inf
        self.doubted: float | None = None  # since when the pin has contradicted `down`
        self.read_at = inf  # when the pin should next be read

    def due(self, stuck: bool) -> float:
        """When to `settle`, if no edge comes first. A stuck key has no press to protect."""
        if self.down == self.closed:
            return inf
        if self.down:
            return self.since + (FIRM_S if self.since - self._opened_at < ECHO_S else NOISE_S)
        held = self.since - self.closed_at
        settle = SETTLE_S if stuck else min(max(SETTLE_S, held * SETTLE_SHARE), ECHO_S)
        return self.since + (ECHO_S if held < FIRM_S else settle)

    def settle(self) -> None:
        self.closed = self.down
        if self.closed:
            self.closed_at = self.since
        else:
            self._opened_at = self.since

    def end_doubt(self, edge_at: float) -> None:
        """Edges come in order. If this one is newer than the reading, one before it was lost."""
        if self.doubted is not None and self.doubted < edge_at:
            self.down, self.since = not self.down, self.doubted
        self.doubted = None

    def take_edge(self, down: bool, at: float) -> None:
        if down != self.down:
            self.down, self.since = down, at
        self.read_at = at + NOISE_S

    def take_reading(self, down: bool, now: float, keep_reading: bool) -> None:
        """A reading that contradicts the edges stands in for a lost one, unless that still comes.

        It stands even if the pin has gone back since: a short press may already be over.
        """
        if self.doubted is not None:
            if now >= self.read_at:
                self.end_doubt(now)
                self.read_at = now + NOISE_S
        elif down != self.down:
            self.doubted, self.read_at = now, now + LATE_EDGE_S
        elif now >= self.read_at:
            self.read_at = now + POLL_S if down and keep_reading else inf
