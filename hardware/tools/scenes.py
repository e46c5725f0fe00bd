"""Render the pictures of the assembly guide from `case/scenes.scad`."""

import json
from itertools import groupby

from PIL import Image

from companion.testing import Box
from hardware.tools.paths import CASE, SCRATCH
from hardware.tools.png import save_picture
from hardware.tools.programs import run

# The point looked at, the rotation about x, y and z, and the distance.
_CAMERAS = {
    "box": "48,54,24,56,0,14,420",
    "first-prints": "92,62,0,50,0,15,400",
    "printed": "108,0,0,35,0,0,660",
    "socket": "48,45,10,50,0,15,400",
    "solder": "52,45,0,24,0,8,420",
    "pi": "64,45,22,68,0,15,500",
    "rest": "55,45,0,62,0,15,480",
    "key-test": "48,45,5,50,0,-20,420",
    "display": "62,45,18,62,0,15,480",
    "caps": "48,35,0,35,0,10,440",
    "close": "62,35,55,72,0,20,600",
    "screws": "52,35,10,55,0,20,500",
    "ports": "58,64,-10,78,0,140,540",
}


def build() -> None:
    pixels = json.dumps(_lit_runs())
    for scene, camera in _CAMERAS.items():
        output = SCRATCH / "scene.png"
        view = ",".join(camera.split(",")[3:6])
        run(
            *("xvfb-run", "--auto-servernum", "openscad", "--hardwarnings"),
            *("-D", f'scene="{scene}"', "-D", f"view=[{view}]", "-D", f"pixels={pixels}"),
            *(f"--camera={camera}", "--projection=ortho", "--colorscheme=Nature"),
            *("--imgsize=2400,1900", "-o", output, CASE / "scenes.scad"),
        )
        with Image.open(output) as opened:
            picture = opened.convert("RGB")
        _whiten_background(picture).save(output)
        save_picture(output, scene if scene == "box" else f"step-{scene}", reduce=2)


def _whiten_background(picture: Image.Image) -> Image.Image:
    """No colour scheme of OpenSCAD's has a white one. Nature's is this grey."""
    return picture.point(lambda level: 255 if level == 0xFA else level)


def _lit_runs() -> list[tuple[int, int, int]]:
    """The screen after a first roll, as x, y and length of each run of lit pixels."""
    with Box(SCRATCH / "games", faces=[4]) as box:
        box.press(3, "roll", "roll")
        box.wait(3)
        screen = box.screen.convert("L")
    runs = []
    for y in range(screen.height):
        x = 0
        for lit, group in groupby(screen.crop((0, y, screen.width, y + 1)).tobytes(), key=bool):
            length = len(list(group))
            if lit:
                runs.append((x, y, length))
            x += length
    return runs
