"""The processor time of a robot's step, through `next_step`, replay and all."""

from collections.abc import Iterator, Sequence
from time import process_time

from benchmarks.arena.players import robot
from benchmarks.arena.referee import Player, play_game
from companion.game.notation import write_step
from companion.game.rules import WINDOWS, Game, Move, Remove, Roll, Step, play
from companion.inmate import next_step


def robot_times(opponent: Player, players: int, games: int, seed: str) -> Iterator[float]:
    """Seconds for each step of a strong robot."""
    for number in range(games):
        index = number % players
        seats = [robot("strong", number) if i == index else opponent for i in range(players)]
        game = play_game(seats, f"{seed} {number}")
        steps = [write_step(before, step) for before, step in game.played]
        for length, (before, step) in enumerate(game.played):
            if before.seat == index + 1 and isinstance(step, Remove | Move):
                yield _timed(players, game.cards[index], steps[:length], number)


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
