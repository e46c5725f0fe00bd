from random import Random

import pytest

from benchmarks.arena import __main__ as arena
from benchmarks.arena import scripts, table
from benchmarks.arena.robots import robot
from benchmarks.arena.table import play_game
from benchmarks.arena.tournament import Score, rotation, tournament
from benchmarks.arena.tree_search import tree_search
from companion.game.notation import write_step
from companion.game.rules import Game, Move, Recount, Remove, Roll, play
from companion.inmate import next_step
from companion.robot.profiles import first_impressions, observe
from companion.robot.view import View


def ask(player, card, *steps):
    game, profiles, played = Game(2), first_impressions(2), []
    for step in steps:
        played.append((game, step))
        profiles, game = observe(profiles, game, step), play(game, step)
    return player(View(game, card, profiles), played, Random(0))


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_the_arena_plays_the_steps_that_next_step_gives(level, players):
    others = [scripts.dreamer] * (players - 1)
    outcome = play_game([robot(level, seed=3), *others], "same")
    steps = [write_step(before, step) for before, step in outcome.played]
    own = [i for i, s in enumerate(steps) if s["seat"] == 1 and s["step"] in ("remove", "move")]
    assert own
    for index in own:
        answer = next_step(players, outcome.cards[0], steps[:index], 3, level=level)
        assert {**answer, "seat": 1} == steps[index]


def test_a_rotation_keeps_the_cards_and_the_die():
    outcomes = list(rotation(scripts.random_player, [scripts.digger], 3, "rotate"))
    faces = [[step for _, step in o.played if isinstance(step, Roll)] for o in outcomes]
    shortest = min(map(len, faces))
    assert faces[0][:shortest] == faces[1][:shortest] == faces[2][:shortest]
    assert outcomes[0].cards == outcomes[1].cards == outcomes[2].cards


def test_a_player_gets_exactly_a_fair_share_against_itself():
    assert tournament(scripts.tracker, [scripts.tracker], 4, 10, "fair").rate == 0.25


def test_the_seed_decides_a_tournament():
    first, again, other = (tournament(scripts.sleuth, [scripts.dreamer], 3, 5, s) for s in "aab")
    assert first == again != other


def test_the_interval_covers_the_true_rate_about_19_times_in_20():
    chance, covered = Random(1), 0
    for _ in range(400):
        shares = [chance.choice([0, 0.5, 0.5, 0.5, 1, 1]) for _ in range(100)]
        low, high = Score(2, shares, [], 0).interval
        covered += low <= 3.5 / 6 <= high
    assert 370 <= covered <= 392


def test_a_clean_sweep_is_not_called_certain():
    assert Score(2, [1.0] * 50, [], 0).interval[0] < 0.97


def test_a_game_that_does_not_end_is_counted_as_a_stalemate(monkeypatch):
    monkeypatch.setattr(table, "STALEMATE_ROLLS", 2)
    score = tournament(scripts.digger, [scripts.digger], 2, 3, "stale")
    assert (score.stalemates, score.rate) == (6, 0)


@pytest.mark.parametrize(
    ("player", "target"),
    [(scripts.digger, 2), (scripts.tracker, 6), (scripts.sleuth, 6), (tree_search(500), 6)],
)
def test_only_the_digger_loads_a_weak_window_that_nobody_digs(player, target):
    rival = Recount((10, 4, 10, 10, 10, 8), 1, ()), Roll(3), Remove(6), Move(6, 3), Move(6, 3)
    assert ask(player, 1, *rival, Roll(2), Remove(1)) == [Move(1, target)]


def test_the_tree_search_beats_the_easy_robot():
    assert tournament(tree_search(50), [robot("easy")], 2, 15, "search").rate > 0.65


def test_the_easy_robot_beats_chance_and_loses_to_a_digger():
    assert tournament(robot("easy"), [scripts.random_player], 2, 25, "easy").rate > 0.9
    assert tournament(robot("easy"), [scripts.digger], 2, 50, "easy").rate < 0.3


def test_the_strong_robot_beats_a_bluffer():
    assert tournament(robot("strong"), [scripts.bluffer], 2, 50, "strong").interval[0] > 0.5


def test_the_report_has_a_row_for_each_target(capsys, monkeypatch):
    monkeypatch.setitem(arena.ROSTER, "tree search", tree_search(5))
    arena.main(["--scale", "0.0001"])
    report = capsys.readouterr().out
    for against in ("random", "digger", "tracker", "sleuth", "tree search"):
        assert f"| strong | 2 | {against} | 2 |" in report
    for players in (3, 4, 5):
        assert f"| strong | {players} | a mix of scripts | {players} |" in report
    assert "| strong, in the marathon |" in report


@pytest.mark.parametrize("scale", ["0", "-1", "nan", "inf", "many"])
def test_a_scale_that_is_no_positive_number_is_refused(scale, capsys):
    with pytest.raises(SystemExit):
        arena.main(["--scale", scale])
    assert "--scale" in capsys.readouterr().err.splitlines()[-1]
