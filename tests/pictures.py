"""`make pictures`: redraws the screens that the tests compare, and those that the docs show."""

import logging
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from companion.game.rules import GUARD, Recount
from companion.languages import LANGUAGES
from companion.screens.sprites import Font, lettering
from tests.box import ROLL, Box
from tests.scenes import scenes

ROOT = Path(__file__).parent.parent
SCREENS = ROOT / "tests" / "screens"
IMAGES = ROOT / "docs" / "images"
PALETTE = [24, 26, 32, 0, 0, 0, 255, 214, 74, 120, 214, 255, 200, 200, 200]
PAPER, GLASS, YELLOW, BLUE, CAPTION = range(5)


def canvas(size):
    image = Image.new("P", size, PAPER)
    image.putpalette(PALETTE)
    return image


def put_screen(image, screen, x, y):
    """In the colours of a two-colour display."""
    ImageDraw.Draw(image).rectangle((x - 2, y - 2, x + 129, y + 65), GLASS)
    image.paste(YELLOW, (x, y), screen.crop((0, 0, 128, 16)))
    image.paste(BLUE, (x, y + 16), screen.crop((0, 16, 128, 64)))


def enlarged(image, scale):
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def contact_sheet(shots, across=2):
    """Each scene in its three languages, side by side."""
    width = 3 * 136 + 8
    sheet = canvas((across * width, -(-len(shots) // across) * 82 + 4))
    for index, (name, screens) in enumerate(shots.items()):
        x, y = index % across * width + 8, index // across * 82 + 3
        sheet.paste(CAPTION, (x, y), lettering(name, Font.SMALL))
        for column, screen in enumerate(screens):
            put_screen(sheet, screen, x + column * 136, y + 12)
    return enlarged(sheet, 2)


def animation(box):
    """A first turn and a last one, with the key that was just pressed written underneath."""
    frames, times = [], []

    def shoot(caption, seconds):
        frame = canvas((136, 84))
        put_screen(frame, box.screen, 4, 4)
        words = lettering(caption, Font.SMALL)
        frame.paste(CAPTION, ((136 - words.width) // 2, 73), words)
        frames.append(enlarged(frame, 3))
        times.append(round(seconds * 1000))

    def press(*keys):
        for key in keys:
            caption = f"press {key if isinstance(key, int) else key.name}"
            box.hold(key, 0.01, then_wait=0.02)
            while box.state.mode.animated:
                shoot(caption, 0.04)
                box.wait(0.04)
            shoot(caption, 1.2)

    box.chance.faces = [2, GUARD, 3]
    shoot("Compagnons de prison", 1.2)
    press(3, ROLL, ROLL, 2, 2, 5, ROLL)
    box.resume(Recount((12, 2, 9, 14, 5, 7), 3, ()))
    shoot("some turns later", 1.6)
    press(ROLL, 2, 2, 5, 3, ROLL)
    shoot("", 1.5)
    frames[0].save(
        IMAGES / "game.gif", save_all=True, append_images=frames[1:], duration=times, loop=0
    )


def main():
    logging.disable(logging.WARNING)
    shutil.rmtree(SCREENS, ignore_errors=True)
    IMAGES.mkdir(exist_ok=True)
    shots = {}
    with tempfile.TemporaryDirectory() as folder:
        for language in LANGUAGES:
            (SCREENS / language).mkdir(parents=True)
            for name, box in scenes(language, Path(folder)):
                shots.setdefault(name, []).append(box.screen)
                box.screen.save(SCREENS / language / f"{name}.png")
        with Box(Path(folder) / "animation") as box:
            animation(box)
    contact_sheet(shots).save(IMAGES / "screens.png", optimize=True)


if __name__ == "__main__":
    main()
