import os
import subprocess
import sys

import pytest

from benchmarks.games import fill_journal
from companion.cli import main
from companion.game.record import Begin, Record
from companion.game.rules import Recount, Roll


def test_unsure_counts_are_said_to_be(tmp_path, capsys):
    untapped = Recount((10,) * 6, 2, (), sure=False)
    fill_journal(tmp_path, [Record().after(Begin(2), Roll(3), untapped, Roll(1))])
    assert main(["status", "--state-dir", str(tmp_path)]) == 0
    assert capsys.readouterr().out.splitlines()[1:4] == [
        "Window   1   2   3   4   5   6  Discarded",
        "Bars    10  10  10  10  10  10          0",
        "These counts are unsure, since not every step was entered.",
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(b"caf\xe9", "utf-8"), ("café".encode(), "ascii")],
    ids=["latin-1", "utf-8"],
)
def test_a_name_that_the_output_cannot_spell_is_no_fault(tmp_path, name, encoding):
    def printed(command):
        command = [sys.executable, "-m", "companion", command, "--state-dir", state_dir]
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    state_dir = tmp_path / os.fsdecode(name)
    assert printed("status").startswith(b"No game is saved in ")
    fill_journal(state_dir, [Record().after(Begin(2))])
    assert printed("status").startswith(b"Seat 1 of 2 is to roll.")
