"""Whether the rolls so far can have emptied a window."""

from typing import Final

from companion.game.record import Record
from companion.game.rules import IsEmpty, Recount, Roll, Skip

_SLIPS: Final = 2  # the bars by which wrong keys may have put a count out


def could_be_empty(record: Record, window: int) -> bool:
    return _enough_was_rolled(record, window) and _enough_was_missed(record, window)


def _enough_was_rolled(record: Record, window: int) -> bool:
    """Since the start or the last recount. A face takes at most that many bars off a window."""
    steps = record.steps
    start = max((i + 1 for i, step in enumerate(steps) if isinstance(step, Recount)), default=0)
    faces = (step.face for step in steps[start:] if isinstance(step, Roll))
    counted = record.games[start]
    return counted.owed + sum(face for face in faces if isinstance(face, int)) >= counted.bars(
        window
    )


def _enough_was_missed(record: Record, window: int) -> bool:
    """If the table calls a window empty, the steps that weren't entered must explain its count."""
    called = [i for i, step in enumerate(record.steps) if step == IsEmpty(window)]
    if not called or any(game.bars(window) for game in record.games[called[-1] + 1 :]):
        return True
    index = called[-1]
    bars, missed = record.games[index].bars(window), record.games[index].owed
    while not record.games[index].sure:
        index -= 1
        missed += record.games[index].owed if isinstance(record.steps[index], Skip) else 0
    return bars <= missed + _SLIPS
