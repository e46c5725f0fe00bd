"""The game in play, as both pages show it. It holds only what the whole table may know."""

from typing import Any, Final

from companion.controller.modes.robot_turn import RobotStep
from companion.controller.modes.turn import Tumble, Turn
from companion.controller.state import Table
from companion.game.notation import write_step
from companion.game.public import status, steps

_LAST_STEPS: Final = 12
_UNDONE: Final = ("undid_roll", "undid_remove", "undid_move", "undid_answer", "undid_recount")


def view(table: Table) -> dict[str, Any]:
    record, mode, notice = table.record, table.mode, table.notice
    played = steps(record)
    asked = mode.step if isinstance(mode, RobotStep) else None
    return {
        "game": record.number,
        "status": status(record),
        "steps": played[-_LAST_STEPS:],
        "played": len(played),
        "rolling": isinstance(mode, Tumble),
        "pick": mode.pick if isinstance(mode, Turn) else None,
        "asked": asked and write_step(record.game, asked),
        "undone": [notice.text, *notice.values] if notice and notice.text in _UNDONE else None,
        "only_rolls": table.kit.panel.only_rolls,
    }
