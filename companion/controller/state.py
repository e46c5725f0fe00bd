"""All that the box knows at one moment, and the prompt that a mode makes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Literal, NamedTuple, Self

from companion.controller.hands import Hands
from companion.controller.inputs import Input
from companion.controller.inputs.holds import Down
from companion.controller.intents import Choice, Command, Hold, Intent
from companion.controller.names import Names
from companion.controller.question import Question
from companion.controller.requests import Request
from companion.controller.view import Cue, Refusal, Sound
from companion.game.record import Also, Event, Record
from companion.game.rematch import go_on
from companion.game.rules import Game, Pass, Step
from companion.languages import LANGUAGES, Phrase, name_seat, say, say_of
from firmware.panels import Key, Panel


class Detour(NamedTuple):
    """A refusal that also leads to a mode, so that the next ROLL isn't taken for another answer."""

    why: Refusal
    mode: "Mode"


# A mode is one thing that the box can be asking. `partial` gives it what it must remember.
Mode = Callable[["State"], "Prompt"]
# An action runs only for the intent that comes, so a prompt draws no face and costs little.
Action = Callable[["State"], "State"]
# None is a refusal with no word and no sound, for a press that was probably not meant.
Outcome = Action | Refusal | Detour | None
Outcomes = Mapping[Intent, Outcome]
Keyset = Literal["panel", "pad"]


def go(mode: Mode, *cues: Cue) -> Action:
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
        is_busy: bool | None = None,  # it takes no step from elsewhere. By default, unless at home.
        is_unsaved: bool = False,  # it holds something that a phone's UNDO drops
        screen: object = None,  # a cursor keeps its place while this, or the title, is the same
        held_over: Outcomes | None = None,  # for a hold that began at the prompt before
        secret: int | str | None = None,  # what the screen alone may show
        timer: tuple[float, Action] | None = None,  # in seconds from when the mode began
        cut_short: Action | None = None,  # ends a show at any press. ROLL then does nothing else.
        job: tuple[Request, Callable[["State", Any], "State"]] | None = None,  # and its answer
    ) -> None:
        usual = (Command.UNDO, Command.ROLL, Command.MENU)
        self.outcomes: dict[Intent, Outcome] = dict.fromkeys(usual, State.home)
        self.outcomes.update(outcomes or {})
        leaves = (intent for intent, outcome in self.outcomes.items() if outcome is State.home)
        self.question = question._replace(
            takes=tuple(intent for intent, outcome in self.outcomes.items() if callable(outcome)),
            choices={i.place: i for i in self.outcomes if isinstance(i, Choice)},
            holds={i.place: i for i in self.outcomes if isinstance(i, Hold)},
            leaves=() if is_home else tuple(leaves),
            is_home=is_home,
        )
        self.outcomes.update(held_over or {})
        self.is_home, self.screen, self.secret = is_home, screen or question.title.name, secret
        self.is_busy = not (is_home or cut_short) if is_busy is None else is_busy
        self.is_unsaved = is_unsaved
        self.timer, self.cut_short, self.job = timer, cut_short, job


class Equipment(NamedTuple):
    """What a mode may know of this box and its config."""

    name: str  # of its panel, for the self-test
    keys: tuple[str, ...]  # what is printed on each, with ROLL last
    knob: tuple[bool, bool] | None  # the config's `reverse` and `half_steps`, if there is one
    has_buzzer: bool
    is_plain_die: bool
    is_simulated: bool
    has_page: bool
    language: str
    asks_language: bool
    chance: Random
    new_id: Callable[[], str]

    @classmethod
    def of(cls, panel: Panel, *rest: Any) -> Self:
        keys = tuple(map(panel.label, sorted(panel.pins, key=lambda key: key is Key.ROLL)))
        knob = panel.knob and (panel.knob.reverse, panel.knob.half_steps)
        return cls(panel.name, keys, knob, panel.buzzer is not None, panel.only_rolls, *rest)


