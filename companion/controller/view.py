"""All that the box says at one moment. Every output renders this, so none can disagree.

It holds no secret card, and no face that is still to come.
"""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from companion.controller.intents import Choice, Hold, Intent
from companion.frozen import frozen
from companion.game.public import Status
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
    ROLL_OR_CORRECT = auto()
    ROLLING = auto()
    LANDED = auto()  # the face
    DISCARD = auto()
    MOVE_FROM = auto()  # how many moves are left
    MOVE_TO = auto()  # the source
    UNENTERED = auto()  # the seat that a second ROLL would roll for
    ROLL_ON = auto()  # the same. The table isn't counting, so ROLL does that at once.
    DIE = auto()  # all that the `die` panel asks
    PLUG_PAD = auto()

    WHO_HOLDS = auto()  # the window
    IS_IT_SEAT = auto()  # the window, the seat
    IS_IT_NOBODY = auto()  # the window
    NOBODY_INSTEAD = auto()  # the window, and the one that would lose its mark
    REALLY_EMPTY = auto()  # the window
    REVEAL = auto()  # the same, with no real board to look at
    WON = auto()  # the window
    SCORE = auto()  # the window

    ROBOT_ROLLS = auto()
    ROBOT_WAITS = auto()
    ROBOT_THINKS = auto()
    ROBOT_DISCARDS = auto()  # the window
    ROBOT_MOVES = auto()  # the source, the target, how many bars
    ROBOT_NEEDS_COUNTS = auto()

    CORRECT = auto()  # by how many bars the draft exceeds the true total, or falls short of it
    SAVE_COUNTS = auto()
    SAVE_TOTAL = auto()  # the draft's total, the true one
    WHOSE_TURN = auto()  # the seat
    WHICH_WINDOW = auto()
    IS_IT_EMPTY = auto()  # the window

    MENU = auto()
    NEW_GAME = auto()
    LEAVES = auto()  # the seat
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

    # What keeping a key down will do.
    HOLD_ROLL = auto()
    HOLD_MORE = auto()  # the window
    HOLD_NOT_EMPTY = auto()  # the window
    HOLD_MOVE = auto()
    HOLD_MENU = auto()

    # News.
    UNDID_PICK = auto()  # the window
    UNDID_DISCARD = auto()  # the window
    UNDID_MOVE = auto()  # its source, its target
    UNDID_LEAVING = auto()
    UNDID_ROLL = auto()
    UNDID_ANSWER = auto()
    UNDID_RECOUNT = auto()
    UNDID_TURN = auto()
    UNDID_START = auto()
    UNDID_ROLL_ON = auto()
    BACK_TO_GAME = auto()
    HAS_LEFT = auto()  # the seat
    SCORE_RESTARTS = auto()
    SCORE_IS_BACK = auto()
    PHONE_REMOVED = auto()  # the window
    PHONE_MOVED = auto()  # the source, the target
    PHONE_COUNTED = auto()
    PHONE_UNDID = auto()
    PHONE_DROPPED = auto()
    BAR_DROPPED = auto()  # its window
    NOBODY_HOLDS = auto()  # the window
    RECOUNTED = auto()
    NOTHING_CHANGED = auto()
    OLD_COUNTS_KEPT = auto()
    STOPPED_COUNTING = auto()
    CARDS_DEALT = auto()
    CARDS_REAL = auto()
    WAS_RESET = auto()

    # Refusals.
    NOTHING_TO_UNDO = auto()
    NOT_PLAYING = auto()  # the seat
    ONE_PERSON = auto()
    TWO_MUST_STAY = auto()
    CARD_IS_FOR = auto()  # the seat
    LOOK_FIRST = auto()
    DEAL_STANDS = auto()
    IS_ROBOT = auto()  # the seat
    ROLL_FIRST = auto()
    EMPTY = auto()  # the window
    TAKES_A_HOLD = auto()
    FINISH_TURN = auto()
    ANSWER_FIRST = auto()
    BOX_KNOWS = auto()
    GAME_OVER = auto()
    CARDS_SHOWN = auto()
    STILL_THINKING = auto()
    KEPT_BY_PANEL = auto()
    KEPT_BY_PAD = auto()
    KEPT_BY_PHONE = auto()
    TOO_MANY_BARS = auto()
    MUST_COUNT = auto()
    ROBOTS_NEED_CARDS = auto()
    NO_BUZZER = auto()
    THAT_WAS = auto()  # the key's label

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
    UPDATE_MISPLACED = auto()  # the file's name
    WENT_BACK = auto()  # the version
    SAVE_IS_NEWER = auto()


