"""A screen being drawn for one view: its words, its key names, its top band and its last line."""

from functools import lru_cache
from typing import Final

from PIL import Image

from companion.controller.view import PUT_RIGHT, Ask, Notice, View
from companion.languages import table
from companion.screens.canvas import Canvas
from companion.screens.sprites import Font, art, lettering
from firmware.display.frames import HEIGHT, WIDTH

BAND: Final = 16  # the rows that are yellow on a two-colour display
LAST_LINE: Final = HEIGHT - 8
BADGE: Final = 19  # with the gap after it


class Sheet(Canvas):
    """`secret` is a card or a password. `elapsed` is the seconds for which the view has stood."""

    def __init__(self, view: View, secret: int | str | None = None, elapsed: float = 0) -> None:
        super().__init__()
        self.view, self.secret, self.elapsed = view, secret, elapsed
        self.game, self.controls = view.game, view.controls
        self.has_number_keys = view.controls.kind == "keys"
        self._key: Image.Image | None = None  # the one in the band
        self._texts = table(view.language, "screen")

    def say(self, name: str, *values: int | str) -> str:
        keys = self.controls
        menu = self._texts["hold_key"].format(keys.menu) if keys.menu_is_held else keys.menu
        return self._texts[name].format(*values, roll=keys.roll, undo=keys.undo, menu=menu)

    @property
    def roll_key(self) -> Image.Image:
        return key_cap(self.controls.roll)

    @property
    def back_key(self) -> Image.Image:
        return key_cap(self.controls.undo)

    def pick_key(self, first: int, last: int | None = None) -> Image.Image:
        """What picks among these places on this panel."""
        if self.has_number_keys:
            return key_cap(f"{first}-{last}" if last else str(first))
        return art("stick" if last else "stick_press")

    def band(self, prompt: str, key: Image.Image | None = None, *, lit: bool = False) -> int:
        """Whose turn it is, what to do, and the key for it. Returns where the prompt ends."""
        left, self._key = self._badge(), key
        right = WIDTH - (key.width + 2 if key else 0)
        if lit:
            self.slab(left, 0, right - left, BAND - 1)
            self.art("bin", left + 2, 1, lit=False)
            left += 15
        if key:
            self.stamp(key, WIDTH - key.width, 4)
        return self.text(prompt, Font.MEDIUM, left, 1, right - left - lit, lit=not lit)

    def title(self, prompt: str, key: Image.Image | None = None, above: str | None = None) -> None:
        """A band that makes room for news in its upper half, where there is no last line."""
        news, alert = self._news() or self._trouble() or (above, False)
        if not news:
            self.band(prompt, key)
            return
        left = self._badge()
        self.fill(left, 0, WIDTH, 8, lit=alert)
        self.text(news, Font.SMALL, left + alert, 0, WIDTH - left - alert, lit=not alert)
        self.text(prompt, Font.SMALL, left, 8, WIDTH - left - (key.width + 2 if key else 0))
        if key:
            self.stamp(key, WIDTH - key.width, 8)

    def footer(self, question: str, hint: str | None = None) -> None:
        """Add news to a finished screen of play, where it hides neither question nor count.

        What must be put right on the board takes the band, and `question` then moves down here.
        """
        view, notice = self.view, self.view.news.notice
        line = self._news() or (hint and (hint, False)) or self._trouble()
        if notice and notice.name in PUT_RIGHT:
            self.fill(0, 0, WIDTH, BAND - 1)
            words = self._words(notice)
            font = Font.BOLD if lettering(words, Font.BOLD).width < WIDTH - 2 else Font.MEDIUM
            self.text(words, font, 0, 1, WIDTH, "centre", lit=False)
            self._clear_last_line()
            self._question(question, 0, LAST_LINE)
            return
        if view.news.resumed:
            self.fill(0, 0, WIDTH, BAND, lit=False)
            left = self._badge()
            self.fill(left, 0, WIDTH, 8)
            self.text(self.say("resumed"), Font.SMALL, left, 0, WIDTH - left, "centre", lit=False)
            self._question(question, left, 8)
            line = self._news() or self._trouble() or (self.say("start_afresh"), False)
        if line:
            text, alert = line
            self._clear_last_line()
            end = self.text(text, Font.SMALL, 0, LAST_LINE, WIDTH, "centre") + 3
            if alert and end < WIDTH:  # a lit line would run into the counts above it
                self.fill(0, LAST_LINE + 2, WIDTH - end, 5)
                self.fill(end, LAST_LINE + 2, WIDTH - end, 5)

    def labelled_key(self, label: str, key: Image.Image, x: int, y: int, width: int) -> None:
        """A word and a key cap, centred together."""
        words = lettering(label, Font.SMALL).width
        spare = max(0, width - words - key.width - 3)
        end = self.text(label, Font.SMALL, x + spare // 2, y, width - key.width - 3)
        self.stamp(key, end + 3, y)

    def menu_hint(self, purpose: str, x: int, y: int, width: int) -> None:
        """Two tiny lines: how to open the menu, and what for."""
        keys = self.controls
        how = self.say("hint_hold", keys.menu) if keys.menu_is_held else keys.menu
        self.text(how, Font.TINY, x, y, width, "centre")
        self.text(self.say(purpose), Font.TINY, x, y + 6, width, "centre")

    def _clear_last_line(self) -> None:
        self.fill(0, LAST_LINE - 4, 40, 5, lit=False)  # the top of the hint under the die
        self.fill(0, LAST_LINE + 1, WIDTH, 7, lit=False)

    def _question(self, question: str, x: int, y: int) -> None:
        """The band's question in small, with its key if there is room for that."""
        room, key = WIDTH - x, self._key
        if key and lettering(question, Font.SMALL).width + key.width + 3 <= room:
            self.labelled_key(question, key, x, y, room)
        else:
            self.text(question, Font.SMALL, x, y, room, "centre")

    def _words(self, notice: Notice) -> str:
        return self.say(notice.name, *notice.values)

    def _news(self) -> tuple[str, bool] | None:
        """The most pressing thing to say, and whether it is an alert."""
        view = self.view
        if view.news.notice:
            return self._words(view.news.notice), True
        if view.news.warning:
            return self._words(view.news.warning), True
        if view.news.looked:
            return self.say("looked_again", ",".join(map(str, view.news.looked))), True
        return None

    def _trouble(self) -> tuple[str, bool] | None:
        return (self._words(self.view.news.troubles[0]), True) if self.view.news.troubles else None

    def _badge(self) -> int:
        """Returns the x after it."""
        seat = self.view.question.seat
        if (
            not seat or self.view.question.ask is Ask.UNTAPPED
        ):  # which speaks of two seats, in words
            return 0
        robot = seat in self.view.robots
        self.place(_badge(str(seat) if robot else self.say("seat", seat), robot), 0, 0)
        return BADGE


@lru_cache(maxsize=16)
def _badge(label: str, robot: bool) -> Image.Image:
    badge, left = Canvas(BADGE - 2, BAND - 1), 8 * robot
    badge.slab(0, 0, BADGE - 2, BAND - 1)
    if robot:
        badge.art("small_robot", 1, 4, lit=False)
    badge.text(label, Font.BOLD, left, 1, BADGE - 2 - left, "centre", lit=False)
    return badge.image


@lru_cache(maxsize=32)
def key_cap(label: str) -> Image.Image:
    width = lettering(label, Font.SMALL).width
    cap = Canvas(width + 4, 8)
    cap.slab(0, 0, width + 4, 8)
    cap.text(label, Font.SMALL, 2, 0, width, lit=False)
    return cap.image
