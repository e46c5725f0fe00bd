"""How each kind of panel turns gestures into intents."""

from companion.controller.inputs.button import OneButton
from companion.controller.inputs.grid import place_of
from companion.controller.inputs.keys import Input
from companion.controller.inputs.stick import Stick
from firmware.panels import Panel

__all__ = ["Input", "input_for", "place_of"]


def input_for(panel: Panel) -> Input:
    return (OneButton if panel.only_rolls else Stick if panel.has_stick else Input)(panel)
