"""`companion history`. The exports stream, one game at a time."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Final

from companion.commands.reading import report
from companion.game import rules
from companion.game.fairness import ENOUGH_ROLLS, Verdict, p_value, verdict
from companion.game.notation import write_step
from companion.game.public import Summary
from companion.game.rules import FACES, Game, Recount, Step
from companion.game.totals import Totals
from companion.languages import in_english
from companion.storage.archive import Archive
from companion.storage.database import JournalError
from companion.storage.export import as_csv, as_json, history_json
from companion.story.telling import story_of

_VERDICTS: Final = {
    Verdict.FAIR: "The die looks fair",
    Verdict.UNUSUAL: "The faces are uneven, but it could be luck",
    Verdict.LOADED: "The die looks loaded",
}
_STEPS: Final[dict[type, str]] = {
    rules.Roll: "Seat {seat} rolls: {face}",
    rules.Remove: "  takes a bar off {window}",
    rules.Move: "  moves a bar from {source} to {target}",
    rules.Nobody: "  nobody holds window {window}",
    rules.Win: "Seat {seat} escapes by window {window}",
    rules.Recount: "Recount: {windows}; seat {player} to play",
    rules.Quit: "Seat {seat} leaves",
    rules.Pass: "Seat {seat} has left, so seat {player} plays",
    rules.GiveTurn: "Seat {player} is given the turn",
    rules.Skip: "  the rest of the turn was not entered",
    rules.StopCounting: "  the rest of the turn was not entered, and the table stops counting",
    rules.NobodyInstead: "  nobody holds this window, so the mark on window {window} goes",
    rules.IsEmpty: "  the table says that window {window} is empty",
    rules.IsNotEmpty: "  the table says that window {window} is not empty",
}


def print_history(state_dir: Path, form: str | None, number: int | None) -> int:
    return report(state_dir, partial(_print, form, number))


def _print(form: str | None, number: int | None, archive: Archive) -> None:
    record = None if number is None else archive.record(number)
    if record and not record.begin:
        raise JournalError(f"There is no game {number}. `companion history` lists the games.")
    if form == "json":
        sys.stdout.writelines(as_json([record]) if record else history_json(archive))
    elif form == "csv":
        sys.stdout.writelines(as_csv([Summary.of(record)] if record else archive.summaries()))
    elif record:
        steps = map(_in_words, record.games, record.steps)
        print(_headline(Summary.of(record)), *steps, sep="\n")
        if record.game.winner:
            story = story_of(record.games, record.steps, record.cards)
            print("", *map(in_english, story.lines(record.robots)), sep="\n")
    else:
        sys.stdout.writelines(f"{line}\n" for line in _overview(archive))
    if form != "json" and not record:  # the summaries would miss a damaged event
        sys.stdout.flush()
        archive.check()


def _in_words(before: Game, step: Step) -> str:
    fields = write_step(before, step) | vars(step)
    lists = {k: " ".join(map(str, v)) for k, v in fields.items() if isinstance(v, tuple)}
    unheld = "; nobody holds {unheld}" if isinstance(step, Recount) and step.unheld else ""
    return (_STEPS[type(step)] + unheld).format(**fields | lists)


def _overview(archive: Archive) -> Iterator[str]:
    """The totals come first, so that they are on the first screen."""
    totals = Totals.of(archive.summaries())
    if not (totals.games or any(totals.faces)):
        yield "No games have been played yet."
        return
    yield f"Games: {totals.games}, of which finished: {totals.finished}"
    if totals.wins:
        yield ""
        yield "Wins by seat" + "".join(f"{seat:7}" for seat in range(1, max(totals.wins) + 1))
        for players, wins in totals.wins.items():
            yield f"{players} players   " + "".join(f"{count:7}" for count in wins)
    yield ""
    yield "Face        " + "".join(f"{face:>7}" for face in FACES)
    yield "Rolls       " + "".join(f"{count:7}" for count in totals.faces)
    yield _fairness(totals.faces)
    yield ""
    yield from (_headline(game) for game in archive.summaries(newest_first=True) if game.players)


def _fairness(counts: tuple[int, ...]) -> str:
    finding = verdict(counts)
    if finding is Verdict.TOO_FEW:
        return f"Too few rolls to say whether the die is fair: it takes {ENOUGH_ROLLS}."
    chance = p_value(counts)
    share = "less than 0.1%" if chance < 0.001 else f"{chance:.1%}"
    return f"{_VERDICTS[finding]}: a fair die is at least this uneven {share} of the time."


def _headline(game: Summary) -> str:
    robots = f" ({len(game.robots)} played by the box)" if game.robots else ""
    ending = f"seat {game.winner} escaped by window {game.window}" if game.winner else "unfinished"
    return f"Game {game.game}: {game.players} players{robots}, {ending}, turns: {game.turns}"
