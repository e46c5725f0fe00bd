"""The processor time of a step. A robot's goes through `next_step`, replay and all."""

from collections.abc import Iterator, Sequence
from random import Random
from time import process_time

from benchmarks.arena.robots import robot
from benchmarks.arena.table import Played, Player, play_game
from companion.game.notation import write_step
from companion.game.rules import WINDOWS, Game, Move, Remove, Roll, Step, play
from companion.inmate import next_step
from companion.robot.view import View


def robot_times(opponent: Player, players: int, games: int, seed: str) -> Iterator[float]:
    """Seconds for each step of a strong robot."""
    for number in range(games):
        index = number % players
        table = [robot("strong", number) if i == index else opponent for i in range(players)]
        outcome = play_game(table, f"{seed} {number}")
        steps = [write_step(before, step) for before, step in outcome.played]
        for length, (before, step) in enumerate(outcome.played):
            if before.seat == index + 1 and isinstance(step, Remove | Move):
                yield _timed(players, outcome.cards[index], steps[:length], number)


def opponent_times(opponent: Player, games: int, seed: str) -> list[float]:
    """Seconds for each step of a player that gives one step at a time, against a strong robot."""
    times = []

    def timed(view: View, played: Played, chance: Random) -> Sequence[Step]:
        start = process_time()
        steps = opponent(view, played, chance)
        times.append(process_time() - start)
        return steps

    for number in range(games):
        table = [timed, robot("strong", number)]
        play_game(table if number % 2 else table[::-1], f"{seed} {number}")
    return times


def marathon_times() -> Iterator[float]:
    """Seconds for each step of a game made up to be slow.

    Five seats roll nothing but fives and keep the windows level, for some 290 steps. These are
    not the steps that the robot planned, so it has to plan anew from each of them.
    """
    game, steps = Game(5), list[object]()
    while min(game.windows) > 1 or max(game.windows) > 2:
        weakest, *_, fullest = sorted(WINDOWS, key=game.bars)
        step: Step = Roll(5)
        if game.owed:
            yield _timed(game.players, fullest, steps, 0)
            step = Remove(fullest) if game.removal_owed else Move(fullest, weakest)
        steps.append(write_step(game, step))
        game = play(game, step)


def _timed(players: int, card: int, steps: Sequence[object], seed: int) -> float:
    start = process_time()
    next_step(players, card, steps, seed)
    return process_time() - start
