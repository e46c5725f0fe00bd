"""All that a question takes, as places for a cursor that can only go on to the next.

A stop is named by its answer, or else by a phrase for that question and intent, such as
`discard_window`, or else by one for the intent alone, such as `pick_window`.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final

from companion.controller.inputs.holds import Opened, Point
from companion.controller.intents import (
    PLACES,
    Choice,
    Command,
    HasBars,
    Intent,
    Item,
    OneMore,
    SeeCard,
    Window,
)
from companion.controller.question import GO_BACK, Board, Question
from companion.controller.view import Stop
from companion.languages import Phrase, phrases, say

OPEN_MORE: Final = Point(None, "more")
_COMMANDS: Final = (Command.UNDO, Command.ROLL, Command.HOLD_ROLL, Command.MENU)


def has_cursor(question: Question) -> bool:
    """It has none where ROLL is the usual answer."""
    first = next(
        (a for a in question.answers if a is not Command.ROLL or a in question.takes), None
    )
    if isinstance(question.layout, Board):
        return question.layout.is_draft or first is Window
    if question.layout == "answers":
        return question.dial or question.yes_or_no or first not in (Command.ROLL, None)
    return question.layout == "tiles"


@lru_cache(2)  # Each turn of a knob asks for them several times.
def stops(question: Question, opened: Opened) -> tuple[Stop, ...]:
    found: list[tuple[Phrase, Intent | Point]]
    if isinstance(opened, int):
        found = [
            (say("one_fewer", opened), Window(opened)),
            (say("one_more", opened), OneMore(opened)),
        ]
        found.append((say("window_done", opened), Point(min(opened + 1, PLACES))))
    elif opened:
        found = [(say("go_back"), Point(None))]
        found += [(_label(question, i, "more"), _means(question, i)) for i in _under_more(question)]
    elif has_cursor(question):
        found = [(_label(question, i, "pick"), _means(question, i)) for i in _on_screen(question)]
        found += [(say("more"), OPEN_MORE)] if _under_more(question) else []
    else:
        found = []
    return tuple(
        Stop(label, means, _place(means, opened) or PLACES + number, _is_held(means))
        for number, (label, means) in enumerate(found, 1)
    )


def start(question: Question, opened: Opened, ring: tuple[Stop, ...]) -> Stop:
    """Never on a stop that overrules the box, and on "no" where there is no choice to confirm."""
    if isinstance(question.layout, Board) and not opened:
        likely = question.likely or question.chosen or Window(1)
        return next(stop for stop in ring if stop.place == likely.place)
    says_no = question.yes_or_no and not (opened or question.chosen)
    return next((stop for stop in ring if says_no and stop.means is Command.UNDO), ring[0])


def _on_screen(question: Question) -> list[Intent]:
    if not has_cursor(question):
        return [Command.ROLL]
    choices: list[Intent] = [question.choices[place] for place in question.places]
    named = [i for i in _named(question) if isinstance(i, Command | HasBars)]
    if isinstance(question.layout, Board):
        return choices + [intent for intent in named if intent is Command.HOLD_ROLL]
    choices = [choice for choice in choices if not isinstance(choice, Window)]
    choices.sort(key=lambda choice: isinstance(choice, Item))
    if Window in question.answers:  # They aren't in a list, and UNDO leads back to them.
        choices.append(Command.UNDO)
    confirms = [i for i in named if i is Command.ROLL and question.dial]
    ends = [] if named or question.is_home else [Command.UNDO]
    in_order = dict.fromkeys((*confirms, *choices, *named, *ends))
    return sorted(in_order, key=_is_held)


def _named(question: Question) -> Iterator[Intent]:
    for asked in question.answers:
        if isinstance(asked, type):
            yield from (intent for intent in question.takes if isinstance(intent, asked))
        elif (intent := asked or Command.UNDO) in question.takes:
            yield intent


def _under_more(question: Question) -> list[Intent]:
    """Of the commands that only leave the question, one is enough."""
    shown = _on_screen(question)
    same = question.leaves if {*question.leaves} & {*shown} else question.leaves[1:]
    commands = [command for command in _COMMANDS if command in question.takes]
    choices = [intent for intent in question.takes if isinstance(intent, Choice)]
    return [intent for intent in (*commands, *choices) if intent not in (*shown, *same)]


def _means(question: Question, intent: Intent) -> Intent | Point:
    hold = question.holds.get(intent.place) if isinstance(intent, Choice) else None
    if isinstance(hold, OneMore):
        return Point(None, hold.place)
    return hold if isinstance(hold, SeeCard) else intent


def _is_held(means: object) -> bool:
    return means is Command.HOLD_ROLL or isinstance(means, HasBars | SeeCard)


def _place(means: Intent | Point, opened: Opened) -> int | None:
    """That of the window, seat or tile that it stands for."""
    if isinstance(opened, int):
        return None
    if isinstance(means, Point):
        return means.opened if isinstance(means.opened, int) else None
    return means.place if isinstance(means, Choice | SeeCard) else None


def _label(question: Question, intent: Intent, where: str) -> Phrase:
    words, means = phrases("en"), _means(question, intent)
    own = question.labels.get(intent) if isinstance(intent, Choice) else None
    asked: Any = type(means) if isinstance(means, HasBars | SeeCard) else intent
    for label in (own, question.answers.get(asked)):
        has_short_form = label and any(not form.startswith("long") for form in words[label.name])
        if label and has_short_form and label != GO_BACK[Command.UNDO]:
            return label
    kind = intent if isinstance(intent, Command) else type(intent).__name__.lower()
    title = (question.pointing or question).title.name
    names = [f"{title}_{kind}", f"{where if question.is_home else 'aside'}_{kind}", f"pick_{kind}"]
    if not question.is_home and (intent in question.leaves or intent is Command.MENU):
        names = [f"{title}_leave", "go_back" if where == "pick" else "aside_leave"]
    return say(next(name for name in names if name in words), getattr(intent, "place", 0))
