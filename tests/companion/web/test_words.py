import re
from pathlib import Path

import pytest

import companion.web
from companion.languages import LANGUAGES, texts

WEB = Path(companion.web.__file__).parent
NAMED = re.compile(r'(?:say\(|count\(|note\(|Advice\(|data-say=|data-label=)"(\w+)"')


def blanks(language):
    page = texts(language)["page"]
    return {name: set(re.findall(r"\{\w+\}", text)) for name, text in page.items()}


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_each_language_has_the_same_texts_with_the_same_blanks(language):
    assert blanks(language) == blanks("en")


def test_each_text_that_the_code_names_exists():
    sources = (path for kind in ("py", "js", "html") for path in WEB.rglob(f"*.{kind}"))
    named = {name for path in sources for name in NAMED.findall(path.read_text())}
    assert len(named) > 50
    assert named <= set(blanks("en"))
