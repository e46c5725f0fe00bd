"""Past games for the table page: a list, a replay and the totals."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import islice, takewhile, zip_longest
from pathlib import Path
from typing import Any, Final

from companion.game.fairness import ENOUGH_ROLLS, verdict
from companion.game.public import Summary, status, story
from companion.game.rules import FACES
from companion.game.totals import Totals
from companion.storage.archive import Archive

PAGE: Final = 20


class Past:
    """Use it from one thread. Any method may raise `JournalError`."""

    def __init__(self, state_dir: Path) -> None:
        self._state_dir = state_dir
        # Only the newest game can change, so the others are counted once.
        self._settled, self._settled_below = Totals.of(()), 1

    def games(self, before: int) -> dict[str, Any]:
        """One page, newest first. `before` is a game's number, or 0 for the first page."""
        with self._archive() as archive:
            summaries = archive.summaries(newest_first=True, before=before)
            found = list(islice((game for game in summaries if game.players), PAGE + 1))
        games = [asdict(game) | {"inmates": game.robots} for game in found[:PAGE]]
        return {"games": games, "more": len(found) > PAGE}

    def replay(self, number: int) -> dict[str, Any] | None:
        """The game's story, with its status at the start and after each step."""
        with self._archive() as archive:
            record = archive.record(number)
        if not record.begin:
            return None
        frames = [status(replace(record, games=(game,))) for game in record.games]
        return story(record) | {"frames": frames}

    def totals(self) -> dict[str, Any]:
        with self._archive() as archive:
            last = archive.last_game() or 1
            if last < self._settled_below:  # a repair lost games
                self._settled, self._settled_below = Totals.of(()), 1
            older = archive.summaries(newest_first=True, before=last)
            fresh = Totals.of(takewhile(lambda game: game.game >= self._settled_below, older))
            self._settled, self._settled_below = _add(self._settled, fresh), last
            totals = _add(self._settled, Totals.of([Summary.of(archive.record(last))]))
        return {
            "wins": totals.wins,
            "faces": list(zip(FACES, totals.faces, strict=True)),
            "verdict": verdict(totals.faces),
            "enough_rolls": ENOUGH_ROLLS,
        }

    def _archive(self) -> Archive:
        return Archive(self._state_dir, beside_daemon=True)


def _add(one: Totals, other: Totals) -> Totals:
    def sums(a: Sequence[int], b: Sequence[int]) -> list[int]:
        return [x + y for x, y in zip_longest(a, b, fillvalue=0)]

    wins = {
        players: sums(one.wins.get(players, ()), other.wins.get(players, ()))
        for players in sorted(one.wins | other.wins)
    }
    return Totals(one.games + other.games, wins, tuple(sums(one.faces, other.faces)))
