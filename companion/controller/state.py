"""All that the box knows at one moment, and the interface of its modes."""

from dataclasses import asdict, dataclass, field, replace
from math import inf
from random import Random
from typing import Any, ClassVar, Final, NamedTuple, Self

from companion.controller.inputs import Input
from companion.controller.intents import Choice, Hold, Intent, Pressed
from companion.controller.requests import Request
from companion.controller.view import Ask, Cue, Notice, Say, Sound, Values
from companion.game.record import Event, Leave, Record, Settings
from companion.game.rules import Game
from companion.languages import LANGUAGES


class Equipment(NamedTuple):
    """What this box has, and how it is configured."""

    panel: str
    keys: tuple[str, ...]  # what is printed on each, with ROLL last
    tracks_game: bool
    has_buzzer: bool
    has_page: bool
    language: str
    asks_language: bool


class Question(NamedTuple):
    ask: Ask
    values: Values = ()
    seat: int | None = None


class Mode:
    """One thing that the box can be asking. A method that takes an intent gives the next state."""

    lasts = inf  # seconds until `time_up`
    animated: ClassVar[bool] = False
    is_a_show: ClassVar[bool] = False  # it asks nothing, and ends by itself
    # The box comes home to it. It shows warnings, and from it the menu key opens the menu.
    rests: ClassVar[bool] = False
    dial = False
    yes_or_no: ClassVar[bool] = False

    def question(self, state: "State") -> Question:
        raise NotImplementedError

    def choices(self, state: "State") -> tuple[Choice | Pressed, ...]:
        """Everything that could be meant now, with what `refusal` turns down."""
        return ()

    def chosen(self, state: "State") -> Choice | None:
        """What a dial marks, or where a cursor starts."""
        return None

    def holds(self, state: "State") -> tuple[Hold, ...]:
        return ()

    def refusal(self, state: "State", intent: Intent) -> Notice | None:
        return None

    def board(self, state: "State") -> Game:
        """The counts to show."""
        return state.game

    def secret(self, state: "State") -> int | str | None:
        """What the screen alone may show."""
        return None

    def request(self, state: "State") -> Request | None:
        """Slow work for the daemon to do off its loop. The result comes back to `answer`."""
        return None

    @property
    def screen(self) -> object:
        """A cursor keeps its place for as long as this stays the same."""
        return type(self)

    def roll(self, state: "State", chance: Random) -> "State":
        return state.home()

    def undo(self, state: "State") -> "State":
        return state.home()

    def choose(self, state: "State", choice: Any) -> "State":
        """Only called with one of `choices` that has no refusal."""
        return state

    def hold(self, state: "State", hold: Hold) -> "State":
        """The press began earlier, perhaps in another mode."""
        return state

    def let_go(self, state: "State") -> "State":
        return state

    def leave(self, state: "State") -> "State":
        """The menu key is to end this mode."""
        return state.home()

    def time_up(self, state: "State", chance: Random) -> "State":
        return state

    def answer(self, state: "State", result: Any) -> "State":
        return state


# Stands for whichever mode the record calls for. `routing` puts that one in its place.
HOME: Final = Mode()
# A refusal with no word and no sound, for a press that was probably not meant.
IGNORED: Final = Notice(Say.GAME_OVER)


def refusal(name: Say, *values: int | str) -> Notice:
    return Notice(name, values, refusal=True)


@dataclass(frozen=True, slots=True)
class State:
    equipment: Equipment
    input: Input
    record: Record
    neighbour: Record | None = None  # the game before, or the set-up that was set aside for this
    mode: Mode = HOME
    notice: Notice | None = None
    cues: tuple[Cue, ...] = ()
    presses: int = 0
    now: float = field(default=-inf, compare=False)  # the time of the intent in hand
    rolled_at: float = -inf  # the time of the last ROLL that rolled
    resumed: bool = False
    faults: tuple[Notice, ...] = ()  # every warning since the start
    warned: int = 0  # how many of them have been seen
    troubles: tuple[Notice, ...] = ()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def language(self) -> str:
        chosen = self.record.settings.language
        return chosen if chosen in LANGUAGES else self.equipment.language

    @property
    def sound(self) -> Sound:
        chosen = self.record.settings
        if not (chosen.sound and self.equipment.has_buzzer):
            return "off"
        return "all" if chosen.ticks else "die"

    def go(self, mode: Mode, *cues: Cue) -> Self:
        return replace(self, mode=mode, cues=self.cues + cues)

    def home(self, *cues: Cue) -> Self:
        return self.go(HOME, *cues)

    def log(self, *events: Event) -> Self:
        return replace(self, record=self.record.after(*events))

    def set(self, **settings: Any) -> Self:
        chosen = replace(self.record.settings, **settings)
        return self if chosen == self.record.settings else self.log(chosen)

    def tell(self, name: Say, *values: int | str) -> Self:
        return replace(self, notice=Notice(name, values))

    def next_record(self) -> Self:
        """On to the next game's set-up: the one that UNDO set aside, if there is one."""
        left, following = self.record.after(Leave()), self.neighbour
        if following and following.number > left.number:
            following = following.after(_merged(following.settings, self.record))
        else:
            following = left.following()
        return replace(self, record=following, neighbour=left, mode=HOME)


def _merged(set_aside: Settings, record: Record) -> Settings:
    """A set-up as the table left it, with whatever has changed in `record` since its last Leave."""
    leaves = (index for index, event in enumerate(record.log) if isinstance(event, Leave))
    then = Record().after(*record.log[: max(leaves, default=len(record.log))]).carried_over()
    now = asdict(record.carried_over()).items()
    return replace(set_aside, **{key: value for key, value in now if value != getattr(then, key)})
