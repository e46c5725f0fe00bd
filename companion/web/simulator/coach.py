"""The scene for a visitor, who sees the box's screen and may have no real game on the table."""

from dataclasses import replace
from typing import Any

from companion.controller.inputs import input_for
from companion.controller.view import Ask, View
from companion.web.hints import hints
from companion.web.phrases import phrase
from companion.web.scene import scene
from firmware.panels import Key, Panel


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
    if card:
        advice = phrase("coach_card", card)
    elif asleep:
        advice = phrase("coach_asleep")
    elif view.question.ask is Ask.PLAYERS and not (view.dealt or any(view.score)):
        advice = phrase("coach_choose")  # ROLL would start a game with no cards
    else:
        return shown
    return shown | {"question": advice, "options": [], "pointed": None, "hints": [], "lit": []}


def _keys_that_lead_on(view: View, panel: Panel) -> list[Key]:
    keys_for = replace(input_for(panel), pointer=view.cursor).keys_for
    intents = (intent for hint in hints(view) for intent in hint.leads_on)
    return sorted({key for intent in intents for key in keys_for(intent, view.question)})
