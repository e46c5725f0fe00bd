"""The words of each language. A language is one file in this folder, named by its code."""

from functools import cache
from pathlib import Path
from typing import Final

_FOLDER: Final = Path(__file__).parent
_ENGLISH: Final = "en"
_FIRST: Final = (_ENGLISH, "fr", "de")

_found = {path.stem for path in _FOLDER.glob("[!.]*.toml")}
LANGUAGES: Final = (*(code for code in _FIRST if code in _found), *sorted(_found - {*_FIRST}))


@cache
def texts(language: str) -> dict[str, dict[str, str]]:
    """The file's tables by name: `screen` for the box, and `page` for the browser."""
    import tomllib

    with (_FOLDER / f"{language}.toml").open("rb") as file:
        return tomllib.load(file)
