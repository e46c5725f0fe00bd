import pytest

from companion.game.rules import WINDOWS, Game, Move, Recount, Remove, Roll, play
from companion.robot.knowledge import Knowledge
from companion.robot.profiles import first_impressions, observe
from companion.robot.suspicion import suspect

GUARD = [Roll("guard")]


def turn(face, source, target):
    return [Roll(face), Remove(source), *[Move(source, target)] * (face - 1)]


def known_after(players, *turns):
    """As seen with card 1 by the seat whose turn comes next."""
    game, profiles = Game(players), first_impressions(players)
    for step in (step for steps in turns for step in steps):
        profiles, game = observe(profiles, game, step), play(game, step)
    return Knowledge(game, 1, profiles)


def held_after(players, *turns):
    return {w: suspicion.held for w, suspicion in suspect(known_after(players, *turns)).items()}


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


def test_a_win_that_only_unsure_counts_offered_does_not_clear_the_window():
    def held(sure):
        counts = Recount((10, 10, 10, 2, 10, 10), 1, (), sure)
        return held_after(2, turn(4, 4, 1), [counts, Roll(2), Remove(4), Move(2, 1)])[4]

    assert held(sure=False) > 0.8
    assert held(sure=True) < held(sure=False) / 2


def test_a_window_is_singled_out_only_if_another_was_weaker():
    weak_six = [Recount((10, 10, 10, 10, 10, 2), 1, ())]
    (rival,) = known_after(2, weak_six, turn(3, 3, 6), GUARD, turn(2, 3, 1)).rivals
    assert rival.loaded == (1, 0, 0, 0, 0, 2)
    assert rival.singled_out == (1, 0, 0, 0, 0, 0)
