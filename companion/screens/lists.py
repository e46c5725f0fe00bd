"""The layouts that are made of words: answers beside their keys, a table, and plain text."""

from companion.controller.question import Table, Text
from companion.languages import phrases, say
from companion.screens.canvas import Canvas, wrap
from companion.screens.sheet import BAND, CAP, LINE, Sheet, cap
from companion.screens.sprites import Font, lettering, measure
from firmware.display.frames import HEIGHT, WIDTH

_ROOM = (0, BAND + 1, WIDTH, HEIGHT - BAND - 1)


def answers(sheet: Sheet) -> None:
    """In large letters if they all fit on a line each. A stick has one row for all its choices."""
    sheet.band()
    rows: list[tuple[str, str]] = []
    for answer in sheet.view.answers:
        key = sheet.words(say("hold_key", answer.key_name) if answer.is_held else answer.key_name)
        is_told = answer.key_name == say("keys") and key in dict(rows)
        if (label := sheet.words(answer.label)) and not is_told:
            rows.append((key, label))
    height = CAP if len(rows) < 4 else LINE
    widths = [cap(key, height).width + 3 for key, _ in rows]
    widest = max((width for width in widths if width < WIDTH // 3), default=0)
    lefts = [max(width, widest) for width in widths]
    labels = [wrap(row[1], Font.SMALL, WIDTH - left) for row, left in zip(rows, lefts, strict=True)]
    is_large = height == CAP and all(
        len(lines) == 1 and left + measure(lines[0], Font.MEDIUM) <= WIDTH
        for lines, left in zip(labels, lefts, strict=True)
    )
    needs = [max(height, LINE * len(lines)) for lines in labels]
    gap, y = (HEIGHT - BAND - sum(needs)) // max(2, len(rows)), BAND
    for (key, label), left, lines, need in zip(rows, lefts, labels, needs, strict=True):
        middle, y = y + (need + gap) // 2, y + need + gap
        sheet.place(cap(key, height), 0, middle - height // 2)
        if is_large:
            sheet.text(label, Font.MEDIUM, left, middle - 7, WIDTH - left)
        else:
            top = middle - len(lines) * LINE // 2
            sheet.lines("\n".join(lines), left, top, WIDTH - left, "left")


def stops(sheet: Sheet) -> None:
    """The rows around the cursor, with the next one in view, and under them how to pick."""
    sheet.band()
    ring, rows, pitch = sheet.view.stops, 4, 10
    at = ring.index(sheet.view.stop)
    first = max(0, min(at + 2 - rows, len(ring) - rows))
    for row, stop in enumerate(ring[first : first + rows]):
        label = sheet.words(stop.label).replace("-\n", "").replace("\n", " ")
        sheet.text(label, Font.SMALL, 2, BAND + 1 + row * pitch, WIDTH - 5)
    sheet.invert(0, BAND + 1 + (at - first) * pitch, WIDTH - 2, pitch - 1)
    if len(ring) > rows:  # a scroll bar
        track = rows * pitch
        sheet.fill(WIDTH - 1, BAND + track * first // len(ring), 1, track * rows // len(ring))
    how = sheet.words(say("how_to_hold" if ring[at].is_held else "how_to_choose"))
    sheet.text(how, Font.SMALL, 0, HEIGHT - LINE, WIDTH, "centre")


def table(sheet: Sheet, layout: Table) -> None:
    """A row has its seat's name where there is room."""
    sheet.band()
    pitch = min(12, (HEIGHT - BAND - LINE * bool(layout.footer)) // len(layout.rows))
    for index, (seat, *cells) in enumerate(layout.rows):
        y, words = BAND + (pitch - LINE) // 2 + index * pitch, ", ".join(map(sheet.words, cells))
        named = f"{name}: {words}" if (name := sheet.name(seat.values[0])) else words
        sheet.place(cap(sheet.words(seat), LINE), 0, y)
        fits = measure(named, Font.SMALL) <= WIDTH - 16
        sheet.text(named if fits else words, Font.SMALL, 16, y, WIDTH - 16)
    if layout.footer:
        sheet.text(sheet.words(layout.footer), Font.SMALL, 0, HEIGHT - LINE, WIDTH, "right")


def text(sheet: Sheet, layout: Text) -> None:
    sheet.band()
    for row, line in enumerate(map(sheet.words, layout.lines)):
        if layout.size == "small":
            sheet.paragraph(line, *_ROOM)
        elif layout.size == "medium":
            sheet.text(line, Font.MEDIUM, 0, BAND + 2 + 15 * row, WIDTH, "centre")
        else:
            mask = lettering(line, Font.BOLD)
            doubled = mask.resize((mask.width * 2, mask.height * 2))
            sheet.stamp_at_centre(doubled, WIDTH // 2, BAND + 18)
    sheet.text(sheet.words(layout.footer), Font.SMALL, 0, HEIGHT - 9, WIDTH, "centre")


def banner(language: str, name: str, percent: int = 0) -> Canvas:
    """For a box that isn't ready to play, so there is no view."""
    words, canvas = phrases(language), Canvas()
    canvas.fill(0, 0, WIDTH, BAND - 1)
    canvas.text(words[name]["short"], Font.MEDIUM, 0, 1, WIDTH, "centre", lit=False)
    canvas.paragraph(words[f"{name}_text"]["short"].format(percent), *_ROOM)
    canvas.fill(0, HEIGHT - LINE, WIDTH * percent // 100, LINE)
    return canvas
