"""All that the box says at one moment. Every output renders this, so none can disagree.

It holds no secret card, and no face that is still to come.
"""

from enum import StrEnum, auto
from typing import Any, Final, Literal, NamedTuple

from companion.controller.intents import Choice, Hold, Intent
from companion.frozen import frozen
from companion.game.rules import Game, Step

Values = tuple[int | str, ...]


class Ask(StrEnum):
    """What the box is asking or showing. Each comment names the `values` that go with it."""

    LANGUAGE = auto()
    PLAYERS = auto()
    ROBOTS = auto()

    PASS_TO = auto()  # the seat is to look at its card
    CARD = auto()  # the seat's card is on the screen
    CARD_SEEN = auto()
    WHOSE_CARD = auto()

    FIRST_ROLL = auto()  # a seat may be chosen to start
    ROLL = auto()
    ROLLING = auto()
    LANDED = auto()  # the face
    DISCARD = auto()
    MOVE_FROM = auto()
    MOVE_TO = auto()  # the source
    UNTAPPED = auto()  # the seat that a second ROLL would roll for
    ROLL_ON = auto()  # the same. The table isn't tapping, so ROLL does that at once.
    DIE = auto()  # all that the `die` panel asks

    WHO_HOLDS = auto()  # the window
    IS_IT_SEAT = auto()  # the window, the seat
    IS_IT_NOBODY = auto()  # the window
    IS_IT_EMPTY = auto()  # the window
    WON = auto()  # the window
    SCORE = auto()  # the window

    ROBOT_ROLLS = auto()
    ROBOT_WAITS = auto()
    ROBOT_THINKS = auto()
    ROBOT_DISCARDS = auto()  # the window
    ROBOT_MOVES = auto()  # the source, the target
    ROBOT_NEEDS_COUNTS = auto()

    COUNTS = auto()  # by how many bars the counts exceed the true total, or fall short of it
    BARS_ON = auto()  # the window, its count
    PROPOSAL = auto()  # the window, its count, the count that would make the total right
    WHOSE_TURN = auto()
    WRONG_CROSS = auto()

    MENU = auto()
    NEW_GAME = auto()
    RESET = auto()
    POWER_OFF = auto()
    GOODBYE = auto()
    UNPLUG = auto()
    WAITING = auto()
    FAIRNESS = auto()  # the count of each face
    RULES = auto()  # the page's name, its number, the number of pages
    JOIN_WIFI = auto()  # the network
    OPEN_PAGE = auto()  # the address
    KEEP_WIFI = auto()
    NO_PAGE = auto()
    SELF_TEST = auto()  # the version, the panel, the number of faults
    FAULT = auto()  # its number, the number of faults, and its notice's name and values
    PRESS_KEY = auto()  # its label
    KEYS_TESTED = auto()  # the label of each that gave no answer


class Say(StrEnum):
    """What the box remarks beside its question."""

    # What to put right on the board after UNDO.
    LEAVE_BAR = auto()  # the window
    PUT_BACK = auto()  # the window that the discarded bar returns to
    MOVE_BACK = auto()  # from, to

    # News.
    UNDID_ROLL = auto()
    UNDID_ANSWER = auto()
    UNDID_RECOUNT = auto()
    UNDID_FIRST = auto()
    UNDID_START = auto()
    UNDID_ROLL_ON = auto()
    BACK_TO_GAME = auto()
    NOT_TAPPED = auto()  # the seat
    NOBODY_HOLDS = auto()  # the window
    RECOUNTED = auto()
    NOTHING_CHANGED = auto()
    TOTAL_IS_OFF = auto()  # by how many
    CARDS_DEALT = auto()
    CARDS_REAL = auto()
    WAS_RESET = auto()
    THAT_WAS = auto()  # the key's label

    # Refusals.
    TWO_TO_FIVE = auto()
    NOTHING_TO_UNDO = auto()
    NOT_PLAYING = auto()  # the seat
    ONE_PERSON = auto()
    CARD_IS_FOR = auto()  # the seat
    LOOK_FIRST = auto()
    DEAL_STANDS = auto()
    IS_ROBOT = auto()  # the seat
    ROLL_FIRST = auto()
    EMPTY = auto()  # the window
    SOMEBODY_HOLDS_IT = auto()
    ANSWER_FIRST = auto()
    BOX_KNOWS = auto()
    GAME_OVER = auto()
    CARDS_SHOWN = auto()
    STILL_THINKING = auto()
    TOO_MANY_BARS = auto()  # how many over 60
    NOT_MARKED = auto()  # the window
    ROBOTS_NEED_CARDS = auto()
    NO_BUZZER = auto()

    # Warnings.
    NOT_SAVED = auto()
    SAVE_DAMAGED = auto()
    CONFIG_FAULT = auto()  # the fault, in English
    KEY_BUSY = auto()  # the key's label, its GPIO
    KEY_STUCK = auto()  # the same
    KEYS_REVERSED = auto()
    GAMES_DAMAGED = auto()
    GAMES_NOT_KEPT = auto()
    UPDATED = auto()
    UPDATE_REFUSED = auto()


PUT_RIGHT: Final = frozenset({Say.LEAVE_BAR, Say.PUT_BACK, Say.MOVE_BACK})


class Notice(NamedTuple):
    name: Say
    values: Values = ()
    refusal: bool = False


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
    UNDO = auto()
    REFUSAL = auto()
    QUESTION = auto()
    OPEN = auto()
    ESCAPE = auto()
    LOOK = auto()


Sound = Literal["all", "die", "off"]


class Controls(NamedTuple):
    """How this panel is worked, and what is printed on its keys."""

    kind: Literal["keys", "stick", "button"]
    roll: str
    undo: str  # on one button, a tap of ROLL says no
    menu: str
    menu_is_held: bool


class Offer(NamedTuple):
    """What the box takes now, and what it would refuse with a reason."""

    takes: tuple[Intent, ...] = ()
    refuses: tuple[Choice, ...] = ()
    holds: tuple[Hold, ...] = ()
    dial: bool = False  # one choice is marked at a time, and ROLL confirms it
    chosen: Choice | None = None  # what a dial marks, or where a cursor starts
    yes_or_no: bool = False  # ROLL is yes, and UNDO is no


@frozen
class View:
    ask: Ask
    values: Values
    seat: int | None  # who is asked
    offer: Offer
    cursor: int | None  # the place that is pointed at, on a panel with no number keys
    controls: Controls

    notice: Notice | None  # on the last press, until the next
    warning: Notice | None  # until a press, when the next one's turn comes
    troubles: tuple[Notice, ...]  # for as long as they last
    looked: tuple[int, ...]  # the seats that saw their card again since the last step
    resumed: bool  # the box came up in mid-game, and nothing has been pressed yet
    cues: tuple[Cue, ...]
    presses: int  # tells the same refusal twice from once

    counts: tuple[int, ...]  # as shown: a picked bar is off, and a recount shows its draft
    unheld: frozenset[int]  # as shown
    asked: frozenset[int]  # the box said that nobody holds these, and that was undone
    changes: tuple[int, ...]  # what the last turn did to each window, until the next roll
    score: tuple[int, ...]

    status: dict[str, Any]  # as in `companion status --json`
    games: tuple[Game, ...]  # the game before each step, and then as it stands
    steps: tuple[Step, ...]
    game: Game

    language: str
    sound: Sound
    dealt: bool

    @property
    def robots(self) -> list[int]:
        robots: list[int] = self.status["inmates"]
        return robots
