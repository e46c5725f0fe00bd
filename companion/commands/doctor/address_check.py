"""Looks for the display on its I2C bus, at the two addresses that it can have."""

import errno
from typing import Any, Final

from companion.commands.doctor.findings import Finding, fault, ok
from companion.commands.doctor.wires import check_wires, reseat, suggest_reset
from firmware.panels import KEYS, Panel

_ADDRESSES: Final = (0x3C, 0x3D)
_NO_ANSWER: Final = (errno.EREMOTEIO, errno.ENXIO, errno.EIO)
_TRIES: Final = 5  # A loose wire answers some of them.
_COMMAND, _NOP = 0x00, 0xE3


def check_address(bus: Any, panel: Panel) -> Finding:
    wiring = panel.display
    address = wiring.address
    try:
        answers = sum(_answers(bus, address) for _ in range(_TRIES))
        if answers == _TRIES:
            return ok(f"It answers at {address:#x}.")
        if answers:
            text = f"It answered only {answers} times out of {_TRIES}: a wire is loose or too long."
            return fault(text, *check_wires(wiring))
        address = next(other for other in _ADDRESSES if other != wiring.address)
        if _answers(bus, address):
            return fault(
                f"Nothing answers at {wiring.address:#x}, but something does at {address:#x}.",
                f"Write `address = {address:#x}` under [display].",
            )
    except OSError as error:
        if error.errno == errno.EBUSY:
            return fault(
                f"A kernel driver holds the address {address:#x}.",
                "Take its dtoverlay line (such as ssd1306) out of /boot/firmware/config.txt,"
                " and reboot.",
            )
        text = f"The bus is stuck ({error.strerror or error}). SDA or SCL may be touching ground."
        return fault(text, *check_wires(wiring))
    return fault("Nothing answers at 0x3c or 0x3d.", *_advise_on_silence(panel))


def _answers(bus: Any, address: int) -> bool:
    try:
        _knock(bus, address)
    except OSError as error:
        if error.errno not in _NO_ANSWER:
            raise
        return False
    return True


def _knock(bus: Any, address: int) -> None:
    """Send the address alone, which disturbs neither a picture being drawn nor another chip."""
    try:
        bus.write_quick(address)
    except OSError as error:
        if error.errno not in (errno.EOPNOTSUPP, errno.EINVAL):
            raise
        # Some controllers can't send an empty message.
        bus.write_i2c_block_data(address, _COMMAND, [_NOP])


def _advise_on_silence(panel: Panel) -> list[str]:
    if panel.has_stick:
        return [reseat(panel)]
    advice = check_wires(panel.display) + suggest_reset(panel)
    advice.append(
        'Most 7-pin modules come set for SPI, and some 2.42" ones never answer on I2C.'
        ' Wire such a module for SPI, and write `bus = "spi"` under [display].'
    )
    if panel.name == KEYS.name:
        advice.append('For the Waveshare HAT, write `panel = "waveshare-oled-hat"` at the top.')
    return advice
