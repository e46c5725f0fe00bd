"""A QEMU guest that stands in for a Pi. It has no network card."""

import hashlib
import json
import os
import socket
import subprocess
import sys
import tarfile
import time
from contextlib import suppress
from pathlib import Path

from tests.appliance.wires import read_records

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
CACHE = CHECKOUT / "build" / "appliance"
PATIENCE = 1800  # Seconds. An emulated processor on a busy host is slow.
# None of these has a bearing on the companion, and a run boots more than twenty times.
SKIPPED_UNITS = (
    *("dev-hugepages.mount", "sys-kernel-debug.mount", "sys-kernel-tracing.mount"),
    *("sys-fs-fuse-connections.mount", "sys-kernel-config.mount", "systemd-binfmt.service"),
    *(f"modprobe@{name}.service" for name in ("configfs", "dm_mod", "drm", "efi_pstore", "fuse")),
    *("modprobe@loop.service", "ldconfig.service", "systemd-journal-catalog-update.service"),
)
KERNEL_OPTIONS = (
    "root=/dev/vda rw console=ttyS0 quiet panic=-1 no_timer_check",
    "mitigations=off init_on_alloc=0 cryptomgr.notests lsm=capability",
    "modprobe.blacklist=ata_piix,ata_generic,psmouse,pcspkr,serio_raw,button,aesni_intel",
    f"systemd.default_timeout_start_sec={PATIENCE} systemd.default_device_timeout_sec={PATIENCE}",
    *(f"systemd.mask={unit}" for unit in SKIPPED_UNITS),
)


def image(suite):
    """The folder of a fresh system, built again only when its recipe has changed."""
    recipe = ["build-image", "fake_pi.c", "inside/agent.py", "inside/firmware"]
    sources = [*(HERE / name for name in recipe), CHECKOUT / "systemd" / "constraints.txt"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    folder = CACHE / suite
    stamp = folder / "recipe"
    if not stamp.exists() or stamp.read_text() != digest:
        # In its own mount namespace, so that no mount outlives it.
        subprocess.run(
            ["unshare", "--mount", HERE / "build-image", suite, folder],
            env={**os.environ, "PYTHON": sys.executable},
            check=True,
        )
        stamp.write_text(digest)
    return folder


def until(condition, what, seconds=180, pause=0.5):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what}"
        time.sleep(pause)
    return result


class Guest:
    def __init__(self, system, folder):
        self._system, self._folder = system, folder
        self.wires = folder / "wires"
        self.console = folder / "console.log"
        self._qemu = None
        folder.mkdir(parents=True, exist_ok=True)

    def write_card(self):
        disks = [self._system / "root.img", self._system / "boot.img"]
        subprocess.run(["cp", "--sparse=always", *disks, self._folder], check=True)

    def boot(self):
        self._pack_checkout()
        ours, theirs = socket.socketpair()
        monitor, its_monitor = socket.socketpair()
        command = [
            *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Westmere", "-m", "512"),
            *("-nodefaults", "-nic", "none", "-display", "none", "-no-reboot"),
            *("-kernel", self._system / "kernel", "-initrd", self._system / "initrd"),
            *("-append", " ".join(KERNEL_OPTIONS)),
            *("-serial", f"file:{self.console}", "-debugcon", f"file:{self.wires}"),
            *("-chardev", f"socket,id=agent,fd={theirs.fileno()}", "-device", "virtio-serial"),
            *("-device", "virtserialport,chardev=agent,name=agent", "-device", "virtio-rng"),
            *("-chardev", f"socket,id=monitor,fd={its_monitor.fileno()}"),
            *("-mon", "monitor,mode=control", "-usb"),
        ]
        for disk in ("root.img", "boot.img", "checkout.tar"):
            command += ["-drive", f"file={self._folder / disk},format=raw,if=virtio"]
        with ours, theirs, monitor, its_monitor:
            self._qemu = subprocess.Popen(command, pass_fds=[theirs.fileno(), its_monitor.fileno()])
            ours.settimeout(PATIENCE)
            self._agent, self._monitor = ours.makefile("rw"), monitor.makefile("rw")
        self._tell_qemu("qmp_capabilities")
        assert self._agent.readline() == '"ready"\n', f"It didn't boot. See {self.console}"

    def reboot(self):
        self.run("systemd-run --on-active=1 --timer-property=AccuracySec=1ms systemctl reboot")
        self.wait_until_off()
        self.boot()

    def cut_power(self):
        if self._qemu:
            self._qemu.kill()
            self.wait_until_off()

    def wait_until_off(self):
        self._qemu.wait(PATIENCE)
        for channel in (self._agent, self._monitor):
            with suppress(OSError):
                channel.close()
        self._qemu = None

    def attempt(self, command):
        """The exit status and the output of a shell command, run as root."""
        return self._ask("run", command)

    def run(self, command):
        status, output = self.attempt(command)
        assert status == 0, f"`{command}` gave {status}:\n{output}"
        return output.strip()

    def press(self, gpio, seconds=0.08):
        self._ask("press", gpio, seconds)

    def start_press(self, gpio):
        """Return at once. Only a power cut may follow."""
        print(json.dumps(["press", gpio, 0.08]), file=self._agent, flush=True)

    def plug_keyboard(self):
        self._tell_qemu("device_add", driver="usb-kbd", id="keyboard")

    def unplug_keyboard(self):
        self._tell_qemu("device_del", id="keyboard")

    def strike(self, *keys, seconds=0.1):
        """Press these keys of the USB keyboard together. QEMU lets go of them by itself."""
        keys = [{"type": "qcode", "data": key} for key in keys]
        self._tell_qemu("send-key", keys=keys, **{"hold-time": round(seconds * 1000)})

    @property
    def is_on(self):
        return self._qemu is not None

    def records(self):
        """What has left the header since this boot."""
        return read_records(self.wires)

    def unpack_checkout(self):
        self.run(
            "cd ~marie && rm -rf checkout && mkdir checkout && tar -xmf /dev/vdc -C checkout"
            " && chown -R marie: checkout"
        )

    def _pack_checkout(self):
        names = ["pyproject.toml", "README.md", "LICENSE", "companion", "firmware", "systemd"]
        with tarfile.open(self._folder / "checkout.tar", "w") as archive:
            for name in [*names, "tests/appliance/inside"]:
                archive.add(CHECKOUT / name, name, filter=_without_bytecode)

    def _tell_qemu(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._monitor)
        self._monitor.flush()
        while "return" not in (answer := json.loads(self._monitor.readline())):
            assert "error" not in answer, answer

    def _ask(self, *request):
        print(json.dumps(request), file=self._agent, flush=True)
        return json.loads(self._agent.readline())


def _without_bytecode(entry):
    return None if "__pycache__" in entry.name else entry
