"""All that the box knows at one moment, and the prompt that a mode makes of it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, field
from math import inf
from random import Random
from typing import Any, Literal, NamedTuple, Self

from companion.controller.inputs import Input
from companion.controller.intents import Choice, Command, Intent, Pressed
from companion.controller.requests import Request
from companion.controller.view import Ask, Cue, Notice, Question, Refusal, Say, Sound
from companion.frozen import frozen, replace
from companion.game.record import Also, Event, Leave, Record, Settings
from companion.game.rules import Game, Pass, Step
from companion.languages import LANGUAGES


@frozen
class Ignored:
    """A refusal with no word and no sound, for a press that was probably not meant."""


@frozen
class Home:
    """Whichever mode the record calls for. `routing` puts that one in its place."""


# A mode is one thing that the box can be asking. `partial` gives it what it must remember.
Mode = Callable[["State"], "Prompt"]
# An action runs only for the intent that comes, so a prompt draws no face and costs little.
Action = Callable[["State"], "State"]
Outcome = Action | Refusal | Ignored
Outcomes = Mapping[Intent, Outcome]
Source = Literal["panel", "pad", "page"]


def go(mode: Mode | Home, *cues: Cue) -> Action:
    return lambda state: state.go(mode, *cues)


class Prompt:
    """What a mode asks, and what each intent then does.

    ROLL, UNDO and the menu key go home unless `outcomes` says otherwise. Any other intent that it
    leaves out is ignored.
    """

    def __init__(
        self,
        question: Question,
        outcomes: Outcomes | None = None,
        *,
        is_home: bool = False,  # it shows warnings, and from it the menu key opens the menu
        screen: object = None,  # a cursor keeps its place while this, or else the ask, is the same
        secret: int | str | None = None,  # what the screen alone may show
        timer: tuple[float, Action] | None = None,  # in seconds from when the mode began
        cut_short: Action | None = None,  # any press does this first, and ROLL does no more
        job: tuple[Request, Callable[["State", Any], "State"]] | None = None,  # and its answer
    ) -> None:
        self.outcomes: dict[Intent, Outcome] = dict.fromkeys(
            (Command.ROLL, Command.UNDO, Command.MENU), go(Home())
        )
        self.outcomes.update(outcomes or {})
        takes: list[Intent] = []
        refuses: list[Choice] = []
        for intent, outcome in self.outcomes.items():
            if callable(outcome) and isinstance(intent, Command | Choice | Pressed):
                takes.append(intent)
            elif isinstance(intent, Choice):
                refuses.append(intent)
        self.question = question._replace(takes=tuple(takes), refuses=tuple(refuses))
        self.is_home, self.screen, self.secret = is_home, screen or question.ask, secret
        self.timer, self.cut_short, self.job = timer, cut_short, job


def yes_or_no(ask: Ask, yes: Action) -> Prompt:
    return Prompt(Question(ask, topic="menu", roll="say_yes", undo="say_no"), {Command.ROLL: yes})


class Equipment(NamedTuple):
    """What this box has, and how it is configured."""

    panel: str
    keys: tuple[str, ...]  # what is printed on each, with ROLL last
    tracks_game: bool
    has_buzzer: bool
    has_page: bool
    language: str
    asks_language: bool
    chance: Random


class Pick(NamedTuple):
    """Half a move."""

    window: int
    bars: int  # its count then. If that has fallen, another input has entered this bar.


@frozen
class State:
    equipment: Equipment
    inputs: Mapping[Source, Input]  # those that have keys
    record: Record
    other_game: Record | None = None  # the one before, or the set-up that was set aside for this
    mode: Mode | Home = Home()
    entered: int = 0  # how many modes so far, which tells when one begins again
    prompt: Prompt = field(default=Prompt(Question(Ask.WAITING)), compare=False)  # the mode's
    source: Source = "panel"  # the input that the prompt is for
    last_keys: Source = "panel"  # the screen names the keys that were last pressed
    picks: Mapping[Source, Pick] = field(default_factory=dict)
    notice: Notice | None = None
    cues: tuple[Cue, ...] = ()
    presses: int = 0
    now: float = field(default=-inf, compare=False)  # the time of the intent in hand
    rolled_at: float = -inf  # the time of the last ROLL that rolled
    resets: int = 0
    resumed: bool = False
    faults: tuple[Notice, ...] = ()  # every warning since the start
    warned: int = 0  # how many of them have been seen
    troubles: tuple[Notice, ...] = ()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def input(self) -> Input:
        return self.inputs[self.last_keys]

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

    def go(self, mode: Mode | Home, *cues: Cue) -> Self:
        return replace(self, mode=mode, entered=self.entered + 1, cues=self.cues + cues)

    def home(self, *cues: Cue) -> Self:
        return self.go(Home(), *cues)

    def log(self, *events: Event) -> Self:
        return replace(self, record=self.record.after(*events))

    def play(self, *steps: Step) -> Self:
        """Log the steps of one action, and pass on each turn of a seat that has left."""
        record = self.record
        for index, step in enumerate(steps):
            record = record.after(Also(), step) if index else record.after(step)
            while record.game.seat in record.game.left:
                record = record.after(Also(), Pass())
        return replace(self, record=record)

    def set(self, **settings: Any) -> Self:
        chosen = replace(self.record.settings, **settings)
        return self if chosen == self.record.settings else self.log(chosen)

    def tell(self, name: Say, *values: int | str) -> Self:
        return replace(self, notice=Notice(name, values))

    def refuse(self, why: Refusal) -> Self:
        return replace(self, notice=why, cues=(Cue.REFUSAL,))

    def with_pick(self, pick: Pick | None) -> Self:
        others = {source: theirs for source, theirs in self.picks.items() if source != self.source}
        return replace(self, picks=others | {self.source: pick} if pick else others)

    def next_record(self) -> Self:
        """On to the next game's set-up: the one that UNDO set aside, if there is one."""
        left, following = self.record.after(Leave()), self.other_game
        if following and following.number > left.number:
            following = following.after(_merged(following.settings, self.record))
        else:
            following = left.following()
        return replace(self, record=following, other_game=left).home()


def _merged(set_aside: Settings, record: Record) -> Settings:
    """A set-up as the table left it, with whatever has changed in `record` since its last Leave."""
    leaves = (index for index, event in enumerate(record.log) if isinstance(event, Leave))
    then = Record().after(*record.log[: max(leaves, default=len(record.log))]).carried_over()
    now = asdict(record.carried_over()).items()
    return replace(set_aside, **{key: value for key, value in now if value != getattr(then, key)})
