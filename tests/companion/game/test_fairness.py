import random
from collections import Counter

import pytest

from companion.game.fairness import Verdict, p_value, verdict


def counts(chance, rolls, weights=(1,) * 6):
    rolled = Counter(chance.choices(range(6), weights, k=rolls))
    return [rolled[face] for face in range(6)]


@pytest.mark.parametrize(("chi_square", "tail"), [(4.351, 0.5), (11.070, 0.05), (20.515, 0.001)])
def test_the_p_value_matches_the_table_for_five_degrees_of_freedom(chi_square, tail):
    expected = 10**8
    off = round((chi_square * expected / 2) ** 0.5)
    assert p_value([expected + off, expected - off, *[expected] * 4]) == pytest.approx(tail, 0.001)


def test_three_guards_in_a_row_are_too_few_to_say():
    assert verdict([3, 0, 0, 0, 0, 0]) is verdict([0] * 6) is Verdict.TOO_FEW


def test_a_die_that_favours_the_guard_is_caught():
    chance = random.Random(1)
    assert {verdict(counts(chance, 600, (2, 1, 1, 1, 1, 1))) for _ in range(50)} == {Verdict.LOADED}


def test_a_fair_die_is_seldom_doubted():
    chance = random.Random(1)
    verdicts = Counter(verdict(counts(chance, 120)) for _ in range(2000))
    assert verdicts[Verdict.FAIR] > 1960
    assert verdicts[Verdict.LOADED] < 8
