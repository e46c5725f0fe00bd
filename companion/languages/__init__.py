"""The words of each language. A language is one file in this folder, named by its code."""

import logging
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Final

_FOLDER: Final = Path(__file__).parent
_ENGLISH: Final = "en"
_FIRST: Final = (_ENGLISH, "fr", "de")
_KEY_NAMES: Final = frozenset({"roll", "undo", "menu"})  # any text of the screen may use these

_found = {path.stem for path in _FOLDER.glob("[!.]*.toml")}
LANGUAGES: Final = (*(code for code in _FIRST if code in _found), *sorted(_found - {*_FIRST}))

_log = logging.getLogger(__name__)


@cache
def texts(language: str) -> dict[str, dict[str, str]]:
    """The file's tables by name: `screen` for the box, and `page` for the browser.

    English stands in for a text that is missing, or that could not be filled in.
    """
    own = _read(language)
    if language == _ENGLISH:
        return own
    merged = {name: dict(table) for name, table in texts(_ENGLISH).items()}
    for name, table in merged.items():
        for key, text in own[name].items() if isinstance(own.get(name), dict) else ():
            if isinstance(text, str) and (name != "screen" or _fits(text, table.get(key, ""))):
                table[key] = text
            else:
                _log.warning(
                    "%s.toml: %s is not a text with the English one's blanks", language, key
                )
    return merged


def _read(language: str) -> dict[str, Any]:
    import tomllib

    path = _FOLDER / f"{language}.toml"
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        _log.warning("%s can't be read, so the box speaks English: %s", path, error)
        return {}


def _fits(text: str, english: str) -> bool:
    """A blank may be left out, but it has no format of its own."""
    try:
        return _blanks(text) <= _blanks(english) | {(name, "", None) for name in _KEY_NAMES}
    except ValueError:
        return False


def _blanks(text: str) -> set[tuple[str | None, str | None, str | None]]:
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
