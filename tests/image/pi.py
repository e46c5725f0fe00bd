"""QEMU's Pi 3 A+, which has a Zero 2 W's processor and memory. It has no network card.

QEMU skips the Pi's boot firmware, so `Pi` does that part: it takes the kernel, the initramfs, the
device tree and the command line from the card's first partition, by the names in config.txt.
"""

import gzip
import json
import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from firmware.panels import KEYS, WINDOW_KEYS, Key
from firmware.virtual.buses import I2cBus
from firmware.virtual.chip import Chip
from tests.appliance.guest import PATIENCE, until
from tests.image.card import BUILT, tool

RIG = Path(__file__).with_name("rig")
UNPACKED = BUILT / "unpacked"
RADIO_MODULES = ("mac80211_hwsim", "ccm", "gcm", "cmac")


class Screen:
    """The display, from QEMU's trace of the I2C bus."""

    def __init__(self):
        self.chip = Chip("ssd1306")
        self._message = bytearray()

    def follow(self, line):
        """Whether this line of the trace ends a write."""
        if line.startswith("i2c_send"):
            self._message.append(int(line[-3:], 16))
        elif line.startswith("i2c_event") and self._message:
            I2cBus(self.chip).write(0x3C, bytes(self._message))
            self._message.clear()
            return True
        return False


