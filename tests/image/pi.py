"""QEMU's Pi 3 A+, which has a Zero 2 W's processor and memory. It has no network card.

QEMU skips the Pi's boot firmware, so `Pi` does that part: it takes the kernel, the initramfs, the
device tree and the command line from the card's first partition, by the names in config.txt.

Where a test must look inside, a second initramfs brings rig/: a root shell, a stand-in for the keys
and the kernel's softdog for the Pi's watchdog.
"""

import gzip
import json
import re
import shutil
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

from companion.controller.hands import DOUBLED_S
from firmware.panels import KEYS, WINDOW_KEYS, Key
from systemd.image.signs import pictures
from tests.appliance.guest import PATIENCE, until
from tests.image.card import BUILT, tool
from tests.image.header import GPIO, SET, Header

RIG = Path(__file__).with_name("rig")
UNPACKED = BUILT / "unpacked"
RADIO_MODULES = ("mac80211_hwsim", "ccm", "gcm", "cmac")
# Whenever the guest is idle, its clock leaps to the next thing that is due.
NO_WAITING = ("-icount", "shift=0,sleep=off")
# QEMU has no pull-ups, so each key would seem to be down. It reads a pin as it was last set.
PULLED_UP = sum(1 << gpio for gpio in KEYS.pins.values())
SIGNS = {name: canvas.image for name, canvas in pictures().items()}


