"""How to answer the box on its panel. A hint is only ever for an intent that the view takes."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from companion.controller.inputs.grid import by_place, place_of
from companion.controller.intents import (
    Add,
    Command,
    Intent,
    IsNotOpen,
    IsOpen,
    Item,
    MoveAgain,
    NoSeat,
    Players,
    Seat,
    SetLanguage,
    ShowCard,
    Window,
)
from companion.controller.view import Ask, View
from companion.languages import texts
from companion.web.phrases import Phrase, name_seat, phrase
from companion.web.question import RECOUNT

# What ROLL does. Where it is left out, the box takes ROLL but isn't asking for it.
_ROLL: Final = {
    "start": (Ask.PLAYERS,),
    "roll": (Ask.FIRST_ROLL, Ask.ROLL, Ask.DIE),
    "pass_die": (Ask.UNTAPPED, Ask.ROLL_ON),
    "confirm": (Ask.LANGUAGE, Ask.IS_IT_SEAT, Ask.IS_IT_NOBODY, Ask.BARS_ON, Ask.WHOSE_TURN),
    "say_yes": (Ask.NEW_GAME, Ask.RESET, Ask.POWER_OFF, Ask.PROPOSAL),
    "reveal": (Ask.IS_IT_EMPTY,),
    "play_again": (Ask.SCORE,),
    "let_robot_roll": (Ask.ROBOT_WAITS,),
    "play_robot_step": (Ask.ROBOT_DISCARDS, Ask.ROBOT_MOVES),
    "recount": (Ask.ROBOT_NEEDS_COUNTS,),
    "go_on": (
        *(Ask.ROBOTS, Ask.CARD_SEEN, Ask.COUNTS, Ask.WRONG_CROSS, Ask.RULES, Ask.FAIRNESS),
        *(Ask.JOIN_WIFI, Ask.OPEN_PAGE, Ask.NO_PAGE, Ask.UNPLUG),
        *(Ask.SELF_TEST, Ask.FAULT, Ask.KEYS_TESTED),
    ),
}
_ROLL_DOES: Final = {ask: action for action, asks in _ROLL.items() for ask in asks}
_UNDO_GOES_BACK: Final = (*RECOUNT, Ask.MENU, Ask.WHOSE_CARD, Ask.RULES, Ask.IS_IT_EMPTY)
# These take a choice as well, but aren't asking for one.
_NO_CHOICE: Final = (
    *(Ask.PASS_TO, Ask.CARD, Ask.CARD_SEEN, Ask.ROLL_ON, Ask.IS_IT_EMPTY),
    *(Ask.ROBOT_ROLLS, Ask.ROBOT_WAITS),
)
_HOLDS: Final[dict[type, str]] = {
    ShowCard: "card",
    MoveAgain: "move",
    IsOpen: "open",
    IsNotOpen: "not_open",
}


class Hint(NamedTuple):
    words: Phrase
    leads_on: tuple[Intent, ...] = ()  # the intents that it advises, if they are the way on


def hints(view: View) -> list[Hint]:
    if view.ask is Ask.CARD:
        return []
    choose, roll = [*_choose(view)], [*_roll(view)]
    main = [*roll, *choose] if view.seat else [*choose, *roll]
    return [*main, *_hold(view), *_undo(view)]


def options(view: View) -> list[Phrase | str]:
    """The choices that a number alone doesn't explain, such as the menu's tiles."""
    plain = (Window, Players) if view.ask is Ask.ROBOTS else (Window, Players, Seat)
    named = {p: c for p, c in sorted(by_place(view.offer.takes).items()) if type(c) not in plain}
    if view.controls.kind != "keys":
        return [_name(view, choice) for choice in named.values()]
    return [phrase("pair", place, _name(view, choice)) for place, choice in named.items()]


def pointed(view: View) -> Phrase | None:
    """What a cursor or a dial marks, unless the question says it."""
    choice: Intent | None = None
    if view.cursor and view.ask not in _NO_CHOICE:
        choice = by_place((*view.offer.takes, *view.offer.refuses)).get(view.cursor)
    elif view.ask in (Ask.LANGUAGE, Ask.PLAYERS, Ask.WHOSE_TURN):
        choice = view.offer.chosen
    return phrase("pointed", _name(view, choice)) if choice else None


def _choose(view: View) -> Iterator[Hint]:
    choices, kind = by_place(view.offer.takes), view.controls.kind
    if not choices or view.ask in _NO_CHOICE or (view.ask is Ask.WHOSE_CARD and kind == "keys"):
        return
    leads_on = () if view.seat and view.offer.dial else tuple(choices.values())
    if kind != "keys":
        words = phrase(f"{'turn' if view.offer.dial else 'point'}_{kind}", view.controls.roll)
    elif numbers := [p for p, choice in choices.items() if type(choice) in (Seat, Players)]:
        words = phrase("press_number", numbers)
    else:
        words = phrase(
            "press_window" if isinstance(choices[min(choices)], Window) else "press_tile"
        )
    yield Hint(words, leads_on)


def _roll(view: View) -> Iterator[Hint]:
    if Command.ROLL in view.offer.takes and view.ask in _ROLL_DOES:
        held = view.controls.kind == "button" and (view.offer.dial or view.offer.yes_or_no)
        following = name_seat(view.game.next_seat, view.robots)
        action = phrase(f"to_{_ROLL_DOES[view.ask]}", following)
        yield Hint(
            phrase("hold_to" if held else "press_to", view.controls.roll, action), (Command.ROLL,)
        )


def _hold(view: View) -> Iterator[Hint]:
    def is_worth_telling(hold: Intent) -> bool:
        if isinstance(hold, IsNotOpen):
            return hold.window == view.game.open_window
        return not isinstance(hold, MoveAgain) or view.game.moves_left > 1

    for kind, name in _HOLDS.items():
        if holds := tuple(h for h in view.offer.holds if type(h) is kind and is_worth_telling(h)):
            words = phrase(f"hold_{name}_{view.controls.kind}", list(map(place_of, holds)))
            yield Hint(words, holds if view.ask in (Ask.PASS_TO, Ask.WHOSE_CARD) else ())


def _undo(view: View) -> Iterator[Hint]:
    goes_back = view.ask in _UNDO_GOES_BACK and view.controls.kind != "button"
    if Command.UNDO in view.offer.takes and (view.offer.yes_or_no or goes_back):
        action = phrase("to_say_no" if view.offer.yes_or_no else "to_go_back")
        yield Hint(phrase("press_to", view.controls.undo, action))


def _name(view: View, choice: Intent) -> Phrase | str:
    match choice:
        case Window(window):
            return phrase("window_has", window, phrase("bars", view.counts[window - 1]))
        case Seat(seat):
            return name_seat(seat, view.robots)
        case Players(number):
            return phrase("players", number)
        case Add(bars):
            return phrase("add" if bars > 0 else "subtract", abs(bars))
        case SetLanguage(code):
            return texts(code)["screen"]["language"]
        case Item(name):
            return phrase(f"item_{name}", texts(view.language)["screen"]["language"])
        case NoSeat():
            return phrase("nobody")
    raise ValueError(f"{choice} is no choice")
