"""One button or one knob as the whole box: it goes on to the next stop of a ring, or picks it."""

from collections.abc import Iterator
from math import inf
from typing import Final, Self

from companion.controller.inputs import ring
from companion.controller.inputs.holds import LONG_MS, SHORT_MS, Down, Point
from companion.controller.inputs.keys import Input, Meaning
from companion.controller.intents import Choice, Command, Intent, Item, Window
from companion.controller.question import IN_MENU, Board, Question
from companion.controller.view import Answer, Controls, Stop
from companion.languages import say
from firmware.keys.gestures import Gesture, Motion
from firmware.panels import Key

ONE_CLICK_S: Final = 0.25


class FewKeys(Input):
    @property
    def main_key(self) -> Key:
        return Key.PRESS if self.kind == "knob" else Key.ROLL

    @property
    def controls(self) -> Controls:
        """A knob's shortcuts may not be there, so nothing names them."""
        name = say("the_knob") if self.kind == "knob" else self.panel.label(Key.ROLL)
        return Controls(self.kind, name, name, name, menu_is_held=True)

    def stops(self, question: Question) -> tuple[Stop, ...]:
        return ring.stops(self._asked(question), self.opened)

    def cursor(self, question: Question) -> int | None:
        return stop.place if (stop := self._stop(question)) else None

    def shown(self, question: Question) -> Question:
        if not (stop := self._stop(question)):
            return question
        if self.opened == "more":
            return Question(
                say("what_else"), None, "list", heading=IN_MENU, language=question.language
            )
        if isinstance(layout := (question := self._asked(question)).layout, Board):
            how = say("how_to_hold" if stop.is_held else "how_to_pick")
            words = layout.words[:1] if layout.face or layout.is_draft else ()
            words = (say("match_board"),) if layout.note else words
            layout = layout._replace(words=words, key=None, note=None)
            return question._replace(title=say("asks", stop.label), instruction=how, layout=layout)
        return question._replace(layout="list")

    def moved_on(self, before: Question, after: Question, is_same_screen: bool) -> Self:
        """A window that was picked to begin a correction needn't be picked again."""
        if (before.is_draft and after.is_draft) or (is_same_screen and before.title == after.title):
            return self
        is_picked = after.is_draft and not ring.has_cursor(before)
        return self._replace(pointer=None, opened=self.pointer if is_picked else None)

    def is_echo(self, gesture: Gesture) -> bool:
        return gesture.key is Key.PRESS and gesture.at < self.clicked_at + ONE_CLICK_S

    def answers(self, question: Question) -> Iterator[Answer]:
        key, name = self.main_key, say("plain", self.controls.roll)
        if self._stop(question):
            yield Answer(None, Item(1), (key,), name, is_held=False)
            return
        if Command.ROLL in question.answers and Command.ROLL in question.takes:
            yield Answer(question.answers[Command.ROLL], Command.ROLL, (key,), name, is_held=False)
        if question.answers:
            yield Answer(say("more"), Command.MENU, (key,), name, is_held=True)

    def read(
        self, gesture: Gesture, question: Question, is_doubled: bool
    ) -> tuple[Self, Intent | None]:
        keys, intent = super().read(gesture, question, is_doubled)
        if gesture.motion is Motion.PRESS and not is_doubled:
            keys = keys._replace(clicked_at=gesture.at if gesture.key is Key.PRESS else -inf)
        confirms_next = (
            question.dial and isinstance(intent, Choice) and not isinstance(intent, Item)
        )
        if confirms_next or (intent not in (None, Command.LET_GO) and self.opened == "more"):
            is_kept = isinstance(intent, Window) and not ring.has_cursor(question)
            keys = keys._replace(pointer=self.pointer if is_kept else None, opened=None)
        return keys, intent

    def _asked(self, question: Question) -> Question:
        """A note may cover a question with a dial, until the cursor is brought out."""
        covered = question.pointing if self.pointer and question.dial else None
        return covered or question

    def _stop(self, question: Question) -> Stop | None:
        stops = self.stops(question)
        pointed = (stop for stop in stops if stop.place == self.pointer)
        return next(pointed, None) or ring.start(question, self.opened, stops) if stops else None

    def _meaning(self, key: Key, question: Question) -> Meaning:
        if key is Key.UNDO and self.opened:
            return Point(self.opened if isinstance(self.opened, int) else None), None
        if key not in (self.main_key, Key.LEFT, Key.RIGHT):  # a shortcut
            return super()._meaning(key, question)
        if not (stop := self._stop(question)):
            if question.dial and question.pointing:
                return Point(ring.stops(question.pointing, None)[0].place), None
            return (Command.ROLL, ring.OPEN_MORE) if key is self.main_key else (None, None)
        stops = self.stops(question)
        beside = stops[(stops.index(stop) + (-1 if key is Key.LEFT else 1)) % len(stops)]
        moves = Point(beside.place, self.opened)
        if key is Key.ROLL:
            return moves, stop.means
        if key is Key.PRESS:
            return (Command.LET_GO, stop.means) if stop.is_held else (stop.means, None)
        return moves, None

    def _press(self, key: Key, question: Question) -> tuple[Down | None, Intent | Point | None]:
        down, meant = super()._press(key, question)
        if key is self.main_key and down and down.press:
            is_long = (stop := self._stop(question)) and stop.is_held
            down = Down(down.hold, down.press, LONG_MS if is_long else SHORT_MS, is_pick=True)
        return down, meant
