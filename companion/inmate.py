"""The robot, for any program. It knows its own card and the steps so far, and nothing else."""

from collections.abc import Sequence
from typing import Any

from companion.game.notation import name_step, read_game, read_step, write_step
from companion.game.record import Begin, Record
from companion.game.rules import PLAYERS, WINDOWS, Phase
from companion.robot.guess import guess
from companion.robot.plan import LEVELS, rest_of_turn


def next_step(
    players: int, card: int, steps: Sequence[object], seed: int, *, level: str = "strong"
) -> dict[str, Any]:
    """Return the next `remove` or `move` of the seat whose turn it is, which holds `card`.

    `steps` is the game so far, as in `history --json`. `level` is "easy" or "strong". The same
    input always gives the same result, and impossible input raises a `ValueError`.
    """
    _check_arguments(card, seed, level)
    record = _replay(players, steps)
    _check_game(record, card, steps)
    answer = write_step(record.game, rest_of_turn(record.games, record.steps, card, seed, level)[0])
    del answer["seat"]
    return answer


def guess_cards(players: int, steps: Sequence[object]) -> list[list[float]]:
    """Return, for each seat, the six chances that it holds each window.

    `steps` is a game, finished or not, as in `history --json`. Impossible input raises a
    `ValueError`.
    """
    record = _replay(players, steps)
    return [list(chances) for chances in guess(record.games, record.steps)]


def _replay(players: object, steps: object) -> Record:
    if type(players) is not int or players not in PLAYERS:
        raise ValueError(f"players must be a whole number from 2 to 5, not {players!r}")
    if not isinstance(steps, list | tuple):
        raise ValueError(f"steps must be a list, not {type(steps).__name__}")
    return read_game(Begin(players), steps, lambda entry, _: read_step(entry))


def _check_arguments(card: object, seed: object, level: object) -> None:
    if type(card) is not int or card not in WINDOWS:
        raise ValueError(f"card must be a whole number from 1 to 6, not {card!r}")
    if type(seed) is not int:
        raise ValueError(f"seed must be a whole number, not {seed!r}")
    if not isinstance(level, str) or level not in LEVELS:
        raise ValueError(f"level must be 'easy' or 'strong', not {level!r}")


def _check_game(record: Record, card: int, steps: Sequence[object]) -> None:
    game = record.game
    if card in game.unheld:
        index = max(i for i, before in enumerate(record.games) if card not in before.unheld)
        raise ValueError(f"{name_step(steps, index)}: it says that nobody holds card {card}")
    if game.phase not in (Phase.REMOVE, Phase.MOVE):
        when = f"after {name_step(steps, len(steps) - 1)}" if steps else "before step 1"
        raise ValueError(f"{when}: the game is in phase '{game.phase}', not 'remove' or 'move'")
