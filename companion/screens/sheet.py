"""A screen being drawn for one view: its words, its keys' names, and the band at its top."""

from functools import lru_cache
from typing import Final

from PIL import Image

from companion.controller.inputs import place_of
from companion.controller.view import View
from companion.game.rules import Phase
from companion.languages import table
from companion.screens.canvas import Canvas
from companion.screens.sprites import Font, lettering
from firmware.display.frames import WIDTH

BAND: Final = 16  # the rows that are yellow on a two-colour display
LINE: Final = 8  # of small letters
CAP: Final = 12  # the height of a key's picture


class Sheet(Canvas):
    """`secret` is a card or a password. `elapsed` is the seconds for which the view has stood."""

    def __init__(self, view: View, secret: int | str | None = None, elapsed: float = 0) -> None:
        super().__init__()
        self.view, self.secret, self.elapsed = view, secret, elapsed
        self.question, self.game, self.controls = view.question, view.game, view.controls
        self.has_number_keys = view.controls.kind == "keys"
        self._texts = words = table(view.language, "screen")
        keys = view.controls
        self._names = {
            "roll": keys.roll,
            "undo": keys.undo,
            "menu": words["menu_key"].format(keys.menu) if keys.menu_is_held else keys.menu,
            "keys": "1-6" if self.has_number_keys else words["stick"],
            "seat": words["seat"].format(self.question.seat),
            "next": words["seat"].format(self.game.following),
            "face": self.game.face,
            "chosen": place_of(self.question.chosen),
        }

    def has(self, name: str) -> bool:
        return name in self._texts

    def say(self, name: str, *values: int | str) -> str:
        return self._texts[self._form(name, values)].format(*values, **self._names)

    def _form(self, name: str, values: tuple[int | str, ...]) -> str:
        if self.has(own := f"{name}_{self.controls.kind}"):
            return own
        return f"{name}_one" if values[:1] == (1,) and self.has(f"{name}_one") else name

    def about(self, part: str = "") -> str:
        """One of the question's own texts, or nothing if it has no such part."""
        name = self.question.ask + part
        return self.say(name, *self.question.values) if self.has(name) else ""

    def band(self, what: str | None = None, how: str | None = None, *, badge: bool = False) -> None:
        """Who acts, what is asked, and how to answer. News takes the place of `how`, and no other.

        The first line stays under any news, so it must make sense alone.
        """
        what, how = what or self.about(), self.about("_how") if how is None else how
        news, seat = self._news(), self.question.seat if badge else None
        if self.view.news.resumed and not news:
            how = self.say("resumed")
            if self.game.phase is Phase.MOVE and self.game.counting and badge:  # a pick isn't saved
                what, how = self.say("resumed_move"), self.say("resumed_move_how")
        is_wide = bool(news) or self.view.news.resumed
        left = 0
        if seat:
            label = cap(self.say("seat", seat), LINE if is_wide else BAND - 1)
            self.place(label, 0, 0)
            left = label.width + 2
        if not (news or how) and lettering(what, Font.MEDIUM).width <= WIDTH - left:
            self.text(what, Font.MEDIUM, left, 1, WIDTH - left)
            return
        self.text(what, Font.SMALL, left, 0, WIDTH - left)
        left = 0 if is_wide else left
        self.text(news or how, Font.SMALL, left, LINE, WIDTH - left, "centre" if news else "left")
        if news:  # It is dark on light, as far as a hold has come.
            self.invert(0, LINE, int(WIDTH * (self.view.news.filled or 1)), LINE)

    def _news(self) -> str:
        """The most pressing thing to say."""
        news = self.view.news
        if notice := news.notice or news.warning:
            return self.say(notice.name, *notice.values)
        if self.question.topic == "correct":  # whose second line is all that explains its keys
            return ""
        if news.looked:
            return self.say("looked_again", ",".join(map(str, news.looked)))
        asked = news.asked and not self.game.winner
        if news.troubles:
            return self.say(news.troubles[0].name, *news.troubles[0].values)
        return self.say("was_asked", ",".join(map(str, sorted(news.asked)))) if asked else ""


@lru_cache(maxsize=32)
def cap(label: str, height: int = CAP) -> Image.Image:
    """A key or a seat, dark on light."""
    font, top = (Font.BOLD, 1) if height > CAP else (Font.SMALL, (height - LINE) // 2)
    width = lettering(label, font).width
    picture = Canvas(width + 4 + 2 * (height == CAP), height)
    picture.slab(0, 0, picture.image.width, height)
    picture.text(label, font, 0, top, picture.image.width, "centre", lit=False)
    return picture.image
