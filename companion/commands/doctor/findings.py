"""What a check found."""

from enum import StrEnum
from typing import NamedTuple


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "skip"
    WARNING = "warn"  # The box plays all the same.
    FAULT = "FAULT"


class Finding(NamedTuple):
    verdict: Verdict
    text: str
    advice: tuple[str, ...] = ()


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def skipped(text: str, *advice: str) -> Finding:
    return Finding(Verdict.SKIPPED, text, advice)


def warning(text: str, *advice: str) -> Finding:
    return Finding(Verdict.WARNING, text, advice)


def fault(text: str, *advice: str) -> Finding:
    return Finding(Verdict.FAULT, text, advice)
