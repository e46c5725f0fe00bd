"""The virtual box as a visitor sees and hears it, taken from its bus and its pins."""

from base64 import b64encode
from collections import deque
from time import monotonic
from typing import Any, Final

from gpiozero.pins.mock import MockPWMPin

from companion.controller.view import View
from companion.web.feed import Feed
from companion.web.simulator.finger import Finger
from companion.web.view import view
from firmware.display.sender import Display
from firmware.panels import Panel
from firmware.virtual.box import VirtualBox

_QUIET_S: Final = 0.004
_DIM_BELOW: Final = 0x10
_LAST_TONES: Final = 12


class Stage:
    """A `daemon.Audience`. The daemon must have published once before `feed` is served."""

    table: View
    display: Display

    def __init__(self, panel: Panel) -> None:
        self.box = VirtualBox(panel, on_write=self._on_write)
        self.finger = Finger(self.box)
        # A tab that is closed with a key down never says that it was let go.
        self.feed = Feed(self._describe, _QUIET_S, on_leave=self.finger.lift)
        self._writes = 0
        self._tones: deque[tuple[float, float]] = deque(maxlen=_LAST_TONES)
        if panel.buzzer is not None:
            self.box.factory.pin(panel.buzzer, pin_class=_BuzzerPin).on_tone = self._on_tone

    def publish(self, table: View) -> None:
        self.table = table
        self.feed.changed()

    def _on_write(self) -> None:
        self._writes += 1
        self.feed.changed()

    def _on_tone(self, hertz: float) -> None:
        self._tones.append((monotonic(), hertz))
        self.feed.changed()

    def _describe(self) -> dict[str, Any]:
        table, panel = self.table, self.box.panel
        return view(table) | {
            "panel": panel.name,
            "keys": {key: panel.label(key) for key in panel.pins},
            "oled": self._whole_frame(),
            "tones": list(self._tones),
            "advice": {"text": "coach_screen", "keys": [], "number": None},
            "way_to_a_robot": [],
        }

    def _whole_frame(self) -> dict[str, str]:
        """A frame takes many writes, so look between two frames, and again if one began."""
        chip = self.box.chip
        while True:
            self.display.wait_until_sent(1)
            writes = self._writes
            pixels = b64encode(self.box.picture().tobytes()).decode()
            light = "dark" if not chip.lit else "dim" if chip.contrast < _DIM_BELOW else "bright"
            if self.display.wait_until_sent(0) and writes == self._writes:
                return {"pixels": pixels, "light": light}


class _BuzzerPin(MockPWMPin):  # type: ignore[misc]
    """Reports each note in hertz, and 0 for silence."""

    def _set_state(self, duty: float) -> None:
        super()._set_state(duty)
        self.clear_states()
        self.on_tone(self.frequency if duty else 0)
