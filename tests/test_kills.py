import subprocess
import sys
from pathlib import Path


def kills(*arguments):
    command = [sys.executable, "-m", "tests.kills", *arguments]
    return subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, text=True)


def test_kills_at_random_moments_lose_no_step_that_was_shown():
    run = kills("40")
    assert (run.returncode, run.stderr) == (0, "")
    assert ": 0 lost" in run.stdout
    assert "over 1 games" not in run.stdout


def test_a_daemon_that_showed_before_it_saved_would_be_caught():
    run = kills("8", "--show-first")
    assert (run.returncode, run.stderr) == (1, "")
