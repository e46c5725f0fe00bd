"""Past games for the table page: a list, a replay, the totals and the downloads."""

from collections.abc import Callable, Generator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Final

from companion.game.fairness import ENOUGH_ROLLS, Verdict, verdict
from companion.game.public import Summary, status
from companion.game.record import Record
from companion.game.rules import FACES, Win, changes
from companion.game.totals import Totals
from companion.languages import name_seat, say
from companion.storage.archive import Archive
from companion.storage.export import as_csv, history_json
from companion.story.telling import story_of
from companion.web import board

PAGE: Final = 20


class History:
    """Use it from one thread. Any method may raise `JournalError`."""

    def __init__(self, state_dir: Path) -> None:
        self._state_dir = state_dir

    def games(self, before: int) -> dict[str, Any]:
        """One page, newest first. `before` is a game's number, or 0 for the first page."""
        with self._archive() as archive:
            summaries = archive.summaries(newest_first=True, before=before)
            found = list(islice((game for game in summaries if game.players), PAGE + 1))
        return {"games": list(map(_row, found[:PAGE])), "more": len(found) > PAGE}

    def replay(
        self, number: int, may_tell: Callable[[], bool] = lambda: True
    ) -> dict[str, Any] | None:
        """A frame for the start of the game, and one for each step. `may_tell` is asked
        whether the table can bear to hear the story."""
        with self._archive() as archive:
            record = archive.record(number)
        if not record.begin:
            return None
        is_damaged = number in archive.damage and archive.damage[number].part == "events"
        frames = [_frame(record, played) for played in range(len(record.games))]
        story = _story(record) if record.game.winner and may_tell() else None
        return {"frames": frames, "story": story, "damaged": is_damaged}

    def totals(self) -> dict[str, Any]:
        with self._archive() as archive:
            totals = Totals.of(archive.summaries())
        finding = verdict(totals.faces)
        is_uneven = finding in (Verdict.UNUSUAL, Verdict.LOADED)
        return {
            "wins": totals.wins,
            "faces": list(zip(FACES, totals.faces, strict=True)),
            "verdict": finding,
            "odd": _oddest_face(totals.faces) if is_uneven else None,
            "enough_rolls": ENOUGH_ROLLS,
        }

    def as_csv(self, delimiter: str) -> Generator[str, None, None]:
        with self._archive() as archive:
            yield from as_csv(archive.summaries(), delimiter)

    def as_json(self) -> Generator[str, None, None]:
        with self._archive() as archive:
            yield from history_json(archive)

    def _archive(self) -> Archive:
        return Archive(self._state_dir, beside_daemon=True)


def _row(game: Summary) -> dict[str, Any]:
    won = game.winner and say("escaped", name_seat(game.winner, game.robots), game.window)
    return {"game": game.game, "players": game.players, "turns": game.turns, "won": won}


def _story(record: Record) -> dict[str, Any]:
    story = story_of(record.games, record.steps, record.cards)
    suspicions = [
        {"name": name_seat(seat, record.robots), "card": story.cards.get(seat), "turns": turns}
        for seat, turns in story.suspicions.items()
    ]
    return {"lines": story.lines(record.robots), "suspicions": suspicions}


def _frame(record: Record, played: int) -> dict[str, Any]:
    game, before = record.games[played], record.games[played - 1]
    step = record.steps[played - 1] if played else None
    # A download doesn't say when a card was looked at, so second looks are told at the end.
    then = record if played == len(record.steps) else record._replace(games=(game,), looks=())
    return {
        "seats": board.seats(status(then) | {"cards": status(record)["cards"]}),
        "turn": game.rolls,
        "face": game.face,
        "seat": step and (step.seat if isinstance(step, Win) else before.seat),
        "told": board.tell_step(before, step, record.robots) if step else say("replay_start"),
        "windows": board.windows(game, changes(step) if step else {}),
        "sure": game.sure,
        "counting": game.counting,
        "ledge": board.ledge(game),
    }


def _oddest_face(counts: Sequence[int]) -> dict[str, object]:
    share = sum(counts) / len(counts)
    face, times = max(zip(FACES, counts, strict=True), key=lambda pair: abs(pair[1] - share))
    return {"face": face, "often": times > share}
