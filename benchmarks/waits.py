"""`python -m benchmarks.waits`: the processor time of each thing that a user waits for."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Final

from benchmarks.games import fill_journal, random_games
from benchmarks.speed.viewers import free_port
from benchmarks.tables import heading, row
from companion.config import Web
from companion.controller.requests import Request
from companion.controller.view import View
from companion.daemon.jobs import Jobs
from companion.game.public import Summary
from companion.game.record import Record
from companion.story.telling import story_of
from companion.testing import Box
from companion.web.table_page.page import TablePage

Action = Callable[[], object]

HERE: Final = Path(__file__).parent.parent
SIZES: Final = (1, 1_000, 10_000)
RUNS: Final = 3
STORIES: Final = 200
PATIENCE_S: Final = 120
COMMANDS: Final = (
    "status",
    "history",
    "history --csv",
    "history --json",
    "history --game 1",
    "history --game 1 --csv",
    "history --game 1 --json",
)
PAGES: Final = {
    "Past games": "/api/games",
    "totals": "/api/totals",
    "a replay": "/api/games/1",
    "the CSV": "/api/history.csv",
    "the JSON": "/api/history.json",
}
_FILL: Final = """
import pathlib, sys
from benchmarks.games import fill_journal, random_games
fill_journal(pathlib.Path(sys.argv[1]), random_games(int(sys.argv[2]), int(sys.argv[3])))
"""


def seconds(action: Action) -> float:
    """On the processor, over all threads and any command that it runs."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    story_of.cache_clear()
    start = used()
    action()
    return used() - start


def cell(time_s: float) -> str:
    return f"{time_s:.2f} s" if time_s >= 1 else f"{1000 * time_s:.{int(time_s < 0.01)}f} ms"


def python(*arguments: object, checkout: Path = HERE) -> subprocess.CompletedProcess[bytes]:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, check=False)


def companion(state_dir: Path, *words: object, checkout: Path = HERE) -> bytes:
    done = python("-m", "companion", *words, "--state-dir", state_dir, checkout=checkout)
    done.check_returncode()
    return done.stdout


def doctor(state_dir: Path) -> None:
    """It exits with 1 on a computer that has no pins."""
    if b"can be read" not in python("-m", "companion", "doctor", "--state-dir", state_dir).stdout:
        raise RuntimeError("doctor did not read the games")


def import_afresh(download: Path) -> None:
    with tempfile.TemporaryDirectory(dir=download.parent) as state_dir:
        companion(Path(state_dir), "import", download)


def totals_on_the_box(state_dir: Path) -> None:
    jobs = Jobs(state_dir, None, lambda: None)
    jobs.want(request := Request(Summary.of(Record(0)), PATIENCE_S), 0)
    if not (jobs.wait(PATIENCE_S) and any(jobs.collect(request, 0))):
        raise RuntimeError("the box gave no totals")


class _Box(Box):
    @property
    def view(self) -> View:
        return self._daemon.view


def fetch(port: int, path: str) -> None:
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)) as connection:
        connection.request("GET", path)
        if not (answer := connection.getresponse()).read() or answer.status != 200:
            raise RuntimeError(f"{path} was answered with {answer.status}")


@contextmanager
def serving(state_dir: Path) -> Iterator[int]:
    """The table page on loopback. Yields its port."""
    config = Web(enabled=True, host="127.0.0.1", port=free_port())
    with TablePage(config, state_dir) as page:
        with _Box(state_dir) as box:
            page.publish(box.view)
        for _ in range(100):
            time.sleep(0.1)
            if page.address():
                break
        fetch(config.port, "/api/status")
        yield config.port


def waits(state_dir: Path) -> Iterator[tuple[str, Action]]:
    download = state_dir.with_suffix(".json")
    download.write_bytes(companion(state_dir, "history", "--json"))
    for command in COMMANDS:
        yield f"`{command}`", partial(companion, state_dir, *command.split())
    yield "`import`, into an empty directory", partial(import_afresh, download)
    yield "`doctor`", partial(doctor, state_dir)
    yield "The totals on the box", partial(totals_on_the_box, state_dir)
    with serving(state_dir) as port:
        for name, path in PAGES.items():
            yield f"The page: {name}", partial(fetch, port, path)


def report_waits(state_dirs: dict[int, Path]) -> None:
    columns = [
        {name: median(seconds(action) for _ in range(RUNS)) for name, action in waits(state_dir)}
        for state_dir in state_dirs.values()
    ]
    heading("What", *(f"{games:,} game{'s' * (games > 1)}" for games in state_dirs))
    for name in columns[0]:
        row(name, *(cell(column[name]) for column in columns))


def report_stories(seed: int) -> None:
    usual = list(random_games(STORIES, seed))
    length = int(median(len(game.steps) for game in usual))
    long = list(random_games(STORIES // 5, seed, least_steps=10 * length))
    heading("The story of", "Steps", "Median", "Slowest", "For each step")
    for name, games in (("A usual game", usual), ("One ten times as long", long)):
        times = [seconds(partial(story_of, game.games, game.steps, game.cards)) for game in games]
        steps = [len(game.steps) for game in games]
        each = f"{1e6 * sum(times) / sum(steps):.0f} µs"
        row(name, f"{median(steps):.0f}", cell(median(times)), cell(max(times)), each)


def report_releases(ours: Path, theirs: Path, release: Path) -> None:
    """The two take turns, so that they share the same noise."""
    exports = [
        partial(companion, state_dir, "history", "--json", checkout=checkout)
        for state_dir, checkout in ((ours, HERE), (theirs, release))
    ]
    for pair in zip(*(export().splitlines()[1:-1] for export in exports), strict=True):
        our_game, their_game = (json.loads(line.rstrip(b",")) for line in pair)
        if our_game["steps"] != their_game["steps"]:
            raise RuntimeError("the two releases have different games")
    turns = [[seconds(export) for export in exports] for _ in range(RUNS)]
    now, then = map(median, zip(*turns, strict=True))
    heading("What", "This checkout", "The release", "Result", "Target")
    name = f"`history --json`, {SIZES[-1]:,} games"
    row(name, cell(now), cell(then), f"{now / then:.2f}×", "At most 0.5×")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waits", description=__doc__)
    parser.add_argument("--release", type=Path, metavar="DIR", help="a checkout to compare with")
    parser.add_argument("--seed", type=int, default=2027, help="profile on another")
    options = parser.parse_args()
    if options.release and not (options.release / "benchmarks/games.py").is_file():
        parser.error(f"{options.release} is not a checkout of this project")
    print(f"Processor time, as the median of {RUNS} runs. Load: {os.getloadavg()[0]:.1f}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Commands run from bytecode, as after an install, and write none into a checkout.
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        state_dirs = {games: folder / str(games) for games in SIZES}
        for games, state_dir in state_dirs.items():
            fill_journal(state_dir, random_games(games, options.seed))
        report_waits(state_dirs)
        report_stories(options.seed)
        if release := options.release:
            theirs = folder / "release"
            python(
                "-c", _FILL, theirs, SIZES[-1], options.seed, checkout=release
            ).check_returncode()
            report_releases(state_dirs[SIZES[-1]], theirs, release)


if __name__ == "__main__":
    main()
