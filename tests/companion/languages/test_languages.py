"""A language is one file. Each test adds one to a copy of the package, and plays in it."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from companion import languages
from companion.languages import LANGUAGES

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
        '[screen]\nitem_language = "Español"\ndiscard = "¡Quita ń 日!"\nseat = "J{7}"\nroll = 3\n'
    )
    words, log = play(text.encode("utf-8-sig"))
    assert [words[key] for key in ("item_language", "seat", "roll")] == [
        "Español",
        "P{0}",
        "Your turn",
    ]
    assert "es.toml: seat" in log


def test_a_file_that_cannot_be_read_is_named_and_the_box_plays_on(play):
    words, log = play('[screen]\nitem_language = "Español'.encode("latin-1"))
    assert (words["roll"], "es.toml" in log) == ("Your turn", True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_quick_reading_of_the_screens_texts_agrees_with_tomllib(language, monkeypatch):
    text = (ROOT / "companion" / "languages" / f"{language}.toml").read_text(encoding="utf-8")
    expected = tomllib.loads(text)["screen"]
    monkeypatch.setattr(tomllib, "loads", pytest.fail)
    assert languages._parse(text, "screen") == expected


@pytest.mark.parametrize(
    "lines", ["a = 'b'", 'a = "b"  # c', 'a="b"', 'a = """\nb"""', 'a = "\\U00000062"', '"a" = "b"']
)
def test_any_other_toml_is_read_too(lines):
    assert languages._parse(f"# Mine\n[screen]\n{lines}\n[page]\n", "screen") == {"a": "b"}
