import re
import tomllib
from pathlib import Path

import pytest

import companion.web
from companion import languages
from companion.controller.modes.information import RULES
from companion.controller.modes.menu import list_entries
from companion.controller.view import Ask, Say
from companion.languages import LANGUAGES
from companion.web.assets import page_texts

WEB = Path(companion.web.__file__).parent
NAMED = re.compile(r'(?:say\(|note\(|phrase\(|data-say=|data-label=)"(\w+)"')
ENGLISH = set(page_texts("en"))


def blanks(language):
    """From the file itself, where English doesn't stand in for a missing text."""
    file = Path(languages.__file__).with_name(f"{language}.toml")
    page = tomllib.loads(file.read_text("utf-8"))["page"]
    return {name: set(re.findall(r"\{\w+\}", text)) for name, text in page.items()}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_the_same_texts_with_the_same_blanks(language):
    assert blanks(language) == blanks("en")


def test_each_text_that_the_code_names_exists():
    sources = (path for kind in ("py", "js", "html") for path in WEB.rglob(f"*.{kind}"))
    named = {name for path in sources for name in NAMED.findall(path.read_text("utf-8"))}
    assert len(named) > 100
    assert named - ENGLISH == set()


def test_all_that_the_box_can_say_has_a_text_and_no_text_is_left_over(box):
    made_of_others = {Ask.FAIRNESS, Ask.RULES, Ask.FAULT}
    assert {f"ask_{ask}" for ask in {*Ask} - made_of_others} - ENGLISH == set()
    assert {f"say_{say}" for say in Say} == {name for name in ENGLISH if name.startswith("say_")}
    assert {f"item_{entry.name}" for entry in list_entries(box.state)} - ENGLISH == set()
    assert {f"rules_{page}_text" for page in RULES} - ENGLISH == set()
