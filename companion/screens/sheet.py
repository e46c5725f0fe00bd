"""A screen being drawn for one table: its words, its key names and its top band."""

from functools import lru_cache
from typing import Final

from PIL import Image

from companion.controller.state import Table
from companion.languages import texts
from companion.screens.canvas import Canvas
from companion.screens.sprites import Font, art, lettering
from firmware.display.frames import WIDTH
from firmware.panels import Key

BAND: Final = 16  # the rows that are yellow on a two-colour display
_BADGE: Final = 17


class Sheet(Canvas):
    def __init__(self, table: Table, elapsed: float) -> None:
        super().__init__()
        self.table, self.elapsed = table, elapsed
        self.panel, self.record, self.game = table.kit.panel, table.record, table.record.game
        self._texts: dict[str, str] = texts(table.language)["screen"]

    def say(self, name: str, *numbers: int | str, **keys: str) -> str:
        return self._texts[name].format(*numbers, **keys)

    def key(self, key: Key) -> Image.Image:
        """A key cap, as this panel labels it."""
        return key_cap(self.panel.label(key))

    def numbers(self, first: int, last: int) -> Image.Image:
        """What picks a number on this panel."""
        return art("stick") if self.panel.has_stick else key_cap(f"{first}-{last}")

    def back_key(self) -> Image.Image:
        return self.key(Key.ROLL if self.panel.only_rolls else Key.UNDO)

    def band(
        self,
        prompt: str,
        key: Image.Image | None = None,
        *,
        seat: int | None = None,
        above: str | None = None,
    ) -> None:
        """Whose turn it is, what to do, and the key that does it.

        A notice, a warning or `above` takes the upper half, and the prompt then shrinks to the
        lower half. So the face and the counts are never covered.
        """
        left = 0
        if seat:
            self._badge(seat)
            left = _BADGE + 2
        room = WIDTH - left - (key.width + 2 if key else 0)
        upper, alert = self._upper_line(above)
        if upper:
            self.fill(left, 0, WIDTH, 8, lit=alert)
            self.text(upper, Font.SMALL, left + alert, 0, WIDTH - left - alert, lit=not alert)
            self.text(prompt, Font.SMALL, left, 8, room)
        else:
            self.text(prompt, Font.MEDIUM, left, 1, room)
        if key:
            self.stamp(key, WIDTH - key.width, 8 if upper else 4)

    def labelled_key(self, label: str, key: Image.Image, x: int, y: int, width: int) -> None:
        """A word and a key cap, centred together."""
        words = lettering(label, Font.SMALL).width
        spare = max(0, width - words - key.width - 3)
        end = self.text(label, Font.SMALL, x + spare // 2, y, width - key.width - 3)
        self.stamp(key, end + 3, y)

    def menu_hint(self, x: int, y: int, width: int) -> None:
        if Key.MENU in self.panel.pins:
            first = self.panel.label(Key.MENU)
        else:
            held = Key.ROLL if self.panel.only_rolls else Key.UNDO
            first = self.say("menu_hint_1", key=self.panel.label(held))
        self.text(first, Font.TINY, x, y, width, "centre")
        self.text(self.say("menu_hint_2"), Font.TINY, x, y + 6, width, "centre")

    def _upper_line(self, above: str | None) -> tuple[str | None, bool]:
        """The most pressing thing to say, and whether it is an alert."""
        table = self.table
        if table.notice:
            return self.say(table.notice.text, *table.notice.values), table.notice.alert
        if table.warnings:
            return self.say(table.warnings[0]), True
        if above or table.saving:
            return above, False
        return self.say("not_saved"), True

    def _badge(self, seat: int) -> None:
        self.slab(0, 0, _BADGE, BAND - 1)
        if seat in self.record.robots:
            self.art("small_robot", 1, 4, lit=False)
            self.text(str(seat), Font.BOLD, 9, 1, 7, "centre", lit=False)
        else:
            self.text(self.say("seat", seat), Font.BOLD, 0, 1, _BADGE, "centre", lit=False)


@lru_cache(maxsize=32)
def key_cap(label: str) -> Image.Image:
    width = lettering(label, Font.SMALL).width
    cap = Canvas(width + 4, 8)
    cap.slab(0, 0, width + 4, 8)
    cap.text(label, Font.SMALL, 2, 0, width, lit=False)
    return cap.image
