"""What a mode shows: its words, its answers and its layout. Any output can render it."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from companion.controller.intents import Choice, Command, Hold, Intent, Item, Window
from companion.game.rules import Face, Game
from companion.languages import Phrase, phrases, say


class Board(NamedTuple):
    """The six windows. Beside them stand the face, some words and a key, as far as given."""

    words: tuple[Phrase, ...] = ()
    key: Literal["roll", "undo"] | None = None
    face: Face | None = None
    note: Phrase | None = None
    is_draft: bool = False


class Die(NamedTuple):
    stage: Literal["tumbling", "landed", "resting", "uncounted"]
    face: Face | None = None
    text: Phrase | None = None


class Picture(NamedTuple):
    name: str  # in screens/pictures.py
    text: Phrase | None = None
    numbers: tuple[int, ...] = ()


class Text(NamedTuple):
    lines: tuple[Phrase, ...]
    size: Literal["small", "medium", "huge"] = "small"
    footer: Phrase | None = None


class Table(NamedTuple):
    rows: tuple[tuple[Phrase, ...], ...]  # each begins with a seat
    footer: Phrase | None = None


class Code(NamedTuple):
    """A QR code of this network or address, with the prompt's secret in it."""

    kind: Literal["network", "address"]
    text: str


Layout = Board | Die | Picture | Text | Table | Code | Literal["answers", "tiles", "list"]
# One intent, all those of a type, or None for any press that says no.
Asked = Command | Choice | type[Choice] | type[Hold] | None
Answers = dict[Asked, Phrase | None]  # with their labels, the main way on first


class Question(NamedTuple):
    """The part of a prompt that anyone may see."""

    title: Phrase
    instruction: Phrase | None = None
    layout: Layout = "answers"
    answers: Mapping[Asked, Phrase | None] = {}  # The box may take other intents too.
    labels: Mapping[Choice, Phrase] = {}  # for choices whose number doesn't say it all
    pointing: "Question | None" = None  # the words and the layout once a stick's cursor is out
    title_alone: Phrase | None = None  # for when news has taken the instruction's place

    seat: int | None = None  # who acts
    badge: bool = False  # the screen sets that seat before the title
    heading: Phrase | None = None  # above the title on a page. By default, that seat's turn.
    summary: tuple[Phrase, ...] = ()  # what the layout shows, for someone who can't see it
    last_turn: Phrase | None = None  # whose turn the `marks` are from, and what it came to
    warning: Phrase | None = None  # what going on would cost
    # A table knows how to answer a routine question. A fleeting one passes by itself.
    pace: Literal["routine", "fleeting"] | None = None
    animated: bool = False
    language: str | None = None  # if it is not the box's

    yes_or_no: bool = False
    dial: bool = False  # one choice is marked at a time, and ROLL confirms it
    chosen: Choice | None = None  # what a dial marks, or where a cursor starts
    likely: Choice | None = None  # where a cursor that is slow to move had better start
    board: Game | None = None  # if it is not the saved one: with a bar in the hand, or a draft
    marks: Mapping[int, int] = {}  # the bars that windows gain or lose, and 0 for one in question

    # `Prompt` fills these in from its outcomes.
    takes: tuple[Intent, ...] = ()
    choices: Mapping[int, Choice] = {}  # by place, with those that it refuses
    holds: Mapping[int, Hold] = {}
    leaves: tuple[Intent, ...] = ()  # those that only close it
    is_home: bool = False

    def __hash__(self) -> int:
        """A tuple's own would fail on the mappings."""
        return hash(self.title)

    @property
    def is_draft(self) -> bool:
        return isinstance(self.layout, Board) and self.layout.is_draft

    @property
    def places(self) -> list[int]:
        """For a cursor. A window or an item that is refused keeps its place, so none is skipped."""
        taken = {intent.place for intent in self.takes if isinstance(intent, Choice)}
        drawn = (place for place, c in self.choices.items() if isinstance(c, Window | Item))
        return sorted({*taken, *drawn}) if taken else []


def ask(name: str, *values: object, **fields: Any) -> Question:
    """The title is the phrase `name`, and the instruction is `name_how` if there is one."""
    how = say(f"{name}_how", *values) if f"{name}_how" in phrases("en") else None
    return Question(say(name, *values), how)._replace(**fields)


IN_MENU = say("title_menu")
GO_ON: Answers = {Command.ROLL: say("go_on")}
GO_BACK: Answers = {Command.UNDO: say("go_back")}
SAY_NO: Answers = {Command.UNDO: say("say_no")}
