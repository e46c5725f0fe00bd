"""Where the config is looked for."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Final

# The boot partition comes first, because any PC can edit it.
FOLDERS: Final = (Path("/boot/firmware"), Path("/boot"), Path("/etc"))
NAME: Final = "companion.toml"
# Notepad adds .txt, and Windows then hides it.
_NAMES: Final = (NAME, f"{NAME}.txt")
# What editors, "Keep both" and a copy make of the name. Each language has its own words for a copy,
# before the name or after it. A backup, such as .bak or ~, is left in peace.
_STEM: Final = r"compa(?:ni|gn|gni)on(\.toml)?"
_MISNAMED: Final = (
    rf"(?i)({_STEM}( ?\(\d+\)|[-_ ]\d+)?|(?=.*\.toml)(\w[^.]* )?{_STEM}([ (][^.]*|[-_][ck]op\w+)?)"
    r"(\.(toml?|tml|te?xt|rtfd?|docx?|odt|pages|html?|ini|conf|cfg))+"
)


def find_files(folders: Sequence[Path]) -> list[Path]:
    """Every config there is, starting with the one that counts."""
    paths = (folder / name for folder in folders for name in _NAMES)
    return [path for path in paths if os.path.lexists(path)]


def find_misnamed(folders: Sequence[Path], used: Path | None) -> Iterator[Path]:
    """Files that someone may have edited in the belief that they are the config."""
    for folder in folders:
        try:
            names = sorted(os.listdir(folder))  # noqa: PTH208 (no Path for each file of /etc)
        except OSError:
            continue
        # A config in a later folder is rightly named. doctor says that another hides it.
        rightful = (used.name,) if used and used.parent == folder else _NAMES
        for name in filter(re.compile(_MISNAMED).fullmatch, names):
            # FAT finds companion.toml under any capitals.
            spelt = name if name.lower() in names else name.lower()
            if not (spelt in rightful and os.path.lexists(folder / spelt)):
                yield folder / name
