"""All that the box says at one moment. Every output renders this, so none can disagree.

It holds no secret card, and no face that is still to come.
"""

from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple

from companion.controller.intents import Choice, Intent, NoSeat, OneMore, Players, Seat
from companion.controller.question import Question
from companion.game.public import Status
from companion.game.rules import Game, Step
from companion.languages import Phrase, name_seat, say
from firmware.panels import Key


class Refusal(Phrase):
    """Why a press changed nothing."""


def refusal(name: str, *values: object) -> Refusal:
    return Refusal(name, values)


class Declined(NamedTuple):
    """Why a phone's step was not taken. If it came in the wrong phase, that is the reason."""

    reason: str
    values: tuple[str, ...] = ()

    @property
    def is_conflict(self) -> bool:
        """The step may be sound, but the box has moved on or is busy."""
        return self.reason in ("stale", "busy", "robot", "kept", "just_undone")


class Cue(StrEnum):
    """How a change sounds."""

    RATTLE = auto()
    FACE_GUARD = auto()
    FACE_1 = auto()
    FACE_2 = auto()
    FACE_3 = auto()
    FACE_4 = auto()
    FACE_5 = auto()
    TICK = auto()
    DISCARD = auto()
    PICK = auto()
    PUT = auto()
    TURN_ENDS = auto()
    DANGER = auto()
    UNDO = auto()
    REFUSAL = auto()
    QUESTION = auto()
    FILLING_1 = auto()  # a quarter of a long hold
    FILLING_2 = auto()
    FILLING_3 = auto()
    ADDS_UP = auto()
    OPEN = auto()
    ESCAPE = auto()
    LOOK = auto()


Sound = Literal["all", "die", "off"]


Kind = Literal["keys", "stick", "button", "knob", "die"]


class Controls(NamedTuple):
    """How this panel is worked, and what is printed on its keys."""

    kind: Kind
    roll: Phrase | str
    undo: Phrase | str  # with only one key, that key
    menu: Phrase | str
    menu_is_held: bool

    @property
    def has_ring(self) -> bool:
        return self.kind in ("button", "knob")

    @property
    def forms(self) -> tuple[str, ...]:
        """Those of a phrase that are for this panel, the most fitting first."""
        return self.kind, *["ring"] * self.has_ring, *["held"] * self.menu_is_held

    @property
    def blanks(self) -> dict[str, Phrase | str]:
        """What a text's blanks for keys stand for."""
        menu = say("menu_key", self.menu) if self.menu_is_held else self.menu
        return {"roll": self.roll, "undo": self.undo, "menu": menu, "keys": say("keys")}


class Answer(NamedTuple):
    """One of the question's answers, with the keys that give it on this panel."""

    label: Phrase | None
    intent: Intent  # the first, if it has several
    keys: tuple[Key, ...]
    key_name: Phrase
    is_held: bool


class Stop(NamedTuple):
    """A place of the cursor on a panel with few keys."""

    label: Phrase
    means: Any  # an intent, or a move of the cursor
    place: int  # from 7 if it is no window, seat or tile
    is_held: bool


class News(NamedTuple):
    """What stands beside the question."""

    notice: Phrase | None  # on the key that is held, or else on the last press, until the next
    filled: float  # how far that hold has come, from 0 to 1
    standing: tuple[Phrase, ...]  # for more than one press, the most pressing first
    resumed: tuple[Phrase, ...]  # after a restart in mid-game, these take the last lines' place


class View(NamedTuple):
    question: Question
    answers: tuple[Answer, ...]
    news: News
    cues: tuple[Cue, ...]
    presses: int  # tells the same refusal twice from once
    controls: Controls
    cursor: int | None  # the place that is pointed at, on a panel with no number keys
    stops: tuple[Stop, ...]

    status: Status
    games: tuple[Game, ...]  # the game before each step, and then as it stands
    steps: tuple[Step, ...]
    score: tuple[int, ...]
    names: tuple[str, ...]  # by seat, and empty for a robot or a seat that has none
    tells_story: bool
    dealt: bool
    tracks_game: bool
    has_board: bool
    phone_buttons: tuple[str, ...]
    resets: int  # since the start

    language: str
    sound: Sound

    @property
    def game(self) -> Game:
        return self.games[-1] if self.games else Game(self.status["players"])

    @property
    def board(self) -> Game:
        """The game as it is to be shown."""
        return self.question.board or self.game

    @property
    def stop(self) -> Stop:
        """The one that the cursor is on, if there are any."""
        return next(stop for stop in self.stops if stop.place == self.cursor)

    @property
    def opened_window(self) -> int | None:
        """The one whose −1, +1 and Done the cursor is on."""
        ones = (stop.means.place for stop in self.stops if isinstance(stop.means, OneMore))
        return next(ones, None)

    @property
    def robots(self) -> list[int]:
        return self.status["inmates"]

    def label(self, choice: Choice) -> Phrase:
        match choice:
            case _ if choice in self.question.labels:
                return self.question.labels[choice]
            case Seat(seat):
                return name_seat(seat, self.robots)
            case Players() | NoSeat():
                return say("nobody" if isinstance(choice, NoSeat) else "n_players", choice.place)
        bars = say("bars", self.board.bars(choice.place))
        return say("window_has" if self.board.counting else "window", choice.place, bars)
