"""The guest as its owner and its players meet it: commands, keys and a screen."""

import json
import shlex
import time

from firmware.panels import KEYS, WINDOW_KEYS, Key
from tests.appliance.guest import Guest, until
from tests.appliance.wires import picture

INSIDE = "/home/marie/checkout/tests/appliance/inside"
PYTHON = "/opt/companion/current/bin/python"
CONFIG = "/boot/firmware/companion.toml"
PAD_KEYS = {Key.ROLL: "kp_enter", Key.UNDO: "backspace"}  # as QEMU names them


def as_owner(command):
    return f"cd ~marie && runuser -u marie -- bash -c {shlex.quote(command)}"


class Box(Guest):
    panel = KEYS

    def install(self, arguments=""):
        return self.run(as_owner(f"sudo checkout/systemd/install {arguments}"))

    def status(self):
        return json.loads(self.run(as_owner("companion status --json")))

    def service(self, name):
        return self.run(f"systemctl show --value -p {name} companion")

    def log(self):
        return self.run("journalctl -b -u companion -o cat --no-pager")

    def screen(self):
        return picture(self.records(), self.panel.display)

    def wait_until_ready(self):
        until(lambda: self.service("SubState") == "running", "the service", pause=2)
        until(lambda: self.screen().getbbox(), "a picture")
        return self.still_screen()

    def wait_for_restart(self, pid):
        def restarted():
            shown = self.run("systemctl show -p MainPID,SubState companion").split()
            return "SubState=running" in shown and f"MainPID={pid}" not in shown

        until(restarted, "a restart", pause=2)

    def still_screen(self, seconds=1.5):
        """The picture, once it has stopped changing."""
        seen = None
        while seen != (seen := self.screen()):
            time.sleep(seconds)
        return seen

    def tap(self, *keys, on_pad=False):
        """Press each key, or window number, and wait for the screen to answer."""
        for key in keys:
            before = self.screen()
            if on_pad:
                self.strike(PAD_KEYS.get(key, f"kp_{key}"))
            else:
                self.press(self.gpio(key))
            until(lambda before=before: self.screen() != before, f"an answer to {key}", 30, 0.1)
            self.still_screen()

    def plug_pad(self):
        taken = self.log().count("Number pad: ")
        self.plug_keyboard()
        until(lambda: self.log().count("Number pad: ") > taken, "the pad", 60, 1)
        self.still_screen()

    def hold(self, key):
        self.press(self.gpio(key), 1.5)
        self.still_screen()

    def gpio(self, key):
        return self.panel.pins[key if isinstance(key, Key) else WINDOW_KEYS[key - 1]]

    def start_game(self):
        if self.status()["phase"] == "setup":
            self.tap(4, Key.ROLL)

    def probe(self, name, environment=""):
        """Run one of inside/probe.py's probes as the owner, in a read-only folder."""
        self.run("chmod a+w /sys/module/fake_pi/parameters/key")
        command = f"cd /proc && {environment} {PYTHON} {INSIDE}/probe.py {name} 2>/dev/null"
        return json.loads(self.run(f"runuser -u marie -- bash -c {shlex.quote(command)}"))

    def cost(self, unit, seconds=30):
        return json.loads(self.run(f"python3 -I {INSIDE}/cost.py {unit}.service {seconds}"))


def next_step(status):
    """The keys of one legal step that opens no window, and the counts that it leaves."""
    windows = list(status["windows"])
    if status["phase"] == "roll":
        return [Key.ROLL], windows
    fullest, *_, emptiest = sorted(range(1, 7), key=lambda window: -windows[window - 1])
    windows[fullest - 1] -= 1
    if status["phase"] == "remove":
        return [fullest], windows
    windows[emptiest - 1] += 1
    return [fullest, emptiest], windows
