"""The keys of a panel, on gpiozero pins."""

import logging
from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, Final

from gpiozero import InputDevice

from firmware.keys.gestures import Edge, Gesture, Gestures
from firmware.panels import Key
from firmware.pins.factory import claiming

# An edge that claims to be older is stamped on some other clock, and is taken as new.
_OLDEST_EDGE_S: Final = 10.0

_log = logging.getLogger(__name__)


class Keys:
    """Pin callbacks only queue an edge and call `wake`. The owner's loop calls `read`."""

    def __init__(
        self,
        pins: Mapping[Key, int],
        factory: Any,
        wake: Callable[[], None],
        clock: Callable[[], float],
    ) -> None:
        self._factory, self._wake, self._clock = factory, wake, clock
        self._edges: deque[Edge] = deque()
        self._devices: dict[Key, InputDevice] = {}
        # gpiozero keeps only weak references to its callbacks.
        self._callbacks = {key: self._callback(key) for key in pins}
        try:
            for key, gpio in pins.items():
                with claiming(gpio, f"the {key.name} key"):
                    # Button polls on a thread, and it hides the kernel's time for each edge.
                    device = InputDevice(gpio, pull_up=True, pin_factory=factory)
                    self._devices[key] = device
                    device.pin.edges = "both"
                    device.pin.when_changed = self._callbacks[key]
        except BaseException:
            self.close()
            raise
        self._gestures = Gestures(pins, self.is_down)

    @property
    def deadline(self) -> float:
        return self._gestures.deadline

    def read(self) -> list[Gesture]:
        now = self._clock()
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        return self._gestures.advance(edges, now)

    def is_down(self, key: Key) -> bool:
        return not self._devices[key].pin.state

    def close(self) -> None:
        for device in self._devices.values():
            device.close()

    def _callback(self, key: Key) -> Callable[[Any, int], None]:
        def on_edge(ticks: Any, level: int) -> None:
            try:
                age = self._factory.ticks_diff(self._factory.ticks(), ticks)
                at = self._clock() - (age if 0 <= age < _OLDEST_EDGE_S else 0)
                self._edges.append(Edge(at, key, down=not level))
                self._wake()
            except Exception:
                # lgpio runs every callback on one thread, which an exception would end.
                _log.exception("An edge of the %s key was dropped", key.name)

        return on_edge
