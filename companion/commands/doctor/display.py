"""Doctor's hold on the display: the daemon's own driver, with any chip's set-up."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PIL import Image

from firmware.display.frames import pack
from firmware.display.link import Link
from firmware.display.oled import Light, Oled
from firmware.panels import DisplayWiring


class DisplayError(Exception):
    """A write to the display failed."""


class TrialDisplay:
    """Claims DC and RES, and pulses RES: an SSD1309 doesn't answer until it has been reset."""

    def __init__(self, wiring: DisplayWiring, factory: Any, bus: Any) -> None:
        self._link = Link(wiring, factory, bus)
        self._oled = Oled(self._link)
        self._drawn: Image.Image | None = None
        try:
            self._link.open()
        except Exception as error:  # luma has errors of its own.
            self._link.release()
            raise DisplayError(error) from error

    @property
    def wiring(self) -> DisplayWiring:
        return self._link.wiring

    def use(self, driver: str, rotation: int) -> None:
        self._link.wiring = replace(self.wiring, driver=driver, rotation=rotation)
        self._oled = Oled(self._link)

    def show(self, picture: Image.Image, light: Light = Light.BRIGHT) -> None:
        self._drawn = picture
        try:
            self._oled.show(pack(picture, self.wiring.rotation), light)
        except Exception as error:
            raise DisplayError(error) from error

    def close(self) -> None:
        """A still picture that is left on burns in."""
        if self._drawn:
            with suppress(DisplayError):
                self.show(self._drawn, Light.DARK)
        self._link.release()
