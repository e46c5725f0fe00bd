"""What was remarkable about a game. A fact is true, or it isn't told."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Final, NamedTuple

from companion.game.rules import (
    GUARD,
    WINDOWS,
    WITHIN_ONE_ROLL,
    Face,
    Game,
    Move,
    Nobody,
    Remove,
    Roll,
    Step,
)
from companion.robot.guess import Chances, name_window

_BAR_STEPS: Final = Remove | Move | Nobody
_CLOSE: Final = {1: 9.0, 2: 6.5, 3: 5.0, 4: 3.0, 5: 2.0}  # by the bars that were left


class Fact(NamedTuple):
    weight: float  # how remarkable it is, up to about 10
    kind: str
    seat: int | None
    numbers: tuple[int, ...] = ()


class Turn(NamedTuple):
    seat: int
    face: Face
    first: int  # the index of its roll among the steps


def turns_of(games: Sequence[Game], steps: Sequence[Step]) -> list[Turn]:
    """Without a roll that was handed on to come up again."""
    turns: list[Turn] = []
    for index, step in enumerate(steps):
        turns += [Turn(games[index].seat, step.face, index)] if isinstance(step, Roll) else []
        del turns[games[index + 1].rolls :]
    return turns


def find_facts(
    games: Sequence[Game], steps: Sequence[Step], cards: Mapping[int, int], thoughts: list[Chances]
) -> list[Fact]:
    """The best of each kind, the most remarkable first. `cards` are those that are known."""
    turns, trusted = turns_of(games, steps), _trusted(games, steps)
    kinds = (
        _suspected(games[-1], turns, thoughts, is_seen=any(isinstance(s, Remove) for s in steps)),
        _close(games, trusted, cards),
        _passed_up(games, steps, trusted, cards, turns),
        _helped(games, steps, trusted),
        _guards(games[-1], turns),
        _luck(games[-1], turns),
    )
    best = (max(facts, key=lambda fact: fact.weight, default=None) for facts in kinds)
    return sorted(filter(None, best), key=lambda fact: -fact.weight)


def _trusted(games: Sequence[Game], steps: Sequence[Step]) -> list[bool]:
    """For each game, whether its counts are sure, and no later correction showed them wrong."""
    trusted = [games[-1].sure]
    for before, step, after in zip(games[-2::-1], steps[::-1], games[::-1], strict=False):
        was_wrong = before.windows != after.windows and not isinstance(step, _BAR_STEPS)
        trusted.append(before.sure and not was_wrong and (trusted[-1] or not after.sure))
    return trusted[::-1]


def _suspected(
    end: Game, turns: list[Turn], thoughts: list[Chances], is_seen: bool
) -> Iterator[Fact]:
    winner, window = end.winner or 0, end.open_window or 0
    of_winner = [chances[winner - 1] for chances in thoughts]
    is_named = [name_window(chances).window == window for chances in of_winner]
    since = max((n + 1 for n, named in enumerate(is_named) if not named), default=0)
    own = [n for n, turn in enumerate(turns[:-1], 1) if turn.seat == winner]
    if first := next((count for count, n in enumerate(own, 1) if n >= since), None):
        yield Fact(4 if first == 1 else 5.5, "suspected", winner, (first, window))
    elif is_seen and end.sure and own and not any(_leads(c, window) for c in of_winner[:-1]):
        yield Fact(8, "unsuspected", winner, (window,))


def _leads(chances: Sequence[float], window: int) -> bool:
    return chances[window - 1] > sorted(chances)[-2]


def _close(games: Sequence[Game], trusted: list[bool], cards: Mapping[int, int]) -> Iterator[Fact]:
    end = games[-1]
    held = cards.values() if len(cards) > 1 else set(WINDOWS) - end.unheld
    for game, is_trusted in zip(games, trusted, strict=True):
        for window in sorted(held) if is_trusted and not game.owed else ():
            if window != end.open_window and 0 < (bars := game.bars(window)) <= WITHIN_ONE_ROLL:
                yield Fact(_CLOSE[bars], "close", None, (bars, window))


def _passed_up(
    games: Sequence[Game],
    steps: Sequence[Step],
    trusted: list[bool],
    cards: Mapping[int, int],
    turns: list[Turn],
) -> Iterator[Fact]:
    for (seat, face, first), following in pairwise(turns):
        bars = games[first].bars(cards[seat]) if seat in cards else 0
        played = sum(isinstance(s, Remove | Move) for s in steps[first : following.first])
        if 0 < bars <= played == face and all(trusted[first : following.first]):
            yield Fact(7, "passed_up", seat, (bars, played))


def _helped(games: Sequence[Game], steps: Sequence[Step], trusted: list[bool]) -> Iterator[Fact]:
    """The step before the win emptied the window."""
    if len(steps) > 1 and isinstance(steps[-2], Remove | Move) and trusted[-3]:
        helper, winner = games[-3].seat, games[-1].winner or 0
        if helper != winner:
            yield Fact(6, "helped", helper, (games[-1].open_window or 0,))


def _guards(end: Game, turns: list[Turn]) -> Iterator[Fact]:
    for seat in end.staying:
        for face, run in groupby(turn.face for turn in turns if turn.seat == seat):
            if face == GUARD and (times := len([*run])) > 1:
                yield Fact(4.5 if times == 2 else 5.5 + times, "guards", seat, (times,))


def _luck(end: Game, turns: list[Turn]) -> Iterator[Fact]:
    """The least remarkable, for a game that has little else. The highest total stands."""
    for seat in end.staying:
        faces = [turn.face for turn in turns if turn.seat == seat]
        if total := sum(face for face in faces if isinstance(face, int)):
            yield Fact(1 - 1 / total, "luck", seat, (len(faces), total))
