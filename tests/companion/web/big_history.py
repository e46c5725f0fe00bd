"""`python -m tests.companion.web.big_history` gives the page's CPU time with 10,000 games."""

import tempfile
from pathlib import Path
from time import process_time

from companion.storage.journal import Journal
from tests.companion.web import rig

GAMES, BATCH = 10_000, 40
PATHS = ("games", "games/5000", "totals", "totals", "history.csv", "history.json")


def fill(state_dir):
    games = [rig.played_game(number, 2 + number % 4) for number in range(BATCH)]
    with Journal(state_dir) as journal:
        for first in range(1, GAMES, BATCH):
            journal.save(*(game._replace(number=n) for n, game in enumerate(games, first)))


def main():
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        with rig.box_with_page(Path(folder)) as box:
            rig.fetch(box.url, "/")
            for path in PATHS:
                start = process_time()
                size = len(rig.fetch(box.url, f"/api/{path}").body)
                print(f"/api/{path}: {1000 * (process_time() - start):,.0f} ms, {size:,} bytes")


if __name__ == "__main__":
    main()
