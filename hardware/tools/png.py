"""Store pictures small."""

from pathlib import Path

from PIL import Image, ImageChops, ImageOps

from hardware.tools.paths import PICTURES


def save_picture(source: Path, name: str, *, reduce: int = 1) -> None:
    """Trim the margins, put it on white and keep 256 colours. `reduce` smooths jagged edges."""
    with Image.open(source) as opened:
        drawn = opened.convert("RGBA")
    white = Image.new("RGBA", drawn.size, "white")
    picture = Image.alpha_composite(white, drawn).convert("RGB")
    picture = picture.crop(ImageChops.invert(picture).getbbox()).reduce(reduce)
    picture = ImageOps.expand(picture, 16, "white")
    small = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    small.save(PICTURES / f"{name}.png", optimize=True)