@dataclass(frozen=True, repr=False)
class State:
    """It holds the dealt cards, so it never prints itself."""

    equipment: Equipment
    panel: Panel
    inputs: Mapping[Keyset, Input]  # those that have keys
    record: Record
    other_game: Record | None = None  # the one before, or the set-up that was set aside for this
    last_game: int = 0  # the highest number that was taken at the start
    has_pad: bool = False
    left_by_pad: int | None = None  # the `die` panel's game, which its one button plays on
    mode: Mode | None = None  # `routing` replaces None with the one that the record calls for
    mode_changes: int = 0  # tells when a mode begins again
    prompt: Prompt = field(default_factory=lambda: Prompt(Question(say("waiting"))), compare=False)
    last_keys: Keyset = "panel"  # the screen names the keys that were last pressed
    bar_in_hand: int | None = None  # the window that it came from
    hands: Hands = field(default=Hands(), compare=False)
    notice: Phrase | None = None
    cues: tuple[Cue, ...] = ()
    presses: int = 0
    names: Names = field(default=Names())
    story_told: tuple[int, int] | None = None  # the game that was asked about, and its version
    resets: int = 0
    resumed: bool = False
    faults: tuple[Phrase, ...] = ()  # every warning since the start
    warned: int = 0  # how many of them have been seen
    troubles: tuple[Phrase, ...] = ()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def input(self) -> Input:
        return self.inputs[self.last_keys]

    @property
    def held(self) -> tuple[Down, ...]:
        """The keys that went down on this screen, and have a hold."""
        downs = (keys.down for keys in self.inputs.values())
        return tuple(down for down in downs if down and down.screen == self.mode_changes)

    @property
    def shows_more(self) -> bool:
        return self.input.opened == "more"

    @property
    def is_paused(self) -> bool:
        """No timer or job may end a screen under More, or one whose press awaits its release."""
        return self.shows_more or any(down.press for down in self.held)

    @property
    def is_busy(self) -> bool:
        return self.prompt.is_busy or self.shows_more

    @property
    def tracks_game(self) -> bool:
        goes_on = self.record.number == self.left_by_pad and self.record.begin is not None
        return self.has_pad or goes_on or not self.equipment.is_plain_die

    @property
    def has_board(self) -> bool:
        """The simulator's dealt games have none. A save with unsure counts came from a table."""
        from_a_table = self.record.begin and not self.game.sure
        return bool(from_a_table or not (self.equipment.is_simulated and self.record.is_dealt))

    @property
    def must_count(self) -> bool:
        return bool(self.record.robots) or not self.has_board

    @property
    def tells_story(self) -> bool:
        """A win with real cards may be a slip, and then a guess would spoil the game."""
        record = self.record
        return bool(
            self.game.winner
            and (record.cards or self.story_told == (record.number, record.version))
        )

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

    def is_taken(self, intent: object) -> bool:
        return any(
            intent == other and callable(does) for other, does in self.prompt.outcomes.items()
        )

    def name(self, seat: int) -> Phrase:
        return name_seat(seat, self.record.robots)

    def go(self, mode: Mode | None, *cues: Cue) -> Self:
        return replace(self, mode=mode, mode_changes=self.mode_changes + 1, cues=self.cues + cues)

    def home(self, *cues: Cue) -> Self:
        return self.go(None, *cues)

    def log(self, *events: Event) -> Self:
        return replace(self, record=self.record.after(*events))

    def play(self, *steps: Step) -> Self:
        """Log the steps of one action, and pass on each turn of a seat that has left."""
        record = self.record
        for index, step in enumerate(steps):
            record = record.after(Also(), step) if index else record.after(step)
            while record.game.seat in record.game.left:
                record = record.after(Also(), Pass())
        return replace(self, record=record, bar_in_hand=None)

    def set(self, **settings: Any) -> Self:
        chosen = replace(self.record.settings, **settings)
        return self if chosen == self.record.settings else self.log(chosen)

    def tell(self, name: str, *values: object) -> Self:
        return replace(self, notice=say(name, *values))

    def refuse(self, why: Refusal) -> Self:
        return replace(self, notice=why, cues=(Cue.REFUSAL,))

    def with_input(self, keyset: Keyset, keys: Input) -> Self:
        return replace(self, inputs={**self.inputs, keyset: keys})

    def put_bar_back(self, why: str = "bar_dropped") -> Self:
        window = self.bar_in_hand
        return replace(self, bar_in_hand=None).home().tell(why, window) if window else self

    def next_record(self, leaver: int | None = None) -> Self:
        """On to the next game's set-up, and say whose number has changed."""
        left, following = go_on(self.record, self.other_game, leaver, self.last_game)
        state = replace(self, record=following, other_game=left, bar_in_hand=None).home()
        seats = enumerate((seat for seat in self.game.staying if seat != leaver), 1)
        moved = [(seat, new) for new, seat in seats if new != seat]
        if not moved:
            return state.tell("seat_left", leaver) if leaver else state
        return replace(state, notice=say_of("renumbered", *zip(*moved, strict=True)))
