import pytest

from companion.game.rules import WINDOWS, Game, Move, Recount, Remove, Roll, play
from companion.robot.profiles import Aims, first_impressions, observe
from companion.robot.suspicion import suspect
from companion.robot.view import View

GUARD = [Roll("guard")]


def turn(face, source, target):
    return [Roll(face), Remove(source), *[Move(source, target)] * (face - 1)]


def view_after(players, *turns):
    """As seen with card 1 by the seat whose turn comes next."""
    game, profiles = Game(players), first_impressions(players)
    for step in (step for steps in turns for step in steps):
        profiles, game = observe(profiles, game, step), play(game, step)
    return View(game, 1, profiles)


def held_after(players, *turns):
    return {w: suspicion.held for w, suspicion in suspect(view_after(players, *turns)).items()}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_at_first_every_other_window_is_as_likely(players):
    assert held_after(players) == pytest.approx({w: (w != 1) * (players - 1) / 5 for w in WINDOWS})


def test_a_window_that_is_dug_is_suspected_and_one_that_is_loaded_is_not():
    held = held_after(2, turn(3, 4, 5))
    assert held[4] > 0.6
    assert held[5] < held[6] / 10


def test_a_win_that_is_passed_up_clears_the_window():
    dug = turn(5, 4, 1), GUARD
    assert held_after(2, *dug, turn(4, 4, 1))[4] > 0.6
    assert held_after(2, *dug, turn(5, 4, 1)[:-1], [Move(2, 1)])[4] < 0.1


def test_suspicion_follows_a_bluffer_who_changes_windows():
    held = held_after(2, turn(3, 4, 1), GUARD, turn(3, 2, 1), GUARD, turn(3, 2, 1))
    assert held[2] > 0.8


def test_two_rivals_who_dig_one_window_do_not_both_hold_it():
    held = held_after(3, turn(3, 4, 1), turn(3, 4, 1))
    assert 0.8 < held[4] <= 1
    assert sum(held.values()) == pytest.approx(2)


def test_a_recount_that_calls_the_suspect_unheld_moves_suspicion_to_the_rest():
    held = held_after(2, turn(5, 4, 1), [Recount((9,) * 6, 2, (4,))])
    assert held == pytest.approx({1: 0, 2: 0.25, 3: 0.25, 4: 0, 5: 0.25, 6: 0.25})


@pytest.mark.parametrize(("target", "loads_the_weakest"), [(6, True), (1, False)])
def test_it_learns_where_a_rival_aims(target, loads_the_weakest):
    weak_six = [Recount((10, 10, 10, 10, 10, 2), 1, ())]
    view = view_after(2, weak_six, turn(1, 1, None), turn(4, 3, target), GUARD, GUARD)
    assert (Aims(*view.rivals[0].aims).weakest > 0.9) == loads_the_weakest


def test_it_tells_a_rival_who_weighs_threats_from_one_who_follows_the_digging():
    # Seat 1 has taken most from window 4, but has turned to window 2, which is far weaker.
    dug = turn(3, 4, 1), GUARD, turn(2, 2, 1), [Recount((10, 3, 10, 12, 10, 10), 2, ())]
    at_two, at_four = (
        Aims(*view_after(2, *dug, turn(4, 3, target)).rivals[0].aims) for target in (2, 4)
    )
    assert at_two.threat > 10 * at_two.favourite
    assert at_four.favourite > 10 * at_four.threat
