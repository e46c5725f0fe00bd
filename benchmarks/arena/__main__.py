"""Print the arena's figures as Markdown tables."""

import argparse
from collections.abc import Sequence
from functools import partial
from math import ceil
from statistics import fmean, median
from typing import Final

from benchmarks import tables
from benchmarks.arena import players, suspects, timing
from benchmarks.arena.guessing import Verdict, verdicts
from benchmarks.arena.referee import Player
from benchmarks.arena.tournament import Cheat, Score, tournament
from companion.game.rules import PLAYERS

SCRIPTS: Final = ("digger", "tracker", "sleuth")
STRANGERS: Final = ("shadow", "bluffer", "juggler", "dreamer")
ROSTER: Final[dict[str, Player]] = {
    "strong": players.robot("strong"),
    "easy": players.robot("easy"),
    "random": players.random_player,
    **{name: getattr(players, name) for name in (*SCRIPTS, *STRANGERS, "fumbler")},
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
    _report_guesses(options.scale, options.seed)
    _report_times(options.scale, options.seed)


def _report_wins(scale: float, seed: str) -> None:
    def match(player: str, against: str, seats: int, deals: int) -> None:
        opponents = [ROSTER[name] for name in MIXES.get(against, [against])]
        title = f"{seed} {player} {against} {seats}"
        entrant = Cheat(players.peeker) if player == "peeker" else ROSTER[player]
        score = tournament(entrant, opponents, seats, ceil(deals * scale), title)
        _score_row(player, against, score)

    def section(title: str) -> None:
        _heading(title, ["Player", "Seats", "Against", "Games", "Wins, %", "Times a fair share"])

    section("Three to five seats")
    for seats, deals in (3, 2000), (4, 500), (5, 400):
        match("strong", "a mix of scripts", seats, deals)
    for against in ("a mix of strangers", "digger", "fumbler"):
        for seats in PLAYERS[1:]:
            match("strong", against, seats, 1200 // seats)

    section("Two seats")
    match("strong", "random", 2, 250)
    for name in SCRIPTS:
        match("strong", name, 2, 1000)
    for name in STRANGERS:
        match("strong", name, 2, 400)
    match("peeker", "a mix of scripts", 2, 3000)

    section("The easy robot")
    for against in ("random", "dreamer", "digger", "strong"):
        match("easy", against, 2, 400)
    match("easy", "digger", 4, 200)


def _report_guesses(scale: float, seed: str) -> None:
    columns = ["Losers", "Named rightly, %", "Can't tell, %", "Called sure, %", "Of those right, %"]
    games = ceil(3000 * scale)
    for title, kinds in ("tuned", suspects.TUNED_ON), ("not tuned", suspects.NOT_TUNED_ON):
        _heading(f"The guess, for kinds that it was {title} on", ["Kind", *columns])
        said = list(verdicts(kinds, games, f"{seed} {title}"))
        for kind in kinds:
            _guess_row(kind, [verdict for verdict in said if verdict.kind == kind])
        _guess_row("An even mix", said)
        careless = verdicts(kinds, games, f"{seed} {title}", careless=True)
        _guess_row("The same games, entered carelessly", list(careless))


def _guess_row(title: str, said: Sequence[Verdict]) -> None:
    tables.row(
        title,
        f"{len(said):,}",
        _percent([verdict.is_right for verdict in said]),
        _percent([not verdict.is_named for verdict in said]),
        _percent([verdict.is_sure for verdict in said]),
        _percent([verdict.is_right for verdict in said if verdict.is_sure]),
    )


def _percent(answers: Sequence[bool]) -> str:
    return f"{100 * fmean(answers):.1f}" if answers else "–"


def _report_times(scale: float, seed: str) -> None:
    def row(game: str, times: Sequence[float]) -> None:
        tables.row(
            game, f"{len(times):,}", *(f"{1000 * figure(times):.1f}" for figure in (median, max))
        )

    _heading("Processor time for a step", ["Game", "Steps", "Median, ms", "Worst, ms"])
    for seats in PLAYERS:
        times = list(timing.robot_times(players.sleuth, seats, ceil(30 * scale), seed))
        row(f"{seats} seats", times)
    row("The marathon", list(timing.marathon_times()))


def _score_row(player: str, against: str, score: Score) -> None:
    share, low, high = (f"{score.players * x:.2f}" for x in (score.rate, *score.interval))
    games, wins = f"{score.players * len(score.shares):,}", f"{100 * score.rate:.1f}"
    tables.row(player, score.players, against, games, wins, f"{share} ({low}–{high})")


def _heading(title: str, columns: Sequence[str]) -> None:
    say(f"\n### {title}")
    tables.heading(*columns)


if __name__ == "__main__":
    main()
