"""A language is one file. Each test adds one to a copy of the package, and plays in it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PLAY = """
import json, logging
from companion.languages import LANGUAGES, texts
from companion.testing import Box

with Box("state", faces=[2]) as box:
    box.hold("undo")
    box.press(*[3] * LANGUAGES.index("es"))
    screens = [box.screen.tobytes()]
    box.restart()
    for key in ("roll", "roll", 1, 2):
        box.press(key)
        screens.append(box.screen.tobytes())
    words = texts(box._daemon.view.language)["screen"]
    print(json.dumps([box._daemon.view.language, len(set(screens)), words]))
"""


@pytest.fixture
def play(tmp_path):
    for package in ("companion", "firmware"):
        shutil.copytree(ROOT / package, tmp_path / package)

    def play(text):
        (tmp_path / "companion" / "languages" / "es.toml").write_bytes(text)
        run = subprocess.run(
            [sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True, check=True
        )
        language, screens, words = json.loads(run.stdout)
        assert (language, screens, "Traceback" in run.stderr) == ("es", 5, False)
        return words, run.stderr

    return play


def test_a_new_file_is_found_and_english_fills_its_gaps(play):
    text = (
        '[screen]\nitem_language = "Español"\ndiscard = "¡Quita ń 日!"\nseat = "J{7}"\nmove = 3\n'
    )
    words, log = play(text.encode("utf-8-sig"))
    assert [words[key] for key in ("item_language", "seat", "move")] == ["Español", "P{0}", "Move"]
    assert "es.toml: seat" in log


def test_a_file_that_cannot_be_read_is_named_and_the_box_plays_on(play):
    words, log = play('[screen]\nitem_language = "Español'.encode("latin-1"))
    assert (words["roll"], "es.toml" in log) == ("Your roll", True)
