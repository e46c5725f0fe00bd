"""gpiozero's lgpio pin factory, safe to import from any folder and opened on a given chip."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from gpiozero.pins.local import LocalPiFactory


def _import_lgpio() -> ModuleType:
    """The import makes a pipe in $LG_WD, moves there, and opens the pipe by a relative name."""
    before, setting = Path.cwd(), os.environ.get("LG_WD")
    with TemporaryDirectory(prefix="lgpio-") as scratch:
        os.environ["LG_WD"] = scratch
        try:
            return import_module("lgpio")
        finally:
            del os.environ["LG_WD"]
            if setting is not None:
                os.environ["LG_WD"] = setting
            with suppress(PermissionError):  # `sudo -u` can start us where we may not go back.
                os.chdir(before)


lgpio = _import_lgpio()

from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin  # noqa: E402


class LgpioFactory(LGPIOFactory):  # type: ignore[misc]
    def __init__(self, chip: int) -> None:
        # Before 2.0.1.post3, LGPIOFactory takes `chip` and then opens a chip that it guesses.
        LocalPiFactory.__init__(self)
        self._handle = lgpio.gpiochip_open(chip)
        self._chip = chip
        self.pin_class = _LgpioPin


class _LgpioPin(LGPIOPin):  # type: ignore[misc]
    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        if self._pwm and not value:
            # A silent wave still wakes lgpio once a cycle. It never wakes less often than this.
            lgpio.tx_pwm(self.factory._handle, self._number, 50, 0)
