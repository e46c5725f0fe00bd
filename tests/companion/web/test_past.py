import pytest

from companion.game.public import Summary, steps
from companion.game.record import Begin, Toss
from companion.game.totals import Totals
from companion.storage.database import FILE_NAME
from companion.web.table_page.past import Past
from tests.companion.web import rig
from tests.companion.web.rig import fetch, fetch_json, played_game


@pytest.fixture(scope="module")
def games():
    return [played_game(number, players=2 + number % 4) for number in range(1, 42)]


def test_the_list_is_paged_newest_first_and_leaves_out_a_game_not_begun(tmp_path, games):
    rig.store(tmp_path, [*games, games[-1].following()])
    pages = [Past(tmp_path).games(before) for before in (0, 22, 2)]
    assert [page["more"] for page in pages] == [True, True, False]
    assert [game["game"] for page in pages for game in page["games"]] == list(range(41, 0, -1))


def test_a_replay_has_the_board_after_each_step(tmp_path, games):
    rig.store(tmp_path, games[:2])
    replay = Past(tmp_path).replay(1)
    assert replay["steps"] == steps(games[0])
    assert [tuple(frame["windows"]) for frame in replay["frames"]] == [
        game.windows for game in games[0].games
    ]


def test_the_totals_keep_up_as_games_are_added(tmp_path, games):
    past = Past(tmp_path)
    for count in (1, 2, 9, 9, 41):
        rig.store(tmp_path, games[:count])
        totals, expected = past.totals(), Totals.of(map(Summary.of, games[:count]))
        assert totals["wins"] == expected.wins
        assert tuple(times for _, times in totals["faces"]) == expected.faces
    assert totals["verdict"] == "fair"


def test_a_loaded_die_is_caught(tmp_path):
    rig.store(
        tmp_path, [rig.record_of(*map(Toss, ["guard", "guard", "guard", 1, 2, 3, 4, 5] * 20))]
    )
    assert Past(tmp_path).totals()["verdict"] == "loaded"


def test_an_empty_history_and_an_unknown_game_get_clean_answers(table):
    assert fetch_json(table.url, "/api/games") == {"games": [], "more": False}
    assert fetch_json(table.url, "/api/totals")["verdict"] == "too_few"
    table.resume(Begin(2))
    for number in ("0", "2", "-1", "x", "9" * 5000, "%C2%B2"):
        assert fetch(table.url, f"/api/games/{number}").status == 404
    assert fetch(table.url, "/api/games?before=x").status == 400


def test_an_unreadable_journal_gets_a_clean_answer_and_the_live_page_goes_on(table):
    table.unplug()
    (table.state_dir / FILE_NAME).write_bytes(b"garbled" * 1000)
    for path in ("/api/games", "/api/games/1", "/api/totals"):
        response = fetch(table.url, path)
        assert (response.status, response.body) == (
            503,
            b'{"error":"The saved games can\'t be read."}',
        )
    assert fetch_json(table.url, "/api/status")["phase"] == "setup"
    table.plug_in()
