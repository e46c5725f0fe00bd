"""The board, the seats and the steps, as the game in play and a replay both show them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, assert_never

from companion.game.rules import (
    GUARD,
    WINDOWS,
    WITHIN_ONE_ROLL,
    Game,
    Move,
    Nobody,
    Recount,
    Remove,
    Roll,
    Step,
    Win,
)
from companion.web.phrases import Phrase, name_seat, phrase

Marks = Mapping[int, str]  # by window


def windows(game: Game, marks: Marks) -> list[dict[str, Any]]:
    def state(window: int) -> str:
        if game.winner and window == game.open_window:
            return "escaped"
        if window in game.unheld:
            return "unheld"
        return "weak" if game.sure and game.bars(window) <= WITHIN_ONE_ROLL else "barred"

    return [{"bars": game.bars(w), "state": state(w), "mark": marks.get(w)} for w in WINDOWS]


def seats(status: Mapping[str, Any], score: Sequence[int] = ()) -> list[dict[str, Any]]:
    def notes(seat: int) -> list[Phrase]:
        wins = [phrase("points", score[seat - 1])] if any(score) else []
        looks = status["looks"][seat - 1] if status["looks"] else 0
        return [*wins, phrase("looked", looks)] if looks else wins

    return [
        {
            "name": name_seat(seat, status["inmates"]),
            "robot": seat in status["inmates"],
            "card": status["cards"] and status["cards"][seat - 1],
            "notes": notes(seat),
        }
        for seat in range(1, status["players"] + 1)
    ]


def ledge(game: Game) -> Phrase:
    """The line under the windows."""
    return phrase("discarded", phrase("bars", game.discarded)) if game.sure else phrase("unsure")


def marks_of(step: Step | None) -> Marks:
    match step:
        case Remove(window):
            return {window: "−"}
        case Move(source, target):
            return {source: "−", target: "+"}
    return {}


def tell_step(before: Game, step: Step, robots: Collection[int]) -> Phrase:
    who = name_seat(before.seat, robots)
    match step:
        case Roll(face):
            return phrase("step_guard", who) if face == GUARD else phrase("step_roll", who, face)
        case Remove(window):
            return phrase("step_remove", who, window)
        case Move(source, target):
            return phrase("step_move", who, source, target)
        case Nobody():
            return phrase("step_nobody", before.open_window)
        case Win(seat):
            return phrase("step_win", name_seat(seat, robots), before.open_window)
        case Recount():
            return _tell_recount(before, step, robots)
        case _:
            assert_never(step)


def _tell_recount(before: Game, step: Recount, robots: Collection[int]) -> Phrase:
    """Choosing who starts, leaving a turn untapped and calling a window open are recounts too."""
    changed = [w for w in WINDOWS if step.windows[w - 1] != before.bars(w)]
    following = name_seat(step.seat, robots)
    if not (changed or before.rolls) and step.seat != before.seat:
        return phrase("step_first", following)
    if step.sure and step.seat != before.seat:
        return phrase("step_recount_turn", list(step.windows), following)
    if step.sure:
        return phrase("step_recount", list(step.windows))
    if not changed:
        return phrase("step_untapped", name_seat(before.seat, robots))
    window = min(changed, key=lambda w: min(before.bars(w), step.windows[w - 1]))
    return phrase("step_not_open" if step.windows[window - 1] else "step_open", window)