class Pi:
    panel = KEYS

    def __init__(self, card, folder, wiring=KEYS.display):
        self.card, self.folder, self.wiring = card, folder, wiring
        self.console, self.trace = folder / "console.log", folder / "trace.log"
        self._qemu = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut_power()

    def plug_in(self, *options, rig=RIG, radios=False, display=True, card=True, registers=False):
        """Return at once. With no `rig`, the guest gets nothing but what is on the card.

        `registers` traces SPI and the pins too. The guest's clock counts instructions, so a busy
        host can't use up its time limits.
        """
        line = self._play_the_firmware()
        if rig:
            self._add_rig(rig, radios)
            line += " rdinit=/rig/init"
        self.trace.write_text("")
        self._header, self._traced = Header(self.wiring), 0
        (agent, agents), (monitor, monitors) = socket.socketpair(), socket.socketpair()
        bus, buses = socket.socketpair()
        bus.sendall(f"writel {GPIO + SET} {PULLED_UP}\n".encode())
        # For each byte that is read, QEMU asks every layer whether the card is in. So: one layer.
        drive = f"driver=file,filename={self.card.path},if=sd,cache=unsafe"
        oled = f"ssd0303,bus=i2c-bus.1,address={self.wiring.address}"
        command = [
            *("qemu-system-aarch64", "-M", "raspi3ap", "-nodefaults", "-display", "none"),
            *("-no-reboot", "-icount", "shift=0", "-dtb", self.folder / "tree", "-append", line),
            *("-kernel", self.folder / "kernel", "-initrd", self.folder / "initramfs"),
            *("-chardev", f"socket,id=agent,fd={agents.fileno()}", "-serial", "chardev:agent"),
            *("-chardev", f"socket,id=qmp,fd={monitors.fileno()}", "-mon", "qmp,mode=control"),
            *("-chardev", f"socket,id=bus,fd={buses.fileno()}"),
            *("-object", "qtest,id=bus,chardev=bus,log=none"),
            *("-serial", f"file:{self.console}", "-msg", "timestamp=on"),
            *("-D", self.trace, "-d", "unimp", "-trace", "i2c_*", *options),
            *(["-trace", "memory_region_ops_write"] if registers else []),
            *(["-drive", drive] if card else []),
            *(["-device", oled] if display and self.wiring.bus == "i2c" else []),
        ]
        # QEMU's display is of another make, and complains of every command.
        with agent, agents, monitor, monitors, (self.folder / "qemu.log").open("w") as complaints:
            theirs = [agents.fileno(), monitors.fileno(), buses.fileno()]
            self._qemu = subprocess.Popen(command, pass_fds=theirs, stderr=complaints)
            agent.settimeout(PATIENCE)
            self._agent, self._monitor = agent.makefile("rw"), monitor.makefile("rw")
        with bus, buses:
            self.tell_qemu("qmp_capabilities")
            assert bus.recv(64) == b"OK\n"
        return self

    def tell_qemu(self, command, **arguments):
        request = {"execute": command, "arguments": arguments}
        print(json.dumps(request), file=self._monitor, flush=True)
        while not {"return", "error"} & set(reply := json.loads(self._monitor.readline())):
            pass
        assert "return" in reply, reply

    def boot(self, **options):
        """Plug in, and wait until the daemon has told systemd that it is ready."""
        self.plug_in(**options).wait_for_agent().run("systemctl start companion")
        self.still_screen()
        return self

    def wait_for_agent(self):
        assert self._agent.readline() == '"ready"\n', f"It didn't boot. See {self.console}"
        return self

    def cut_power(self):
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._qemu = None
            with suppress(OSError):
                self._agent.close()
                self._monitor.close()

    def attempt(self, command):
        """The exit status and the output of a shell command, run as root."""
        return self._ask("run", command)

    def run(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave {status}:\n{output}"
        return output.strip()

    def log(self):
        return self.console.read_text(errors="replace")

    @property
    def header(self):
        with self.trace.open() as trace:
            trace.seek(self._traced)
            while (line := trace.readline()).endswith("\n"):
                self._traced += len(line)
                self._header.follow(line)
        return self._header

    def screen(self):
        return self.header.picture()

    def wait_for(self, picture):
        """Until it has been shown since the plug went in."""
        picture.save(self.folder / "expected.png")
        try:
            until(lambda: picture in self.header.pictures, f"{self.folder}/expected.png", 900, 0.2)
        finally:
            self.screen().save(self.folder / "shown.png")

    def wait(self, seconds):
        """By the guest's clock."""
        self._ask("wait", seconds)

    def still_screen(self):
        """The picture, once it has stopped changing."""
        seen = None
        while seen != (seen := self.screen()):
            self.wait(0.3)
        return seen

    def press(self, key, seconds=0.08):
        """A key, or a window's number."""
        gpio = self.panel.pins[key if isinstance(key, Key) else WINDOW_KEYS[key - 1]]
        self._ask("press", gpio, seconds)

    def tap(self, *keys, seconds=0.08):
        """Press each, and wait until the screen has answered and ROLL counts again."""
        for key in keys:
            before = self.screen()
            self.press(key, seconds)
            until(lambda before=before: self.screen() != before, f"an answer to {key}", 60, 0.1)
            if key is Key.ROLL:
                self.wait(DOUBLED_S)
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
        config = re.sub(r"\[pi4[^[]*", "", self.card.load("config.txt").decode())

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
        _add_module(root / "rig", *_module_files("softdog"))
        if radios:
            _add_radios(root / "rig")
        names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        with (self.folder / "initramfs").open("ab") as initramfs:
            initramfs.write(tool("cpio", "--quiet", "-oHnewc", input=names.encode(), cwd=root))


def _add_radios(rig):
    """`iw`, and the command `add-radios N`, which loads the simulated ones."""
    (rig / "bin").mkdir()
    shutil.copy(UNPACKED / "for-tests/usr/sbin/iw", rig / "bin")
    script = ["#!/bin/sh"]
    for module in _module_files(*RADIO_MODULES):
        _add_module(rig, module)
        count = "radios=$1" if "hwsim" in module.name else ""
        script.append(f"insmod /dev/rig/{module.stem} {count}")
    script.append("test -d /sys/module/mac80211_hwsim\n")
    (rig / "bin/add-radios").write_text("\n".join(script))
    (rig / "bin/add-radios").chmod(0o755)


def _module_files(*names):
    [kernel] = (UNPACKED / "lib/modules").iterdir()
    where = ("--config", "/dev/null", "--dirname", UNPACKED, "--set-version", kernel.name)
    needs = tool("modprobe", *where, "--show-depends", "--all", *names).decode()
    return dict.fromkeys(map(Path, re.findall(r"(?m)^insmod (\S+)", needs)))


def _add_module(rig, module):
    (rig / module.stem).write_bytes(tool("xz", "-dc", module))
