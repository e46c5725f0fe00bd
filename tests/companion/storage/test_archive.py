import shutil

import pytest

from benchmarks.games import fill_journal, random_games
from companion.game.public import Summary
from companion.game.record import Record, Settings
from companion.storage.archive import Archive, Damage
from companion.storage.journal import Journal

GAMES = list(random_games(8))
SUMMARIES = [Summary.of(game) for game in GAMES]


@pytest.fixture
def garble(tmp_path):
    fill_journal(tmp_path, GAMES)

    def garble(old, new):
        path = tmp_path / "journal.sqlite"
        data = path.read_bytes()
        path.write_bytes(new(data, data.rindex(old)) if callable(new) else data.replace(old, new))

    return garble


@pytest.fixture(params=[False, True], ids=["command", "page"])
def archive(request, tmp_path):
    with Archive(tmp_path, beside_daemon=request.param) as archive:
        yield archive


def records(archive):
    return [archive.record(game.number) for game in GAMES]


def test_a_sound_journal_has_no_damage(garble, archive):
    assert (archive.check(), archive.damaged) == ([], None)


def test_a_garbled_summary_is_worked_out_from_the_events(garble, archive):
    garble(b'["summary",2,', b'["summary",7,')
    assert (list(archive.summaries()), records(archive)) == (SUMMARIES, GAMES)
    assert list(archive.summaries(newest_first=True, before=4)) == SUMMARIES[2::-1]
    assert archive.check() == [Damage("summary", "the summary of game 2 is garbled or missing")]


def test_a_garbled_event_cuts_that_game_alone_and_keeps_its_row(garble, archive):
    garble(b"<2.40 [", b"<2.40 {")
    assert (list(archive.summaries()), archive.latest()) == (SUMMARIES, GAMES[-1])
    assert archive.check() == [Damage("events", "game 2 breaks off after 40 events")]
    assert records(archive) == [GAMES[0], Record(2).after(*GAMES[1].log[:40]), *GAMES[2:]]


def test_a_page_that_sqlite_refuses_touches_only_its_games(garble, archive, request):
    def zero_the_header(data, at):
        return data[: at - at % 4096] + bytes(8) + data[at - at % 4096 + 8 :]

    garble(b"<2.40 [", zero_the_header)
    assert list(archive.summaries()) == SUMMARIES
    assert {damage.part for damage in archive.check()} == {"events"}
    assert 2 in archive.damage.keys() <= {1, 2, 3}
    whole = slice(3 if "page" in request.node.callspec.id else 0, None)
    assert records(archive)[whole] == GAMES[whole]


def test_many_damaged_games_are_told_in_one_line(garble, archive):
    for number in range(1, 6):
        garble(b"<%d.9 [" % number, b"<%d.9 {" % number)
    assert len(archive.check()) == 5
    assert archive.damaged.endswith("game 3 breaks off after 9 events; and 2 more")


def test_a_gap_in_the_numbers_is_no_damage(tmp_path, archive):
    fill_journal(tmp_path, [GAMES[0], GAMES[5]])
    assert ([game.game for game in archive.summaries()], archive.check()) == ([1, 6], [])


@pytest.mark.parametrize("log", [None, 32, 20], ids=["whole", "no frame", "no header"])
def test_reading_what_the_plug_left_changes_no_file(tmp_path, log):
    with Journal(tmp_path / "live") as journal:
        journal.save(record := Record().after(Settings(players=4)))
        cut = shutil.copytree(journal.state_dir, tmp_path / "cut")
    (cut / "journal.sqlite-wal").write_bytes((cut / "journal.sqlite-wal").read_bytes()[:log])
    before = {path: path.read_bytes() for path in cut.iterdir()}
    with Archive(cut) as archive:
        assert (archive.latest(), archive.check()) == (record, [])
    assert {path: path.read_bytes() for path in cut.iterdir()} == before


def test_a_start_reads_as_much_of_300_games_as_of_3_and_copies_no_log(tmp_path, monkeypatch):
    def events_handled(count):
        fill_journal(tmp_path / str(count), (GAMES[0]._replace(number=n + 1) for n in range(count)))
        handled, after = [], Record.after

        def counting(record, *events):
            handled.append(len(record.log) + len(events))
            return after(record, *events)

        with monkeypatch.context() as patch:
            patch.setattr(Record, "after", counting)
            Journal(tmp_path / str(count)).close()
        return sum(handled)

    assert events_handled(3) == events_handled(300) == 2 * len(GAMES[0].log)
