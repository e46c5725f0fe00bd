"""Checks the display's bus: that it is on, who may use it, and its speed."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from companion.commands.doctor.findings import Finding, fault, ok, skipped, warning
from companion.commands.doctor.machine import Account, Machine
from companion.commands.doctor.unit import INSTALL
from firmware.panels import DisplayWiring

_I2C_HZ: Final = 400_000
_SUBSYSTEMS: Final = {"gpio": "gpio", "i2c": "i2c-dev", "spi": "spidev"}
_USE: Final = os.R_OK | os.W_OK


def bus_device(wiring: DisplayWiring) -> str:
    if wiring.bus == "spi":
        return f"/dev/spidev{wiring.port}.{wiring.chip_select}"
    return f"/dev/i2c-{wiring.port}"


def check_bus(machine: Machine, wiring: DisplayWiring) -> Iterator[Finding]:
    device = bus_device(wiring)
    if not machine.path(device).exists():
        yield fault(f"{device} doesn't exist.", _how_to_enable(machine, wiring))
    elif wiring.bus == "spi":
        yield ok(f"{device} is on.")
    else:
        yield _judge_speed(machine, wiring)


def check_permissions(
    machine: Machine, wiring: DisplayWiring, service: Account | None
) -> Iterator[Finding]:
    # Pi OS gives every GPIO chip to one group, so the first that may be used speaks for all.
    patterns = {"gpio": "gpiochip[0-9]*", wiring.bus: Path(bus_device(wiring)).name}
    names, refusals = [], list[Finding]()
    for group, pattern in patterns.items():
        if paths := sorted(machine.path("/dev").glob(pattern)):
            names.append(group.upper())
            refusals += _refusals(machine, service, group, paths)
    if refusals:
        yield from refusals
    elif names:
        yield ok(f"You{' and the service' if service else ''} may use {' and '.join(names)}.")
    else:
        yield skipped("There are no devices to check.")


def _refusals(
    machine: Machine, service: Account | None, group: str, paths: list[Path]
) -> Iterator[Finding]:
    name = f"/dev/{paths[0].name}"
    if not any(machine.may(path, _USE) for path in paths):
        yield fault(
            f"You may not use {name}.",
            f"Run `sudo companion doctor`, or `sudo adduser $USER {group}` and log in again.",
        )
    if service and not any(service.may(path, _USE) for path in paths):
        yield fault(
            f"The service may not use {name}.",
            f"""Write `SUBSYSTEM=="{_SUBSYSTEMS[group]}", GROUP="{group}", MODE="0660"` in"""
            " /etc/udev/rules.d/99-companion.rules, and reboot.",
        )


def _how_to_enable(machine: Machine, wiring: DisplayWiring) -> str:
    if wiring.bus == "i2c" and _adapter(machine, wiring).exists():
        return "The bus is on, but its module isn't loaded. Run `sudo modprobe i2c-dev`."
    if bus_device(wiring) in ("/dev/i2c-1", "/dev/spidev0.0", "/dev/spidev0.1"):
        return f"Run {INSTALL}, which switches {wiring.bus.upper()} on, and reboot."
    return (
        "This bus needs a dtoverlay line in /boot/firmware/config.txt."
        f' For the usual one, write `bus = "{wiring.bus}"` under [display].'
    )


def _judge_speed(machine: Machine, wiring: DisplayWiring) -> Finding:
    device = bus_device(wiring)
    try:
        # The device tree stores it as a big-endian 32-bit number.
        hertz = int.from_bytes((_adapter(machine, wiring) / "of_node/clock-frequency").read_bytes())
    except OSError:
        return ok(f"{device} is on. It doesn't tell its speed.")
    speed = f"{device} runs at {hertz // 1000} kHz"
    if hertz == _I2C_HZ:
        return ok(f"{speed}.")
    setting = f"dtparam=i2c_arm_baudrate={_I2C_HZ}" if wiring.port == 1 else f"baudrate={_I2C_HZ}"
    where = "as the last line of" if wiring.port == 1 else "on this bus's dtoverlay line in"
    effect = "so the screen is slow" if hertz < _I2C_HZ else "above the display's 400 kHz"
    return warning(
        f"{speed}, {effect}.", f"Write `{setting}` {where} /boot/firmware/config.txt, and reboot."
    )


def _adapter(machine: Machine, wiring: DisplayWiring) -> Path:
    return machine.path(f"/sys/bus/i2c/devices/i2c-{wiring.port}")
