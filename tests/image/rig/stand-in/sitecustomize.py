"""Keys for the daemon. QEMU's GPIO has no edges, so an input's levels come from a pipe instead.

The line is still claimed from the Pi's own driver, from inside the daemon's sandbox.
"""

import os
from types import SimpleNamespace

import gpiod
from gpiod.line import Direction, Value

_request_lines = gpiod.request_lines
_TYPE = gpiod.EdgeEvent.Type


class _Key:
    def __init__(self, gpio, claim):
        self.fd = os.open(f"/dev/rig/key{gpio}", os.O_RDWR)
        self._claim, self._level = claim, 1

    def get_value(self, _gpio):
        return Value(self._level)

    def read_edge_events(self):
        events = []
        for line in os.read(self.fd, 4096).splitlines():
            self._level, stamp = map(int, line.split())
            kind = _TYPE.RISING_EDGE if self._level else _TYPE.FALLING_EDGE
            events.append(SimpleNamespace(timestamp_ns=stamp, event_type=kind, Type=_TYPE))
        return events

    def release(self):
        os.close(self.fd)
        self._claim.release()


def request_lines(path, consumer, config):
    claim = _request_lines(path, consumer=consumer, config=config)
    [(gpio, settings)] = config.items()
    return _Key(gpio, claim) if settings.direction is Direction.INPUT else claim


gpiod.request_lines = request_lines
