"""The words of each language, from its one file in `languages/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def texts(language: str) -> dict[str, Any]:
    """The file's tables by name: `screen` for the box, and `page` for the browser."""
    with Path(__file__).with_name(f"{language}.toml").open("rb") as file:
        return tomllib.load(file)
