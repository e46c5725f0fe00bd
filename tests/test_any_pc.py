"""The commands, as Linux, Windows and macOS must all run them."""

import errno
import io
import json
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from companion.cli import main
from companion.screens import sprites
from companion.testing import Box
from tests.companion.web import rig
from tests.waiting import eventually

ROOT = Path(__file__).parent.parent
# Windows gives Ctrl-C to a new thread, and leaves the main one asleep. This does so on any system.
CTRL_C_AT_END_OF_INPUT = """
import signal, sys, threading
import companion.web.simulator.app
from companion.cli import main
threading.Thread(target=lambda: (sys.stdin.read(), signal.raise_signal(signal.SIGINT))).start()
sys.exit(main())
"""
# The tests may be running on a Pi.
WITH_NO_PINS = """
import os, sys
from companion.cli import main
from firmware.pins import factory
os.environ.pop("GPIOZERO_PIN_FACTORY", None)
factory._DEVICES /= "none"
sys.exit(main())
"""


@contextmanager
def python(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def outcome(process):
    printed, errors = process.communicate(timeout=rig.PATIENCE_S)
    return process.returncode, printed, errors


def companion(*arguments):
    with python("-m", "companion", *arguments) as process:
        code, printed, errors = outcome(process)
    assert (code, errors) == (0, "")
    return printed


@pytest.mark.parametrize("has_tab", [False, True], ids=["idle", "with a tab"])
def test_the_simulator_plays_and_ctrl_c_stops_it_quietly(tmp_path, has_tab):
    arguments = "simulate", "--no-browser", "--port", 0, "--state-dir", tmp_path
    with python("-c", CTRL_C_AT_END_OF_INPUT, *arguments) as process, ExitStack() as tabs:
        url = re.search(r"http://\S+", process.stdout.readline())[0]
        assert b"<html" in rig.fetch(url, "/").body
        if has_tab:
            tabs.enter_context(rig.Viewer(url)).next_event()
        rig.fetch(url, "/api/players/4", "POST")
        eventually(lambda: rig.fetch_json(url, "/api/status")["players"] == 4)
        assert outcome(process) == (0, "", "")
    assert json.loads(companion("status", "--json", "--state-dir", tmp_path))["players"] == 4


@pytest.mark.parametrize("command", ["run", "doctor"])
def test_a_command_that_needs_a_pi_says_so(tmp_path, command):
    with python("-c", WITH_NO_PINS, command, "--state-dir", tmp_path) as process:
        code, printed, errors = outcome(process)
    assert code == 1
    assert "Raspberry Pi" in printed + errors
    assert "Traceback" not in errors


def test_a_busy_port_is_said_to_be(tmp_path, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["simulate", "--state-dir", str(tmp_path), "--port", str(port)]) == 1
    assert capsys.readouterr().err == (
        f"Can't use port {port}: Address already in use. Choose another with --port.\n"
    )


def test_art_with_windows_line_ends_is_the_same_art(tmp_path, monkeypatch):
    def read():
        return {name: rows.split() for name, rows in sprites._art_file.__wrapped__().items()}

    usual, text = read(), (sprites._HERE / "art.txt").read_text("utf-8")
    (tmp_path / "art.txt").write_text(text, "utf-8", newline="\r\n")
    monkeypatch.setattr(sprites, "_HERE", tmp_path)
    assert read() == usual != {}


def test_a_game_is_saved_and_read_on_a_share(tmp_path):
    """With no share to use, a POSIX path with two slashes also reads as a URI with a host."""
    local = tmp_path if os.name == "nt" else f"/{tmp_path}"
    with TemporaryDirectory(dir=os.environ.get("COMPANION_TEST_SHARE", local)) as share:
        state_dir = Path(share, "jeux d'été #1 100%")
        with Box(state_dir, faces=[2]) as box:
            box.press(3, "roll", "roll", 1)
            box.restart()
            box.press(2, 5)
        status = json.loads(companion("status", "--json", "--state-dir", state_dir))
    assert status["windows"] == [9, 9, 10, 10, 11, 10]


def test_history_and_import_move_the_games(tmp_path):
    old, new, file = tmp_path / "old", tmp_path / "new", tmp_path / "games.json"
    rig.store(old, map(rig.played_game, (1, 2)))
    file.write_text(companion("history", "--json", "--state-dir", old), "utf-8")
    assert "Games imported: 2." in companion("import", file, "--state-dir", new)
    assert companion("history", "--state-dir", new) == companion("history", "--state-dir", old)


def test_history_is_quiet_when_its_reader_quits(tmp_path):
    rig.store(tmp_path, [rig.played_game(1)])
    after_input = "import sys; from companion.cli import main; sys.stdin.read(); sys.exit(main())"
    with python("-c", after_input, "history", "--json", "--state-dir", tmp_path) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.mark.parametrize(("number", "code"), [(errno.EINVAL, 0), (errno.ENOSPC, 1)])
def test_einval_from_a_report_is_a_broken_pipe(tmp_path, monkeypatch, capsys, number, code):
    class Output(io.StringIO):
        def flush(self):
            raise OSError(number, os.strerror(number))

    monkeypatch.setattr("companion.cli._drop_output", lambda: None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Output())
        assert main(["history", "--state-dir", str(tmp_path)]) == code
    assert len(capsys.readouterr().err.splitlines()) == code


def test_the_fake_rpi_recipe_passes(tmp_path):
    recipe = ROOT / "docs" / "recipes" / "test_on_fake_rpi.py"
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    arguments = recipe, "-p", "no:cacheprovider", "--basetemp", tmp_path / "recipe"
    with python("-m", "pytest", *arguments, env=environment) as process:
        assert "1 passed" in process.communicate()[0]


@pytest.mark.parametrize("factory", ["", "rpigpio"])
def test_fake_rpis_own_recipe_is_pointed_to_ours(tmp_path, factory):
    program = """if True:
        import errno, sys, fake_rpi
        vars(errno).pop("EREMOTEIO", None)  # which only Linux has
        sys.modules.update({"RPi": fake_rpi.RPi, "RPi.GPIO": fake_rpi.RPi.GPIO})
        from companion.cli import main
        sys.exit(main())
    """
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": factory}
    with python("-c", program, "run", "--state-dir", tmp_path, env=environment) as process:
        code, _, errors = outcome(process)
    (line,) = errors.splitlines()
    assert (code, "docs/testing.md" in line) == (1, True)
