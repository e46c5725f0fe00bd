"""Gets plain text out of the file, whichever editor saved it."""

import json
import os
import re
import stat
from pathlib import Path
from typing import Final, NamedTuple
from unicodedata import normalize

MAX_BYTES: Final = 64 * 1024

# What word processors and web pages put in place of plain characters.
_PLAIN: Final = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u201f\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019\u201a\u201b", "'")
    | dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a", "")
)


class UnreadableFile(Exception):
    """The text says why, and reads on from the file's name."""


class Text(NamedTuple):
    text: str
    is_sure: bool  # the file is sound Unicode

    def may_be_misread(self, value: str) -> bool:
        """Windows-1252 has signs where Mac Roman has its accents and UTF-8 its later bytes."""
        signs = bytes(range(0x80, 0xC0)).decode("cp1252", "replace")
        return not self.is_sure and any(letter in signs for letter in value)


def read_text(path: Path) -> Text:
    text, is_sure = _decode(_read_bytes(path))
    text = text.rstrip("\0")
    if "\0" in text or text.startswith("{\\rtf"):
        raise UnreadableFile("is not plain text. Save it as plain text (UTF-8)")
    return Text(re.sub("\r\n?|[\u2028\u2029]", "\n", text), is_sure)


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


def _decode(data: bytes) -> Text:
    """By rule. A statistical detector takes some short files in UTF-8 for Windows-1252."""
    encoding = json.detect_encoding(data)  # by the mark, or by where the zeros are
    try:
        return Text(data.decode(encoding), is_sure=True)
    except UnicodeDecodeError:
        return Text(data.decode("cp1252" if encoding == "utf-8" else encoding, "replace"), False)
