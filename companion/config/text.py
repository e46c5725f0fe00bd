"""Gets plain text out of the file, whichever editor saved it."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import Final
from unicodedata import normalize

MAX_BYTES: Final = 64 * 1024

# With a single one-byte candidate, no statistics choose the accents in a network's name.
_ENCODINGS: Final = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# What word processors and web pages put in place of plain characters.
_PLAIN: Final = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a", "")
)


class UnreadableFile(Exception):
    """The text says why, and reads on from the file's name."""


def read_text(path: Path) -> str:
    text = _decode(_read_bytes(path)).rstrip("\0")
    if "\0" in text or text.startswith("{\\rtf"):
        raise UnreadableFile("is not plain text. Save it as plain text (UTF-8)")
    return re.sub("\r\n?|[\u2028\u2029]", "\n", text)


def plain(text: str) -> str:
    """Without typography, no-break spaces or full-width letters."""
    return normalize("NFKC", text).translate(_PLAIN)


def _read_bytes(path: Path) -> bytes:
    try:
        # Opening a pipe would wait for a writer.
        if not stat.S_ISREG(path.stat().st_mode) and path != Path(os.devnull):
            raise UnreadableFile("is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        hint = f", but {path.name}.txt does" if os.path.lexists(f"{path}.txt") else ""
        raise UnreadableFile(f"does not exist{hint}") from None
    except (OSError, ValueError) as error:
        raise UnreadableFile(f"can't be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise UnreadableFile(f"is too large: the limit is {MAX_BYTES // 1024} KiB")
    return data


def _decode(data: bytes) -> str:
    unpadded = data.rstrip(b"\0")
    is_wide = b"\0" in unpadded  # UTF-16 with no mark can be valid UTF-8 too.
    if not is_wide:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    found = chardet.detect(data if is_wide else unpadded, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "cp1252", "replace")
