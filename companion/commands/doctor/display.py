"""Doctor's hold on the display: the daemon's own driver, with any chip's set-up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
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

    def __init__(
        self, wiring: DisplayWiring, factory: Any, bus: Any, sleep: Callable[[float], None]
    ) -> None:
        self._link = Link(wiring, factory, bus, sleep)
        self._oled = Oled(self._link)
        self._drawn: Image.Image | None = None
        try:
            with _writing():
                self._link.open()
        except DisplayError:
            self._link.release()
            raise

    @property
    def wiring(self) -> DisplayWiring:
        return self._link.wiring

    def use(self, driver: str, rotation: int) -> None:
        self._link.wiring = replace(self.wiring, driver=driver, rotation=rotation)
        self._oled = Oled(self._link)

    def show(self, picture: Image.Image, light: Light = Light.BRIGHT) -> None:
        self._drawn = picture
        with _writing():
            self._oled.show(pack(picture, self.wiring.rotation), light)

    def flood(self) -> None:
        with _writing():
            self._oled.flood()

    def close(self) -> None:
        """A still picture that is left on burns in."""
        if self._drawn:
            with suppress(DisplayError):
                self.show(self._drawn, Light.DARK)
        self._link.release()


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # luma has errors of its own.
        raise DisplayError(error) from error