class Pi:
    panel = KEYS

    def __init__(self, card, folder):
        self.card, self.folder = card, folder
        self.console, self.trace = folder / "console.log", folder / "trace.log"
        self._qemu = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut_power()

    def plug_in(self, *options, rig=RIG, radios=False, display=True, kernel_options=""):
        """Return at once. With no `rig`, the guest gets nothing but what is on the card."""
        line = self._play_the_firmware()
        if rig:
            self._add_rig(rig, radios)
            line += " rdinit=/rig/init"
        self.trace.write_text("")
        self._screen, self._traced = Screen(), 0
        ours, theirs = socket.socketpair()
        command = [
            *("qemu-system-aarch64", "-M", "raspi3ap", "-nodefaults", "-display", "none"),
            *("-no-reboot", "-drive", f"file={self.card.path},format=raw,if=sd,cache=unsafe"),
            *("-kernel", self.folder / "kernel", "-initrd", self.folder / "initramfs"),
            *("-dtb", self.folder / "tree", "-append", f"{line} {kernel_options}"),
            *("-chardev", f"socket,id=agent,fd={theirs.fileno()}", "-serial", "chardev:agent"),
            *(
                "-serial",
                f"file:{self.console}",
                "-D",
                self.trace,
                "-trace",
                "i2c_*",
                "-d",
                "unimp",
                *options,
            ),
            *(["-device", "ssd0303,bus=i2c-bus.1,address=0x3c"] if display else []),
        ]
        # QEMU's display is of another make, and complains of every command.
        with ours, theirs, (self.folder / "qemu.log").open("w") as complaints:
            self._qemu = subprocess.Popen(command, pass_fds=[theirs.fileno()], stderr=complaints)
            ours.settimeout(PATIENCE)
            self._agent = ours.makefile("rw")

    def boot(self, **options):
        """Plug in, and wait until the daemon has told systemd that it is ready."""
        self.plug_in(**options)
        assert self._agent.readline() == '"ready"\n', f"It didn't boot. See {self.console}"
        self.run("systemctl start companion")
        return self

    def cut_power(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._qemu = None
            with suppress(OSError):
                self._agent.close()

    def attempt(self, command):
        """The exit status and the output of a shell command, run as root."""
        return self._ask("run", command)

    def run(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave {status}:\n{output}"
        return output.strip()

    def log(self):
        return self.console.read_text(errors="replace")

    def screen(self):
        with self.trace.open() as trace:
            trace.seek(self._traced)
            while (line := trace.readline()).endswith("\n"):
                self._traced += len(line)
                self._screen.follow(line)
        return self._screen.chip.picture()

    def still_screen(self, seconds=1.5):
        """The picture, once there is one and it has stopped changing."""
        seen = None
        until(lambda: self.screen().getbbox(), "a picture", PATIENCE)
        while seen != (seen := self.screen()):
            time.sleep(seconds)
        return seen

    def press(self, key, seconds=0.08):
        """A key, or a window's number."""
        gpio = self.panel.pins[key if isinstance(key, Key) else WINDOW_KEYS[key - 1]]
        self._ask("press", gpio, seconds)

    def tap(self, *keys, seconds=0.08):
        """Press each, and wait for the screen to answer."""
        for key in keys:
            before = self.screen()
            self.press(key, seconds)
            until(lambda before=before: self.screen() != before, f"an answer to {key}", 60, 0.1)
            self.still_screen()

    def hold(self, key):
        self.tap(key, seconds=2)

    def start_first_game(self):
        """On a fresh card: English, and four players."""
        self.still_screen()
        self.tap(Key.ROLL, 4, Key.ROLL)
        return self

    def _ask(self, *request):
        print(json.dumps(request), file=self._agent, flush=True)
        return json.loads(self._agent.readline())

    def _play_the_firmware(self):
        config = self.card.load("config.txt").decode()

        def named(setting):
            return self.card.load(re.search(rf"(?m)^{setting}[= ](\S+)", config)[1])

        (self.folder / "kernel").write_bytes(gzip.decompress(named("kernel")))
        (self.folder / "initramfs").write_bytes(named("initramfs"))
        tree = self.folder / "tree"
        tree.write_bytes(named("device_tree"))
        tool("fdtput", "-p", "-t", "x", tree, "/system", "linux,revision", "902120")
        # QEMU lacks most of this block, and the kernel panics on it.
        tool("fdtput", "-t", "s", tree, "/soc/watchdog@7e100000", "status", "disabled")
        # It has no PWM either. At this address it has a dummy, whose writes go to the trace.
        tool("fdtput", "-t", "x", tree, "/soc/pwm@7e20c000", "reg", "7e600000", "28")
        # Its SPI has neither DMA nor interrupts, so the driver must poll.
        tool("fdtput", "-d", tree, "/soc/spi@7e204000", "dmas", "dma-names")
        # That frees the port for the agent.
        tool("fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth")
        return self.card.load("cmdline.txt").decode().strip() + " spi_bcm2835.polling_limit_us=9999"

    def _add_rig(self, rig, radios):
        root = self.folder / "second-initramfs"
        shutil.rmtree(root, ignore_errors=True)
        shutil.copytree(rig, root / "rig", ignore=shutil.ignore_patterns("__pycache__"))
        if radios:
            _add_radios(root / "rig")
        names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        with (self.folder / "initramfs").open("ab") as initramfs:
            initramfs.write(tool("cpio", "--quiet", "-oHnewc", input=names.encode(), cwd=root))


def _add_radios(rig):
    """`iw`, and the command `add-radios N`, which loads the simulated ones."""
    (rig / "bin").mkdir()
    shutil.copy(UNPACKED / "for-tests/usr/sbin/iw", rig / "bin")
    [kernel] = (UNPACKED / "lib/modules").iterdir()
    where = ("--config", "/dev/null", "--dirname", UNPACKED, "--set-version", kernel.name)
    needs = tool("modprobe", *where, "--show-depends", "--all", *RADIO_MODULES).decode()
    script = ["#!/bin/sh"]
    for module in dict.fromkeys(map(Path, re.findall(r"(?m)^insmod (\S+)", needs))):
        (rig / module.stem).write_bytes(tool("xz", "-dc", module))
        count = "radios=$1" if "hwsim" in module.name else ""
        script.append(f"insmod /dev/rig/{module.stem} {count}")
    script.append("test -d /sys/module/mac80211_hwsim\n")
    (rig / "bin/add-radios").write_text("\n".join(script))
    (rig / "bin/add-radios").chmod(0o755)
