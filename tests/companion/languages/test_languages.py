"""A language is one file. Each test adds one to a copy of the package, and plays in it."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from companion.languages import LANGUAGES, phrases

ROOT = Path(__file__).parents[3]
PLAY = """
import json, logging
from companion.languages import LANGUAGES, phrases
from companion.testing import Box

with Box("state", faces=[2]) as box:
    box.hold("undo")
    box.press(*[3] * LANGUAGES.index("es"))
    screens = [box.screen.tobytes()]
    box.restart()
    for key in ("roll", "roll", 1, 2):
        box.press(key)
        screens.append(box.screen.tobytes())
    words = {name: forms.get("short") for name, forms in phrases("es").items()}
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
    text = 'language = "Español"\ndiscard = "¡Quita ń 日!"\nplayer = "J{7}"\nroll = 3\n'
    words, log = play(text.encode("utf-8-sig"))
    assert [words[key] for key in ("language", "player", "roll")] == [
        "Español",
        "P{0}",
        "Your turn",
    ]
    assert "es.toml: player" in log


def test_a_file_that_cannot_be_read_is_named_and_the_box_plays_on(play):
    words, log = play('language = "Español'.encode("latin-1"))
    assert (words["roll"], "es.toml" in log) == ("Your turn", True)


def written(language):
    """From the file itself, where English doesn't stand in for a missing text."""
    path = ROOT / "companion" / "languages" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8"))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_every_phrase_with_the_same_forms_and_values(language):
    def shape(language):
        return {
            key: set(re.findall(r"\{\d\}", text)) if "-long" in key else None
            for key, text in written(language).items()
        }

    assert shape(language) == shape("en")
    used = {text for forms in phrases(language).values() for text in forms.values()}
    assert used == set(written(language).values())


SOURCES = {
    path: path.read_text("utf-8")
    for kind in ("py", "js", "html")
    for path in (ROOT / "companion").rglob(f"*.{kind}")
}


def test_each_phrase_that_the_code_names_exists():
    naming = re.compile(r'(?:\b(?:say|note|ask|_ask|tell|refusal)\(|data-say=|data-label=)"(\w+)"')
    named = {name for text in SOURCES.values() for name in naming.findall(text)}
    assert len(named) > 250
    assert named - set(phrases("en")) == set()


def test_no_output_names_a_question():
    outputs = "".join(t for p, t in SOURCES.items() if {"screens", "web"} & {*p.parts})
    assert "title.name" not in outputs
    asked = {name for text in SOURCES.values() for name in re.findall(r'ask\("(\w+_\w+)"', text)}
    assert len(asked) > 15
    assert [name for name in asked if f'"{name}"' in outputs] == []
