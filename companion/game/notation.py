"""Steps as the JSON objects of `history --json`, in both directions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from itertools import chain
from typing import Any, Final

from companion.game import rules
from companion.game.record import Begin, Record
from companion.game.rules import GUARD, Game, Move, Nobody, Quit, Recount, Remove, Roll, Step, Win

Entry = Mapping[str, object]

REASONS: Final[dict[str, Any]] = {
    "corrected": Recount,
    "turn_given": rules.GiveTurn,
    "not_entered": rules.Skip,
    "stopped_counting": rules.StopCounting,
    "empty": rules.IsEmpty,
    "not_empty": rules.IsNotEmpty,
    "mark_moved": rules.NobodyInstead,
    "left": Quit,
    "passed": rules.Pass,
}
_REASON_OF: Final = {kind: reason for reason, kind in REASONS.items()}


def write_step(before: Game, step: Step) -> dict[str, Any]:
    """Describe `step`, as played from `before`. Every correction is a `recount` here."""
    seat = before.seat
    match step:
        case Move():
            return {"step": "move", "seat": seat, "source": step.source, "target": step.target}
        case Roll():
            return {"step": "roll", "seat": seat, "face": step.face}
        case Remove():
            return {"step": "remove", "seat": seat, "window": step.window}
        case Nobody():
            return {"step": "nobody", "seat": seat, "window": before.open_window}
        case Win(winner):
            return {"step": "win", "seat": winner, "window": before.open_window}
    recount = rules.as_recount(before, step)
    return {
        "step": "recount",
        "seat": seat,
        "windows": list(recount.windows),
        "player": recount.seat,
        "unheld": sorted(recount.unheld),
        "sure": recount.sure,
        **({"leaver": step.seat} if isinstance(step, Quit) else {}),
        **({"same_face": True} if recount.same_face else {}),
        "reason": _REASON_OF[type(step)],
        **({"window": step.window} if hasattr(step, "window") else {}),
    }


def read_step(entry: Entry, before: Game | None = None) -> Step:
    """A recount is read for what it does, whatever its reason, unless `before` is given."""
    match entry.get("step"):
        case "roll":
            return Roll(GUARD if entry.get("face") == GUARD else _number(entry, "face"))
        case "remove":
            return Remove(_number(entry, "window"))
        case "move":
            return Move(_number(entry, "source"), _number(entry, "target"))
        case "nobody":
            return Nobody()
        case "win":
            return Win(_number(entry, "seat"))
        case "recount" if "leaver" in entry:
            return Quit(_number(entry, "leaver"))
        case "recount":
            windows, player = _numbers(entry, "windows"), _number(entry, "player")
            unheld = tuple(sorted({*_numbers(entry, "unheld")}))
            flags = read_flag(entry, "sure", True), read_flag(entry, "same_face", False)
            recount = Recount(windows, player, unheld, *flags)
            return _with_reason(entry, before, recount) if before else recount
        case other:
            raise ValueError(f"there is no step called {other!r}")


def _with_reason(entry: Entry, before: Game, recount: Recount) -> Step:
    if not (kind := REASONS.get(str(entry.get("reason")))):
        raise ValueError(f"'reason' must be one of {', '.join(REASONS)}")
    if kind is Recount:
        return recount
    names = ("player" if field.name == "seat" else field.name for field in fields(kind))
    step: rules.Correction = kind(*(_number(entry, name) for name in names))
    if rules.as_recount(before, step) != recount:
        raise ValueError("that is not what its 'reason' does")
    return step


def read_game(
    begin: Begin, entries: Sequence[object], read: Callable[[Entry, Game], Step]
) -> Record:
    """Raises a `ValueError` that names the first step that is malformed or impossible."""
    steps: list[Step] = []
    # The replay takes each step from the list as it is asked for the next record.
    replay = Record().after_each(chain([begin], steps))
    record = next(replay)
    for index, entry in enumerate(entries):
        try:
            if not isinstance(entry, Mapping):
                raise ValueError("a step is a JSON object")
            steps.append(read(entry, before := record.game))
            record = next(replay)
            written = write_step(before, steps[-1])
            for field in ("seat",) if "reason" in written else ("seat", "window"):
                if field in written and entry.get(field) != written[field]:
                    raise ValueError(f"'{field}' must be {written[field]}")
        except ValueError as error:
            raise ValueError(f"{name_step(entries, index)}: {error!s:.200}") from None
    return record.after()


def name_step(entries: Sequence[object], index: int) -> str:
    return f"step {index + 1} (steps[{index}] = {entries[index]!r:.200})"


def read_flag(entry: Entry, field: str, default: bool) -> bool:
    if not isinstance(value := entry.get(field, default), bool):
        raise ValueError(f"'{field}' must be true or false")
    return value


def _number(entry: Entry, field: str) -> int:
    if type(value := entry.get(field)) is not int:
        raise ValueError(f"'{field}' must be a whole number")
    return value


def _numbers(entry: Entry, field: str) -> tuple[int, ...]:
    values = entry.get(field)
    if not isinstance(values, list | tuple) or any(type(v) is not int for v in values):
        raise ValueError(f"'{field}' must be a list of whole numbers")
    return tuple(values)
