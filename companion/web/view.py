"""The game in play, as both pages show it. It holds only what the whole table may know."""

from typing import Any, Final

from companion.controller.view import Ask, View
from companion.game.notation import write_steps

_LAST_STEPS: Final = 12


def view(view: View) -> dict[str, Any]:
    return {
        "game": view.status["game"],
        "status": view.status,
        "steps": write_steps(view.games[:-1][-_LAST_STEPS:], view.steps[-_LAST_STEPS:]),
        "played": len(view.steps),
        "rolling": view.ask is Ask.ROLLING,
        "pick": view.values[0] if view.ask is Ask.MOVE_TO else None,
        "asked": None,
        "undone": None,
        "only_rolls": view.controls.kind == "button",
    }
