"""How to answer the box on its panel. A hint is only ever for an intent that the view takes."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from companion.controller.inputs.grid import by_place, place_of
from companion.controller.intents import (
    Command,
    Intent,
    Item,
    NoSeat,
    OneMore,
    Players,
    Seat,
    SetLanguage,
    Window,
)
from companion.controller.view import Ask, View
from companion.game.record import Look
from companion.game.rules import IsNotEmpty, Move
from companion.languages import texts
from companion.web.phrases import Phrase, name_seat, phrase

_HOLDS: Final[dict[type, str]] = {
    Look: "card",
    Move: "move",
    OneMore: "more",
    IsNotEmpty: "not_open",
}


class Hint(NamedTuple):
    words: Phrase
    leads_on: tuple[Intent, ...] = ()  # the intents that it advises, if they are the way on


def hints(view: View) -> list[Hint]:
    choose, roll = [*_choose(view)], [*_roll(view)]
    main = [*roll, *choose] if view.question.seat else [*choose, *roll]
    return [*main, *_hold(view), *_hold_roll(view), *_undo(view)]


def options(view: View) -> list[Phrase | str]:
    """What a number alone doesn't explain, or else all that a cursor or a dial goes through."""
    question = view.question
    plain = (Window, Players) if question.topic == "setup" else (Window, Players, Seat)
    drawn = (choice for choice in question.refuses if isinstance(choice, Window | Item))
    choices = sorted(by_place((*question.takes, *drawn)).items())
    named = [(place, choice) for place, choice in choices if type(choice) not in plain]
    if view.controls.kind == "keys":
        return [phrase("pair", place, _name(view, choice)) for place, choice in named]
    is_worth_listing = named or (
        view.cursor and question.wants_choice and question.pace != "routine"
    )
    return [_name(view, choice) for _, choice in choices if is_worth_listing]


def pointed(view: View) -> Phrase | None:
    """What a cursor or a dial marks, unless the question says it."""
    question = view.question
    choice: Intent | None = None
    if view.cursor and question.ask is not Ask.IS_IT_EMPTY:
        choice = by_place((*question.takes, *question.refuses)).get(view.cursor)
    elif question.dial and not (question.seat or question.values):
        choice = question.chosen
    return phrase("pointed", _name(view, choice)) if choice else None


def _choose(view: View) -> Iterator[Hint]:
    question, kind = view.question, view.controls.kind
    if not question.wants_choice or (question.topic == "cards" and kind == "keys"):
        return
    choices = by_place(question.takes)
    if kind != "keys":
        words = phrase(f"{'turn' if question.dial else 'point'}_{kind}", view.controls.roll)
    elif numbers := [p for p, choice in choices.items() if type(choice) in (Seat, Players)]:
        words = phrase("press_number", numbers)
    else:
        words = phrase(
            "press_window" if isinstance(choices[min(choices)], Window) else "press_tile"
        )
    yield Hint(words, () if question.seat and question.dial else tuple(choices.values()))


def _roll(view: View) -> Iterator[Hint]:
    question = view.question
    if question.roll and Command.ROLL in question.takes:
        held = view.controls.kind == "button" and (question.dial or question.yes_or_no)
        action = phrase(f"to_{question.roll}", name_seat(view.game.following, view.robots))
        yield Hint(
            phrase("hold_to" if held else "press_to", view.controls.roll, action), (Command.ROLL,)
        )


def _hold_roll(view: View) -> Iterator[Hint]:
    question = view.question
    if question.hold_roll:
        words = phrase("hold_to", view.controls.roll, phrase(f"to_{question.hold_roll}"))
        yield Hint(words, () if question.roll else (Command.HOLD_ROLL,))
    elif question.ask is Ask.PLUG_PAD:
        yield Hint(phrase("hold_to", view.controls.menu, phrase("to_open_menu")))


def _hold(view: View) -> Iterator[Hint]:
    def is_worth_telling(hold: Intent) -> bool:
        return not isinstance(hold, Move) or view.game.moves_left > 1

    question = view.question
    can_go_on = question.roll and Command.ROLL in question.takes
    for kind, name in _HOLDS.items():
        if holds := tuple(h for h in question.holds if type(h) is kind and is_worth_telling(h)):
            words = phrase(f"hold_{name}_{view.controls.kind}", list(map(place_of, holds)))
            yield Hint(words, holds if kind is Look and not can_go_on else ())


def _undo(view: View) -> Iterator[Hint]:
    question = view.question
    has_key = question.yes_or_no or view.controls.kind != "button"
    if question.undo and Command.UNDO in question.takes and has_key:
        yield Hint(phrase("press_to", view.controls.undo, phrase(f"to_{question.undo}")))


def _name(view: View, choice: Intent) -> Phrase | str:
    match choice:
        case Window(window) if not view.board.counting:
            return phrase("window", window)
        case Window(window):
            return phrase("window_has", window, phrase("bars", view.board.windows[window - 1]))
        case Seat(seat):
            return name_seat(seat, view.robots)
        case Players(number):
            return phrase("players", number)
        case SetLanguage(code):
            return texts(code)["screen"]["language"]
        case Item(name):
            return phrase(f"item_{name}", texts(view.language)["screen"]["language"])
        case NoSeat():
            return phrase("nobody")
    raise ValueError(f"{choice} is no choice")