class Notice(NamedTuple):
    name: Say
    values: Values = ()


class Refusal(Notice):
    """Why a press changed nothing."""


class Declined(NamedTuple):
    """Why a phone's step was not taken. If it came in the wrong phase, that is the reason."""

    reason: str
    values: Values = ()

    @property
    def is_conflict(self) -> bool:
        """The step may be sound, but the box has moved on or is busy."""
        return self.reason in ("stale", "busy", "robot", "kept")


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
    FILLING_1 = auto()  # a quarter of a long hold
    FILLING_2 = auto()
    FILLING_3 = auto()
    ADDS_UP = auto()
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


# What a question is about. With none, it is the turn of whoever is asked, or the die alone.
Topic = Literal[
    "setup", "cards", "open", "check", "won", "correct", "menu", "rules", "phones", "self_test"
]
# What ROLL or UNDO is for.
Verb = Literal[
    "start", "roll", "pass_die", "confirm", "say_yes", "say_no", "reveal", "play_again",
    "let_robot_roll", "play_robot_step", "correct", "save", "keep_old", "keep_old_and_roll",
    "stop_counting", "go_on", "go_back",
]  # fmt: skip


class Question(NamedTuple):
    """The part of a prompt that anyone may see."""

    ask: Ask
    values: Values = ()
    seat: int | None = None  # who is asked
    topic: Topic | None = None
    # A table knows how to answer a routine question. A fleeting one passes by itself.
    pace: Literal["routine", "fleeting"] | None = None
    animated: bool = False

    # The answers that are asked for. The box may take others too.
    roll: Verb | None = None
    hold_roll: Verb | None = None
    undo: Verb | None = None
    wants_choice: bool = False
    holds: tuple[Hold, ...] = ()  # what keeping each place down would go on to mean
    dial: bool = False  # one choice is marked at a time, and ROLL confirms it
    chosen: Choice | None = None  # what a dial marks, or where a cursor starts

    board: Game | None = None  # if it is not the saved one: with a bar in the hand, or a draft
    marks: Mapping[int, int] = {}  # the bars that windows gain or lose, and 0 for one in question

    # `Prompt` fills these in from its outcomes.
    takes: tuple[Intent, ...] = ()
    refuses: tuple[Choice, ...] = ()

    @property
    def yes_or_no(self) -> bool:
        return self.undo == "say_no"


class News(NamedTuple):
    """What stands beside the question."""

    notice: Notice | None  # on the key that is held, or else on the last press, until the next
    filled: float  # how far that hold has come, from 0 to 1
    warning: Notice | None  # until a press, when the next one's turn comes
    troubles: tuple[Notice, ...]  # for as long as they last
    looked: tuple[int, ...]  # the seats that saw their card again since the last step
    asked: frozenset[int]  # the box said that nobody holds these, and that was undone
    resumed: bool  # the box came up in mid-game, and nothing has been pressed yet


@frozen
class View:
    question: Question
    news: News
    cues: tuple[Cue, ...]
    presses: int  # tells the same refusal twice from once
    controls: Controls
    cursor: int | None  # the place that is pointed at, on a panel with no number keys

    status: Status
    games: tuple[Game, ...]  # the game before each step, and then as it stands
    steps: tuple[Step, ...]
    score: tuple[int, ...]
    dealt: bool
    tracks_game: bool
    has_board: bool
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
    def robots(self) -> list[int]:
        return self.status["inmates"]
