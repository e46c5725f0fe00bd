"""Print the arena's figures as Markdown tables."""

import argparse
from collections.abc import Sequence
from functools import partial
from math import ceil
from statistics import fmean, median
from typing import Final

from benchmarks.arena import scripts, timing
from benchmarks.arena.robots import robot
from benchmarks.arena.table import Player
from benchmarks.arena.tournament import Cheat, Score, together, tournament
from benchmarks.arena.tree_search import tree_search
from companion.game.rules import PLAYERS

# A count and not a clock, so that a run can be repeated. The last table shows what it costs.
ITERATIONS: Final = 1200

SCRIPTS: Final = ("digger", "tracker", "sleuth")
STRANGERS: Final = ("shadow", "bluffer", "juggler", "dreamer")
ROSTER: Final[dict[str, Player]] = {
    "strong": robot("strong"),
    "easy": robot("easy"),
    "random": scripts.random_player,
    "tree search": tree_search(ITERATIONS),
    **{name: getattr(scripts, name) for name in SCRIPTS + STRANGERS},
}
MIXES: Final = {"a mix of scripts": SCRIPTS, "a mix of strangers": STRANGERS}

say = partial(print, flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.arena", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiply the number of games")
    parser.add_argument("--seed", default="arena", help="any text; it decides all chance")
    options = parser.parse_args(arguments)
    if not 0 < options.scale < float("inf"):
        parser.error("--scale must be a number above 0")
    _report_wins(options.scale, options.seed)
    _report_times(options.scale, options.seed)


def _report_wins(scale: float, seed: str) -> None:
    def match(player: str, against: str, players: int, deals: int) -> Score:
        opponents = [ROSTER[name] for name in MIXES.get(against, [against])]
        title = f"{seed} {player} {against} {players}"
        entrant = Cheat(scripts.peeker) if player == "peeker" else ROSTER[player]
        score = tournament(entrant, opponents, players, ceil(deals * scale), title)
        _score_row(player, against, score)
        return score

    def section(title: str) -> None:
        columns = "Player|Seats|Against|Games|Wins, %|Times a fair share|Rolls, mean and most"
        _heading(title, [*columns.split("|"), "Stalemates"])

    section("The strong robot")
    match("strong", "random", 2, 250)
    scores = [match("strong", name, 2, 1000) for name in SCRIPTS]
    _score_row("strong", "those three, on average", together(scores))
    match("strong", "tree search", 2, 100)
    for players, deals in (3, 2000), (4, 500), (5, 400):
        match("strong", "a mix of scripts", players, deals)

    section("Other company")
    for name in STRANGERS:
        match("strong", name, 2, 400)
    for against in ("a mix of strangers", "digger"):
        for players in PLAYERS[1:]:
            match("strong", against, players, 1200 // players)
    match("strong", "strong", 5, 20)

    section("The easy robot")
    for against in ("random", "dreamer", "digger", "strong"):
        match("easy", against, 2, 400)
    match("easy", "digger", 4, 200)

    section("Yardsticks")
    for name in SCRIPTS[1:]:
        match(name, "digger", 2, 2000)
        match(name, "digger", 4, 400)
    match("tree search", "digger", 2, 50)
    match("peeker", "a mix of scripts", 2, 3000)


def _report_times(scale: float, seed: str) -> None:
    def row(who: str, times: Sequence[float]) -> None:
        figures = (f"{1000 * figure(times):.1f}" for figure in (median, fmean, max))
        _row(who, f"{len(times):,}", *figures)

    _heading("Processor time for a step", ["Who", "Steps", "Median, ms", "Mean, ms", "Worst, ms"])
    for players in PLAYERS:
        times = list(timing.robot_times(scripts.sleuth, players, ceil(30 * scale), seed))
        row(f"strong, {players} seats", times)
    row("strong, in the marathon", list(timing.marathon_times()))
    search, games = ROSTER["tree search"], ceil(10 * scale)
    own = list(timing.robot_times(search, 2, games, seed))
    theirs = timing.opponent_times(search, games, seed)
    row("strong, against the tree search", own)
    row(f"tree search, {ITERATIONS:,} iterations", theirs)
    say(f"\nThe tree search takes {fmean(theirs) / fmean(own):.1f} times the robot's time.")


def _score_row(player: str, against: str, score: Score) -> None:
    def figures(factor: int, digits: int) -> str:
        rate, low, high = (f"{factor * x:.{digits}f}" for x in (score.rate, *score.interval))
        return f"{rate} ({low}–{high})"

    games, length = f"{len(score.rolls):,}", f"{fmean(score.rolls):.0f}, {max(score.rolls)}"
    wins, share = figures(100, 1), figures(score.players, 2)
    _row(player, score.players, against, games, wins, share, length, score.stalemates)


def _heading(title: str, columns: Sequence[str]) -> None:
    say(f"\n### {title}\n")
    _row(*columns)
    say("|---" * len(columns) + "|")


def _row(*cells: object) -> None:
    say("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
