"""How to answer the box on its panel, in the pages' words."""

from companion.controller.intents import Choice, Command, Item, NoSeat, Players, Seat, Window
from companion.controller.view import Answer, View
from companion.languages import Phrase, say


def hints(view: View) -> list[Phrase]:
    """One sentence says how to choose, since `options` lists what else there is."""
    how_to_choose = next((a for a in view.answers if isinstance(a.intent, Choice)), None)
    told = (a for a in view.answers if a is how_to_choose or not isinstance(a.intent, Choice))
    return list(dict.fromkeys(filter(None, (_hint(view, answer) for answer in told))))


def options(view: View) -> list[Phrase]:
    """What a number alone doesn't explain, or else all that a cursor or a dial goes through."""
    question = view.question
    if view.stops:
        return [stop.label for stop in view.stops if question.layout == "list"]
    every = (choice for _, choice in sorted(question.choices.items()))
    shown = [c for c in every if c in question.takes or isinstance(c, Window | Item)]
    named = [
        c
        for c in shown
        if isinstance(c, NoSeat) or (c in question.labels and not isinstance(c, Window))
    ]
    if view.controls.kind == "keys":
        return [say("pair", choice.place, view.label(choice)) for choice in named]
    is_worth_listing = named or (view.cursor and Window in question.answers and not question.pace)
    return [view.label(choice) for choice in shown if is_worth_listing]


def pointed(view: View) -> Phrase | None:
    """What a cursor or a dial marks, unless the question says it."""
    question, choice = view.question, None
    if view.controls.has_ring:  # On the board, the question says it.
        return say("pointed", view.stop.label) if question.layout == "list" else None
    if view.cursor and (question.dial or question.layout != "answers"):
        choice = question.choices.get(view.cursor)
    elif question.dial and not (question.seat or question.title.values):
        choice = question.chosen
    return say("pointed", view.label(choice)) if choice else None


def _hint(view: View, answer: Answer) -> Phrase | None:
    label, intent, controls = answer.label, answer.intent, view.controls
    if isinstance(intent, Command):
        key = controls.undo if intent is Command.UNDO else answer.key_name
        return say("hold_to" if answer.is_held else "press_to", key, label)
    if not isinstance(intent, Choice):  # a hold, whose label is a whole sentence
        return label
    if view.stops:
        return say("how_to_hold" if view.stop.is_held else "point")
    if controls.kind != "keys":
        return say("turn" if view.question.dial else "point")
    if isinstance(intent, Seat | Players):
        return say("press_number", tuple(key.number for key in answer.keys))
    return say("press_window" if isinstance(intent, Window) else "press_tile")
