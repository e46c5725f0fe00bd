"""A 1-bit picture with the few strokes that the screens need."""

from typing import Literal

from PIL import Image, ImageChops

from companion.screens.sprites import Font, art, lettering
from firmware.display.frames import HEIGHT, WIDTH

Align = Literal["left", "centre", "right"]


class Canvas:
    """Areas are x, y, width and height. `overflows` lists the texts that were too wide."""

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.image = Image.new("1", (width, height))
        self.overflows: list[str] = []

    def fill(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        self.image.paste(255 * lit, (x, y, x + width, y + height))

    def slab(self, x: int, y: int, width: int, height: int, lit: bool = True) -> None:
        """A filled area without its four corner pixels."""
        self.fill(x + 1, y, width - 2, height, lit)
        self.fill(x, y + 1, width, height - 2, lit)

    def frame(self, x: int, y: int, width: int, height: int, thickness: int = 1) -> None:
        """An empty outline with rounded corners."""
        self.slab(x, y, width, height)
        inset = 2 * thickness
        self.slab(x + thickness, y + thickness, width - inset, height - inset, lit=False)

    def dotted_frame(self, x: int, y: int, width: int, height: int) -> None:
        for column in range(x + 1, x + width - 1, 2):
            self.fill(column, y, 1, 1)
            self.fill(column, y + height - 1, 1, 1)
        for row in range(y + 1, y + height - 1, 2):
            self.fill(x, row, 1, 1)
            self.fill(x + width - 1, row, 1, 1)

    def invert(self, x: int, y: int, width: int, height: int) -> None:
        area = (x, y, x + width, y + height)
        self.image.paste(ImageChops.invert(self.image.crop(area)), area)

    def place(self, image: Image.Image, x: int, y: int) -> None:
        """Copy a picture, dark pixels too."""
        self.image.paste(image, (x, y))

    def stamp(self, mask: Image.Image, x: int, y: int, lit: bool = True) -> None:
        self.image.paste(255 * lit, (x, y), mask)

    def art(self, name: str, x: int, y: int, lit: bool = True) -> None:
        self.stamp(art(name), x, y, lit)

    def art_at_centre(self, name: str, x: int, y: int, lit: bool = True) -> None:
        mask = art(name)
        self.stamp(mask, x - mask.width // 2, y - mask.height // 2, lit)

    def text(
        self,
        text: str,
        font: Font,
        x: int,
        y: int,
        width: int,
        align: Align = "left",
        lit: bool = True,
    ) -> int:
        """Write within `width`, and return the x at which the text ends."""
        mask = lettering(text, font)
        spare = width - mask.width
        if spare < 0:
            self.overflows.append(text)
        x += {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.stamp(mask, x, y, lit)
        return x + mask.width
