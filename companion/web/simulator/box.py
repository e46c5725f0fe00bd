"""The virtual box as a visitor sees and hears it, taken from its bus and its pins."""

from base64 import b64encode
from collections import deque
from time import monotonic
from typing import Any, Final

from gpiozero.pins.mock import MockPWMPin

from companion.config.wiring import knob_pins
from companion.controller.requests import Invitation
from companion.controller.view import View
from companion.daemon.loop import Daemon
from companion.web.feed import Feed
from companion.web.simulator.coach import coached
from companion.web.simulator.finger import Finger
from companion.web.table_page.keys import AccessKeys
from companion.web.table_page.routes import table_feed
from firmware.panels import HEADER_PIN, WINDOW_KEYS, Key, Panel
from firmware.virtual.box import VirtualBox

_QUIET_S: Final = 0.004
_DIM_BELOW: Final = 0x10
_LAST_TONES: Final = 12


class SimulatedBox:
    """Set `daemon` and `url`, and let the daemon publish once, before `feed` is served."""

    daemon: Daemon
    url: str
    view: View

    def __init__(self, panel: Panel) -> None:
        self.hardware = VirtualBox(panel, on_write=self._on_write)
        self.hardware.pins |= _board_pins(panel)
        self.finger = Finger(self.hardware)
        # A tab that is closed with a key down never says that it was let go.
        self.feed = Feed(self._describe, _QUIET_S, on_leave=self.finger.lift)
        self.table_feed = table_feed(lambda: self.view)
        self.keys = AccessKeys()
        self._writes = 0
        self._tones: deque[tuple[float, float]] = deque(maxlen=_LAST_TONES)
        if panel.buzzer is not None:
            self.hardware.factory.pin(panel.buzzer, pin_class=_BuzzerPin).on_tone = self._on_tone

    @property
    def daemon_options(self) -> dict[str, Any]:
        """Those that put a `Daemon` on this box."""
        hardware = self.hardware
        parts = {"factory": hardware.factory, "bus": hardware.bus, "pins": hardware.pins}
        return parts | {"listeners": [self.publish], "page": self, "is_simulated": True}

    def publish(self, view: View) -> None:
        """The daemon's listener."""
        self.view = view
        self.keys.follow(view.resets)
        self.feed.changed()
        self.table_feed.changed()

    def invite(self) -> Invitation:
        return Invitation(f"{self.url}table/", key=self.keys.phones)

    def dismiss(self) -> None:
        """There is no Wi-Fi to switch off."""

    def _on_write(self) -> None:
        self._writes += 1
        self.feed.changed()

    def _on_tone(self, hertz: float) -> None:
        self._tones.append((monotonic(), hertz))
        self.feed.changed()

    def _describe(self) -> dict[str, Any]:
        panel, frame, secret = self.hardware.panel, self._whole_frame(), self.daemon.secret
        card = secret if isinstance(secret, int) else None
        return coached(self.view, card, asleep=frame["light"] == "dark") | {
            "panel": panel.name,
            "keys": {key: panel.label(key) for key in (*panel.turns, *panel.pins)},
            "holds": {key: self.daemon.hold_ms(key) for key in self.hardware.pins},
            "key": self.keys.phones,  # which this page has for anyone anyway, at /phone
            "oled": frame,
            "tones": list(self._tones),
        }

    def _whole_frame(self) -> dict[str, str]:
        """A frame takes many writes, so look between two frames, and again if one began."""
        chip, display = self.hardware.chip, self.daemon.display
        while True:
            display.wait_until_sent(1)
            writes = self._writes
            pixels = b64encode(self.hardware.picture().tobytes()).decode()
            light = "dark" if not chip.lit else "dim" if chip.contrast < _DIM_BELOW else "bright"
            if display.wait_until_sent(0) and writes == self._writes:
                return {"pixels": pixels, "light": light}


def _board_pins(panel: Panel) -> dict[Key, int]:
    """A window or a seat on the page is its number's key. A panel that has none gets spare pins."""
    wired = {*panel.pins.values(), panel.buzzer, panel.display.dc, panel.display.reset}
    wired |= set(knob_pins(panel).values())
    spare = (gpio for gpio in reversed(HEADER_PIN) if gpio not in wired)
    return {key: next(spare) for key in WINDOW_KEYS if not (key in panel.pins or panel.only_rolls)}


class _BuzzerPin(MockPWMPin):  # type: ignore[misc]
    """Reports each note in hertz, and 0 for silence."""

    def _set_state(self, duty: float) -> None:
        super()._set_state(duty)
        self.clear_states()
        self.on_tone(self.frequency if duty else 0)
