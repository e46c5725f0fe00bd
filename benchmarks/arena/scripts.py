"""Scripted opponents. Each is a way to choose a source and a way to choose a target."""

from collections.abc import Callable, Sequence
from random import Random

from benchmarks.arena.table import Played, Player, pick
from companion.game.rules import WINDOWS, Move, Remove, Step
from companion.robot.suspicion import suspect
from companion.robot.view import View

Source = Callable[[View, Played, Random], int]
# How little each window deserves a bar: the lowest gets it.
Ranking = Callable[[View, Played, Random], Callable[[int], float]]


def random_player(view: View, played: Played, chance: Random) -> Sequence[Step]:
    source = pick((w for w in WINDOWS if view.game.bars(w)), chance)
    if view.game.removal_owed:
        return [Remove(source)]
    return [Move(source, pick((w for w in WINDOWS if w != source), chance))]


def _script(dig: Source, rank: Ranking) -> Player:
    def player(view: View, played: Played, chance: Random) -> Sequence[Step]:
        game = view.game
        source = view.card if game.bars(view.card) <= game.owed else dig(view, played, chance)
        if game.removal_owed:
            return [Remove(source)]
        merit = rank(view, played, chance)
        target = min(
            (w for w in WINDOWS if w not in (source, view.card)),
            key=lambda w: (w in game.unheld, merit(w), chance.random()),
        )
        return [Move(source, target)]

    return player


def _own_window(view: View, played: Played, chance: Random) -> int:
    return view.card


def _decoy(view: View, place: int) -> int:
    """The window `place` on from its own, while that is far from open."""
    window = (view.card + place - 1) % len(WINDOWS) + 1
    return window if view.game.bars(window) > 3 else view.card


def _decoy_for_four_bars(view: View, played: Played, chance: Random) -> int:
    return _decoy(view, 2) if sum(view.own_profile.taken) < 4 else view.card


def _round_of_decoys(view: View, played: Played, chance: Random) -> int:
    """Its own window on every other turn, and two decoys in between."""
    return _decoy(view, (0, 1, 0, 4)[view.game.rolls // view.game.players % 4])


def _weakest(view: View, played: Played, chance: Random) -> Callable[[int], float]:
    return view.game.bars


def _tracked(view: View, played: Played, chance: Random) -> Callable[[int], float]:
    possible = [w for w in WINDOWS if w != view.card and w not in view.game.unheld]
    tracked = {window for rival in view.rivals for window in rival.favourites(possible)}
    return lambda window: view.game.bars(window) - 100 * (window in tracked)


def _suspected(view: View, played: Played, chance: Random) -> Callable[[int], float]:
    suspicion = suspect(view)

    def merit(window: int) -> float:
        # Of two equal threats it takes on the later, and leaves the sooner to whoever comes next.
        held, wait = suspicion[window]
        bars = view.game.bars(window)
        return -(held + wait / 10) * float(7**bars / 10**bars)

    return merit


def _last_boxed(view: View, played: Played, chance: Random) -> Callable[[int], float]:
    last = {before.seat: step.window for before, step in played if isinstance(step, Remove)}
    last.pop(view.game.seat, None)
    return lambda window: view.game.bars(window) - 100 * (window in last.values())


digger = _script(_own_window, _weakest)
tracker = _script(_own_window, _tracked)
sleuth = _script(_own_window, _suspected)

# The strangers: the robot was neither trained nor tuned against these.
shadow = _script(_own_window, _last_boxed)
bluffer = _script(_decoy_for_four_bars, _suspected)
juggler = _script(_round_of_decoys, _weakest)


def dreamer(view: View, played: Played, chance: Random) -> Sequence[Step]:
    """A shadow that plays one step in five at random, even when it could have won."""
    return (random_player if chance.random() < 0.2 else shadow)(view, played, chance)


def peeker(cards: Sequence[int]) -> Player:
    """A digger that knows which windows are held."""
    return _script(_own_window, lambda view, *_: lambda w: view.game.bars(w) - 100 * (w in cards))
