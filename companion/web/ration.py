"""Keeps a flood of requests from slowing the box's keys, which share its interpreter."""

from time import monotonic, thread_time
from typing import Final

SHARE: Final = 0.04  # of one core, over time
BURST_S: Final = 1.0  # of processor time, which may be used at once
_REST_S: Final = 0.25  # few long rests leave more presses untouched than many short ones


class Ration:
    """The processor time of the one thread that uses it."""

    def __init__(self) -> None:
        self._left, self._at, self._used = BURST_S, monotonic(), 0.0

    def rest(self) -> float:
        """How many seconds the thread should wait before it takes on more."""
        at, used = monotonic(), thread_time()
        left = max(0, self._left) + (at - self._at) * SHARE - (used - self._used)
        self._left, self._at, self._used = min(left, BURST_S), at, used
        return _REST_S if left < 0 else 0
