"""`companion status --json --follow`: one line for each change, read from the journal's events."""

import json
import select
import sys
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, NamedTuple

from companion.commands.reading import check_request, damage_note
from companion.game.notation import write_step
from companion.game.old_formats import load
from companion.game.public import status
from companion.game.record import Leave, Record, Return, Toss
from companion.storage.archive import Archive
from companion.storage.database import FILE_NAME, Unreadable, stamps
from companion.storage.tables import InPlay

_POLL_S: Final = 0.2

Line = dict[str, Any]


class _Place(NamedTuple):
    """How far the lines have got: the game in play, and what was told of those around it."""

    number: int
    told: dict[int, Record]

    @property
    def record(self) -> Record:
        return self.told.get(self.number) or Record(self.number)

    def at(self, record: Record) -> "_Place":
        near = {number: told for number, told in self.told.items() if number >= record.number - 1}
        return _Place(record.number, near | {record.number: record})

    def turned(self, by: int) -> "_Place":
        return self._replace(number=self.number + by)


class Follower:
    """Call `news` whenever the journal may have changed. However late, it misses no step."""

    def __init__(self) -> None:
        self._place: _Place | None = None
        # Where the lines were when the journal went back. A daemon that has the game in memory
        # writes it again, and its steps must not be told twice.
        self._before_loss: _Place | None = None
        self._status: Line | None = None

    @property
    def has_begun(self) -> bool:
        return self._status is not None

    def news(self, archive: Archive) -> Iterator[Line]:
        now = archive.in_play()
        newest = {record.number: record for record in now if record}

        @lru_cache(2)
        def stored(number: int) -> Record:
            return newest.get(number) or archive.record(number)

        if place := self._place_to_go_on_from(now, stored):
            yield from self._walk(place, now, stored)
        else:
            self._before_loss = self._before_loss or self._place
        self._place = _Place(now.current.number, newest)
        yield from self._tell(now.current)

    def _place_to_go_on_from(self, now: InPlay, stored: Callable[[int], Record]) -> _Place | None:
        for place in filter(None, (self._before_loss, self._place)):
            log = place.record.log
            is_restored = self._before_loss and not log and now.current.number > 1
            if stored(place.number).log[: len(log)] == log and not is_restored:
                return place
        return None

    def _walk(self, place: _Place, now: InPlay, stored: Callable[[int], Record]) -> Iterator[Line]:
        """`Leave` and `Return` give the order in which the events of two records came."""
        while True:
            self._place, before = place, place.record
            log = stored(place.number).log
            if len(log) <= len(before.log):
                if place.number >= now.current.number:
                    return
                place = place.turned(1)  # format 1 has no `Leave`
                continue
            event = log[len(before.log)]
            place, self._before_loss = place.at(load(before, [event])), None
            if isinstance(event, Leave):
                place = place.turned(1)
            elif isinstance(event, Return):
                place = place.turned(-1)
                yield from self._tell(place.record)
            else:
                step = _step(before, place.record)
                yield from self._tell(place.record, step, always=isinstance(event, Toss))

    def _tell(
        self, record: Record, step: Line | None = None, always: bool = False
    ) -> Iterator[Line]:
        now = dict(status(record))
        facts = now | {"revision": None}  # a setting changes only that, and gets no line
        if step or always or facts != self._status:
            self._status = facts
            yield now | {"step": step}


def _step(before: Record, after: Record) -> Line | None:
    """What was added to the game's steps in `history`, or taken off them."""
    if len(after.steps) > len(before.steps):
        return write_step(after.games[-2], after.steps[-1])
    return {"step": "undo"} if len(after.steps) < len(before.steps) else None


def follow(state_dir: Path) -> int:
    """Print until the reader goes away."""
    check_request(state_dir)
    follower, complaint = Follower(), None
    for _ in _changes(state_dir / FILE_NAME):
        try:
            with Archive(state_dir) as archive:
                for line in follower.news(archive):
                    print(json.dumps(line), flush=True)
            trouble = damage_note(archive)
        except Unreadable as error:
            if not follower.has_begun:
                raise
            trouble = str(error)
        if trouble and trouble != complaint:
            print(trouble, file=sys.stderr)
        complaint = trouble
    return 0


def _changes(path: Path) -> Iterator[None]:
    """At once, and whenever the files change. Each time counts twice, because a commit can be
    seen in the files a moment before it can be read."""
    older = old = None
    while not _reader_has_gone():
        new = stamps(path)
        if not new == old == older:
            yield
        older, old = old, new
        time.sleep(_POLL_S)


def _reader_has_gone() -> bool:
    """Where there is no `poll`, the next line finds out."""
    if not hasattr(select, "poll"):
        return False
    output = select.poll()
    output.register(sys.stdout, 0)
    return any(event & (select.POLLERR | select.POLLHUP) for _, event in output.poll(0))
