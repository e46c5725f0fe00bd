import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from companion.game.record import Settings
from companion.storage.archive import Archive
from companion.storage.database import JournalError
from companion.storage.journal import Journal
from companion.storage.lock import is_in_use
from tests.box import ROLL, Box
from tests.scenes import full_disk


@pytest.fixture
def open_dir():
    """A folder that any user can reach, unlike pytest's."""
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def rights(folder, folder_mode, file_mode):
    """Root ignores permissions, so root becomes somebody else for a while."""
    user = os.geteuid()
    for path in folder.iterdir():
        path.chmod(file_mode)
    folder.chmod(folder_mode)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)
        for path in folder.iterdir():
            path.chmod(0o644)


def test_commits_are_fully_synced_and_the_format_has_a_version(box):
    ask = box.journal._writer._db.execute
    assert [ask(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "user_version")] == [
        2,
        2,
    ]


def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room(box):
    box.start(players=3, die=[2, 3])
    with full_disk():
        box.press(ROLL, 1, 2, 3)
        assert (box.counts, box.table.saving) == ([9, 9, 11, 10, 10, 10], False)
        box.menu(2, ROLL, ROLL, ROLL)
    box.press(4)
    assert box.table.saving
    with Archive(box.state_dir, beside_daemon=True) as archive:
        assert archive.record(1).game.windows == (9, 9, 11, 10, 10, 10)
        assert archive.latest() == box.table.record


def test_a_first_start_on_a_full_disk_plays_from_memory(build):
    with full_disk():
        box = build()
        box.press(4)
    assert not box.table.saving
    box.press(ROLL)
    assert (box.status["players"], box.journal.repairs) == (4, 0)


def test_a_read_only_disk_resumes_the_game_and_says_at_once_that_it_is_not_saved(open_dir):
    with Box(open_dir) as box:
        box.start(windows=[1, 2, 3, 4, 5, 6], die=[1])
        box.unplug()
        with rights(open_dir, 0o555, 0o444):
            box.journal = Journal(open_dir)
            assert (box.journal.saving, box.journal.resumed) == (False, box.table.record)
            box.journal.close()
        box.plug_in()
        assert box.table.saving


def test_a_state_directory_that_cannot_be_made_still_plays(tmp_path, caplog):
    (tmp_path / "file").touch()
    with Box(tmp_path / "file" / "state") as box:
        box.press(3, ROLL)
        assert (box.counts, box.table.saving) == ([10] * 6, False)
    assert caplog.text.count("not being saved") == 1


def test_games_in_a_file_that_could_not_be_read_at_the_start_are_not_overwritten(open_dir):
    with Journal(open_dir) as journal:
        journal.save(old := journal.resumed.after(Settings(players=5)))
    with rights(open_dir, 0o555, 0o000):
        journal = Journal(open_dir)
    with journal:
        journal.save(journal.resumed.after(Settings(players=3)))
    with Archive(open_dir) as archive:
        assert (archive.record(1), archive.latest().settings.players) == (old, 3)


@pytest.mark.parametrize("daemon", ["running", "stopped"])
def test_a_user_who_may_not_write_can_read_the_game(open_dir, daemon):
    with Journal(open_dir) as journal:
        journal.save(record := journal.resumed.after(Settings(players=5)))
        if daemon == "stopped":
            journal.close()
        with rights(open_dir, 0o555, 0o444), Archive(open_dir) as archive:
            assert (archive.latest(), archive.damaged) == (record, None)


def test_a_second_daemon_is_refused(box):
    assert is_in_use(box.state_dir)
    with pytest.raises(JournalError, match="already running"):
        Journal(box.state_dir)
    box.unplug()
    assert not is_in_use(box.state_dir)


def test_a_file_from_a_newer_version_is_refused_and_left_untouched(tmp_path):
    Journal(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as newer:
        newer.execute("PRAGMA user_version = 3")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(JournalError, match="newer version"):
        Journal(tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert not is_in_use(tmp_path)


def test_a_state_directory_that_is_deleted_in_play_is_written_again(box):
    box.start(die=[2])
    box.press(ROLL)
    shutil.rmtree(box.state_dir)
    box.press(4)
    box.restart()
    assert box.counts == [10, 10, 10, 9, 10, 10]
