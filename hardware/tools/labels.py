"""Lay out the printable sheet: numbers for windows and cards, key guide, pad labels, warning."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any

from PIL import ImageFont

from firmware.panels import PAD, Key
from hardware.tools.paths import LABELS
from hardware.tools.programs import BuildError, run
from hardware.tools.svg import circle, draw, frame, group, line, text

_GUIDE_WIDTH, _GUIDE_HEIGHT = 78, 35  # between the lid's front screws, below the keys
_WARNING_WIDTH, _WARNING_HEIGHT = 94, 21  # on the lid's front wall
_KEY_SIZE, _KEY_PITCH = 11, 13
_MARGIN = 1.4


def build() -> None:
    sheet = draw("labels", 210, 297, [group(18, 20, _sheet())], 1100)
    run("rsvg-convert", "--format=pdf", "--output", LABELS / "labels.pdf", sheet)


def _sheet() -> Iterator[str]:
    """Stays within the top 265 mm, so that it prints on Letter paper too."""
    yield text(0, 0, "Compagnons de prison: labels", 6, anchor="start", bold=True)
    yield _note(9, "Print at 100%, on sticky paper. This line must measure 50 mm:")
    yield line((120, 7), (120, 9), (170, 9), (170, 7), width=0.3)

    yield _heading(19, "Windows")
    yield _note(25, "One beside each window on the cardboard board. The second row is spare.")
    yield from (_numbers(y, 20) for y in (29, 52))

    yield _heading(80, "Cards")
    yield _note(86, "On the picture side, never the back: the number of that prisoner’s window.")
    yield from (_numbers(y, 12) for y in (90, 105))

    yield _heading(125, "Key guide")
    yield _note(131, "Cut out one, and stick it on the lid below the keys.")
    for index, rows in enumerate(_read("key-guide.toml").values()):
        row, column = divmod(index, 2)
        yield group(column * (_GUIDE_WIDTH + 4), 135 + row * (_GUIDE_HEIGHT + 3), _guide(rows))

    yield group(_GUIDE_WIDTH + 8, 177, _pad())

    yield _heading(215, "Warning")
    yield _note(221, "Stick it on the front wall.")
    yield group(0, 224, _warning(_read("warning.toml")))


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((LABELS / name).read_text(encoding="utf-8"))


def _heading(y: float, words: str) -> str:
    return text(0, y, words, 4.5, anchor="start", bold=True)


def _note(y: float, words: str) -> str:
    return text(0, y, words, 3.4, anchor="start")


def _numbers(y: float, size: float) -> str:
    shapes = []
    for number in range(1, 7):
        x = (number - 1) * (size + 4)
        shapes += [
            frame(x, 0, size, size, size / 8),
            text(x + size / 2, size / 2, str(number), size * 0.8, bold=True),
        ]
        if number == 6:  # from across the table, it would be a 9
            shapes.append(circle(x + size * 0.84, size * 0.75, size * 0.05, "black"))
    return group(0, y, shapes)


def _guide(rows: Mapping[str, str]) -> Iterator[str]:
    yield frame(0, 0, _GUIDE_WIDTH, _GUIDE_HEIGHT, 2)
    for index, (heading, words) in enumerate(rows.items()):
        y = 2.7 + index * 3.7
        yield _fitted(_MARGIN, 18.4, y, heading, 2.3, bold=True)
        yield _fitted(19, _GUIDE_WIDTH - _MARGIN, y, words, 2.5)


def _pad() -> Iterator[str]:
    """Each fits the top of a key. It also bears the screen's name for the key that it hides."""
    yield _heading(0, "Number pad")
    yield _note(6, "The blanks are for the keys that do nothing.")
    for index in range(12):
        row, column = divmod(index, 6)
        yield frame(column * _KEY_PITCH, 10 + row * _KEY_PITCH, _KEY_SIZE, _KEY_SIZE, 1.5)
    for column, key in enumerate((Key.ROLL, Key.UNDO)):
        middle = column * _KEY_PITCH + _KEY_SIZE / 2
        yield text(middle, 13.8, key.name, 2.9, bold=True)
        yield text(middle, 17.8, PAD.label(key), 2.9)


def _warning(languages: Mapping[str, list[str]]) -> Iterator[str]:
    yield frame(0, 0, _WARNING_WIDTH, _WARNING_HEIGHT, 2)
    for index, (heading, lines) in enumerate(languages.items()):
        y = 2.4 + index * 6.6
        yield _fitted(_MARGIN, 15, y, heading, 2.4, bold=True)
        for row, words in enumerate(lines):
            yield _fitted(16, _WARNING_WIDTH - _MARGIN, y + row * 2.9, words, 2.3)


def _fitted(
    left: float, right: float, y: float, words: str, size: float, *, bold: bool = False
) -> str:
    path = run("fc-match", "--format=%{file}", "DejaVu Sans:bold" if bold else "DejaVu Sans")
    excess = left + ImageFont.truetype(path, 1000).getlength(words) * size / 1000 - right
    if excess > 0:
        raise BuildError(f'"{words}" is {excess:.1f} mm too long for its label')
    return text(left, y, words, size, anchor="start", bold=bold)
