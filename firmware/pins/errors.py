"""Say in one line why a pin can't be had."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from firmware.panels import HEADER_PIN, describe_pin

APT_PACKAGES = {"gpiod": "python3-libgpiod", "lgpio": "python3-lgpio"}


class PinError(Exception):
    """A pin can't be used. The text is one line for the user."""


@contextmanager
def claiming(gpio: int, purpose: str) -> Iterator[None]:
    """Turn any failure to open a pin into a PinError. `purpose` reads like "the buzzer"."""
    try:
        yield
    except Exception as error:  # Each library has errors of its own.
        pin = describe_pin(gpio) if gpio in HEADER_PIN else f"GPIO {gpio}"
        reason = reason_for(error)
        if getattr(error, "errno", None) == errno.EBUSY:
            reason = (
                "another program or an overlay holds it. `gpioinfo` names the holder;"
                " if that is the service, run `sudo systemctl stop companion`"
            )
        raise PinError(f"Can't use {pin} for {purpose}: {reason}.") from error


def require_library(module: str) -> None:
    """Raise a PinError that says how to install gpiod or lgpio, unless it is there."""
    if find_spec(module) is None:
        raise PinError(
            f"The pin library {module} is missing. Run `sudo apt install {APT_PACKAGES[module]}`,"
            " and make any virtual environment with --system-site-packages."
        )


def reason_for(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".") or type(error).__name__
