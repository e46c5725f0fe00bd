"""The board, the seats and the steps, as the game in play and a replay both show them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, assert_never

from companion.controller.question import name_seat
from companion.game import rules
from companion.game.public import Status
from companion.game.rules import GUARD, WINDOWS, WITHIN_ONE_ROLL, Game, Step
from companion.languages import Phrase, say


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
        wins = [say("wins", score[seat - 1])] if any(score) else []
        looks = status["looks"][seat - 1] if status["looks"] else 0
        left = [say("left")] if seat in status["left"] else []
        return [*left, *wins, *([say("looked", looks)] if looks else [])]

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
        return say("not_counting")
    return say("discarded", say("bars", game.discarded)) if game.sure else say("unsure")


def tell_step(before: Game, step: Step, robots: Collection[int]) -> Phrase:
    who = name_seat(before.seat, robots)
    match step:
        case rules.Roll(face):
            return say("step_guard", who) if face == GUARD else say("step_roll", who, face)
        case rules.Remove(window):
            return say("step_remove", who, window)
        case rules.Move(source, target):
            return say("step_move", who, source, target)
        case rules.Nobody():
            return say("step_nobody", before.open_window)
        case rules.Win(seat):
            return say("step_win", name_seat(seat, robots), before.open_window)
        case rules.GiveTurn(seat):
            return say("step_turn" if before.rolls else "step_first", name_seat(seat, robots))
        case rules.NobodyInstead(window):
            return say("step_instead", before.open_window, window)
        case rules.StopCounting():
            return say("step_stop", who)
        case rules.Quit(seat):
            return say("step_quit", name_seat(seat, robots))
        case rules.Pass():
            return say("step_pass", who)
        case rules.Skip():
            return say("step_unentered", who)
        case rules.IsEmpty(window):
            return say("step_open", window)
        case rules.IsNotEmpty(window):
            return say("step_not_open", window)
        case rules.Recount(counts, seat) if seat != before.seat:
            return say("step_recount_turn", counts, name_seat(seat, robots))
        case rules.Recount(counts):
            return say("step_recount", counts)
        case _:
            assert_never(step)
