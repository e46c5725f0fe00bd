"""The board, the seats and the steps, as the game in play and a replay both show them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, assert_never

from companion.game.public import Status
from companion.game.rules import (
    GUARD,
    WINDOWS,
    WITHIN_ONE_ROLL,
    Game,
    GiveTurn,
    IsEmpty,
    IsNotEmpty,
    Move,
    Nobody,
    NobodyInstead,
    Pass,
    Quit,
    Recount,
    Remove,
    Roll,
    Skip,
    Step,
    StopCounting,
    Win,
)
from companion.web.phrases import Phrase, name_seat, phrase


def windows(game: Game, marks: Mapping[int, int]) -> list[dict[str, Any]]:
    def state(window: int) -> str:
        if game.winner and window == game.open_window:
            return "escaped"
        if window in game.unheld:
            return "unheld"
        return "weak" if game.sure and game.bars(window) <= WITHIN_ONE_ROLL else "barred"

    signs = {w: f"{bars:+}".replace("-", "−") if bars else "?" for w, bars in marks.items()}
    return [{"bars": game.bars(w), "state": state(w), "mark": signs.get(w)} for w in WINDOWS]


def seats(status: Status, score: Sequence[int] = ()) -> list[dict[str, Any]]:
    def notes(seat: int) -> list[Phrase]:
        wins = [phrase("points", score[seat - 1])] if any(score) else []
        looks = status["looks"][seat - 1] if status["looks"] else 0
        left = [phrase("left")] if seat in status["left"] else []
        return [*left, *wins, *([phrase("looked", looks)] if looks else [])]

    return [
        {
            "name": name_seat(seat, status["inmates"]),
            "robot": seat in status["inmates"],
            "left": seat in status["left"],
            "card": status["cards"] and status["cards"][seat - 1],
            "notes": notes(seat),
        }
        for seat in range(1, status["players"] + 1)
    ]


def ledge(game: Game) -> Phrase:
    """The line under the windows."""
    if not game.counting:
        return phrase("not_counting")
    return phrase("discarded", phrase("bars", game.discarded)) if game.sure else phrase("unsure")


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
        case GiveTurn(seat):
            return phrase("step_turn" if before.rolls else "step_first", name_seat(seat, robots))
        case NobodyInstead(window):
            return phrase("step_instead", before.open_window, window)
        case StopCounting():
            return phrase("step_stop", who)
        case Quit(seat):
            return phrase("step_quit", name_seat(seat, robots))
        case Pass():
            return phrase("step_pass", who)
        case Skip():
            return phrase("step_unentered", who)
        case IsEmpty(window):
            return phrase("step_open", window)
        case IsNotEmpty(window):
            return phrase("step_not_open", window)
        case Recount(counts, seat) if seat != before.seat:
            return phrase("step_recount_turn", list(counts), name_seat(seat, robots))
        case Recount(counts):
            return phrase("step_recount", list(counts))
        case _:
            assert_never(step)
