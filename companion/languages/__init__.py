"""The words of each language. A language is one file in this folder, named by its code."""

import json
import logging
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Final

_FOLDER: Final = Path(__file__).parent
_ENGLISH: Final = "en"
_FIRST: Final = (_ENGLISH, "fr", "de")
# Any text of the screen may use these.
_NAMES: Final = frozenset({"roll", "undo", "menu", "keys", "seat", "next", "face", "chosen"})

_found = {path.stem for path in _FOLDER.glob("[!.]*.toml")}
LANGUAGES: Final = (*(code for code in _FIRST if code in _found), *sorted(_found - {*_FIRST}))

_log = logging.getLogger(__name__)


def texts(language: str) -> dict[str, dict[str, str]]:
    """The file's tables by name: `screen` for the box, and `page` for the browser."""
    return {name: table(language, name) for name in ("screen", "page")}


@cache
def table(language: str, name: str) -> dict[str, str]:
    """English stands in for a text that is missing, or that could not be filled in."""
    own = _read(language, name)
    if language == _ENGLISH:
        return own
    merged = dict(table(_ENGLISH, name))
    for key, text in own.items():
        if isinstance(text, str) and (name != "screen" or _fits(text, merged.get(key, ""))):
            merged[key] = text
        else:
            _log.warning("%s.toml: %s is not a text with the English one's blanks", language, key)
    return merged


def _read(language: str, name: str) -> dict[str, Any]:
    path = _FOLDER / f"{language}.toml"
    try:
        text = path.read_text("utf-8-sig")
        own = _parse(text, name)
    except (OSError, ValueError) as error:
        _log.warning("%s can't be read, so the box speaks English: %s", path, error)
        return {}
    return own if isinstance(own, dict) else {}


def _parse(text: str, name: str) -> object:
    """Lines of `key = "text"` are all but JSON, which spares a start tomllib and its slow loop."""
    table = text.partition(f"\n[{name}]\n")[2].partition("\n[")[0].split("\n")
    pairs = ['"' + line.replace(" = ", '":', 1) for line in table if line[:1] not in ("", "#")]
    with suppress(ValueError):
        if pairs:
            return json.loads(f"{{{','.join(pairs)}}}")
    import tomllib

    return tomllib.loads(text).get(name)


def _fits(text: str, english: str) -> bool:
    """A blank may be left out, but it has no format of its own."""
    if "{" not in text and "}" not in text:
        return True
    try:
        return _blanks(text) <= _blanks(english) | {(name, "", None) for name in _NAMES}
    except ValueError:
        return False


def _blanks(text: str) -> set[tuple[str | None, str | None, str | None]]:
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
