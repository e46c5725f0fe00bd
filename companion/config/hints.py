"""Helps a fault's message to quote what was written, and to name what was plainly meant."""

import re
from collections.abc import Collection
from typing import Final

_LONGEST_QUOTE: Final = 24
_LONGEST_NAME: Final = 60


def nearest(written: str, choices: Collection[str]) -> str | None:
    """The one choice that is a slip away, or that shares most words. A far guess misleads."""
    scores = {choice: _likeness(written[:_LONGEST_NAME], choice) for choice in choices}
    best = [choice for choice, score in scores.items() if score == max(1, *scores.values())]
    return best[0] if len(best) == 1 else None


def _likeness(written: str, choice: str) -> int:
    words, parts = (re.findall(r"[^\W_]+", name) for name in (written, choice))
    if _is_slip("".join(words), "".join(parts)):
        return _LONGEST_NAME
    return sum(len(part) for part in parts if any(_is_slip(word, part) for word in words))


def _is_slip(word: str, right: str) -> bool:
    """Cut short, or with a letter lost, added, changed or moved. An SH1107 is no SH1106, though."""
    if len(word) < 3 or word[0] != right[0] or _digits(word) != _digits(right):
        return False
    if len(word) == len(right) == 3:  # "diy" is no "die".
        return sorted(word) == sorted(right)
    return (len(word) > 3 and right.startswith(word)) or bool(_less_one(word) & _less_one(right))


def _digits(word: str) -> list[str]:
    return sorted(filter(str.isdigit, word))


def _less_one(word: str) -> set[str]:
    return {word[:gap] + word[gap + 1 :] for gap in range(len(word) + 1)}


def excerpt(text: str) -> str:
    """Short, and safe to print on one line of a log or a screen."""
    short = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."
    return "".join(letter if letter.isprintable() else "?" for letter in short)


def as_toml(value: object) -> str:
    if isinstance(value, list) or "=" in str(value):  # A string may have swallowed the password.
        return "that"
    return f'"{excerpt(value)}"' if isinstance(value, str) else excerpt(str(value).lower())
