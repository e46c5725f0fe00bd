"""The scene for a visitor, who sees the box's screen and may have no real game on the table."""

from dataclasses import replace
from typing import Any, Final

from companion.controller.inputs import input_for
from companion.controller.intents import Window
from companion.controller.view import Ask, View
from companion.web.hints import Hint, hints
from companion.web.phrases import phrase
from companion.web.scene import scene
from firmware.panels import Key, Panel

_CHECK: Final = (Ask.CHECK, Ask.TOO_HIGH, Ask.TOO_LOW, Ask.ADDS_UP)


def coached(view: View, panel: Panel, card: int | None, asleep: bool) -> dict[str, Any]:
    """`card` is the one on the screen, which a screen reader can't read from the pixels."""
    controls = view.controls
    kind = controls.kind if controls.menu_is_held else "menu_key"
    shown: dict[str, Any] = scene(view, every_hint=True) | {
        "lit": _keys_that_lead_on(view, panel),
        "help": phrase(f"help_{kind}", controls.undo, controls.menu),
        "language": view.language,
        "resets": view.resets,
        "secret": card is not None,
    }
    if view.question.ask is Ask.FIRST_ROLL and not view.dealt:
        shown["remarks"].append(phrase("coach_real_cards"))
    if view.question.ask in _CHECK:
        shown["remarks"].append(phrase("coach_no_check" if view.dealt else "coach_check"))
    if view.question.ask in (Ask.CHECK, Ask.ADDS_UP):
        shown["lit"] = [Key.ROLL]
    if roll_would_forfeit(view):
        shown["remarks"].append(phrase("coach_finish_turn"))
        shown["hints"] = [hint.words for hint in _taps(view)]
        shown["lit"] = [key for key in shown["lit"] if key is not Key.ROLL]
    if card:
        advice = phrase("coach_card", card)
    elif asleep:
        advice = phrase("coach_asleep")
    elif view.question.ask is Ask.PLAYERS and not (view.dealt or any(view.score)):
        advice = phrase("coach_choose")  # ROLL would start a game with no cards
    else:
        return shown
    return shown | {"question": advice, "options": [], "pointed": None, "hints": [], "lit": []}


def roll_would_forfeit(view: View) -> bool:
    """With dealt cards there is no real board, so a turn that isn't entered is never played."""
    question = view.question
    is_entering = question.ask in (Ask.DISCARD, Ask.MOVE_FROM, Ask.MOVE_TO)
    return view.dealt and (question.roll == "pass_die" or (is_entering and not view.game.sure))


def _keys_that_lead_on(view: View, panel: Panel) -> list[Key]:
    keys_for = replace(input_for(panel), pointer=view.cursor).keys_for
    intents = (intent for hint in hints(view) for intent in hint.leads_on)
    return sorted({key for intent in intents for key in keys_for(intent, view.question)})


def _taps(view: View) -> list[Hint]:
    return [hint for hint in hints(view) if any(isinstance(i, Window) for i in hint.leads_on)]
