"""The robot, for any program. It knows its own card and the steps so far, and nothing else."""

from collections.abc import Sequence
from typing import Any

from companion.game.notation import read_game, write_step
from companion.game.rules import PLAYERS, WINDOWS, Game, Move, Phase, Remove, Step
from companion.robot.knowledge import Knowledge
from companion.robot.plan import LEVELS, plan
from companion.robot.profiles import first_impressions, observe

Played = Sequence[tuple[Game, Step]]


def next_step(
    players: int, card: int, steps: Sequence[object], seed: int, *, level: str = "strong"
) -> dict[str, Any]:
    """Return the next `remove` or `move` of the seat whose turn it is, which holds `card`.

    `steps` is the game so far, as in `history --json`. `level` is "easy" or "strong". The same
    input always gives the same result, and impossible input raises a `ValueError`.
    """
    _check_arguments(players, card, steps, seed, level)
    played, game = read_game(players, steps)
    _check_game(played, game, card, steps)
    answer = write_step(game, _resume(played, game, card, seed, level))
    del answer["seat"]
    return answer


def _resume(played: Played, game: Game, card: int, seed: int, level: str) -> Step:
    """Go on with the oldest plan that this turn's steps have followed, or make a new one."""
    start = len(played)
    while isinstance(played[start - 1][1], Remove | Move):
        start -= 1
    profiles = first_impressions(game.players)
    for index, (before, step) in enumerate(played):
        if index >= start:
            done = [step for _, step in played[index:]]
            planned = plan(Knowledge(before, card, profiles), seed, level)
            if planned[: len(done)] == done:
                return planned[len(done)]
        profiles = observe(profiles, before, step)
    return plan(Knowledge(game, card, profiles), seed, level)[0]


def _check_arguments(
    players: object, card: object, steps: object, seed: object, level: object
) -> None:
    if type(players) is not int or players not in PLAYERS:
        raise ValueError(f"players must be a whole number from 2 to 5, not {players!r}")
    if type(card) is not int or card not in WINDOWS:
        raise ValueError(f"card must be a whole number from 1 to 6, not {card!r}")
    if not isinstance(steps, list | tuple):
        raise ValueError(f"steps must be a list, not {type(steps).__name__}")
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    if not isinstance(level, str) or level not in LEVELS:
        raise ValueError(f"level must be 'easy' or 'strong', not {level!r}")


def _check_game(played: Played, game: Game, card: int, steps: Sequence[object]) -> None:
    def name(index: int) -> str:
        return f"step {index + 1} (steps[{index}] = {steps[index]!r})"

    if card in game.unheld:
        index = max(i for i, (before, _) in enumerate(played) if card not in before.unheld)
        raise ValueError(f"{name(index)}: it says that nobody holds card {card}")
    if game.phase not in (Phase.REMOVE, Phase.MOVE):
        when = f"after {name(len(steps) - 1)}" if steps else "before step 1"
        raise ValueError(f"{when}: the game is in phase '{game.phase}', not 'remove' or 'move'")
