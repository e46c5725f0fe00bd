"""What a check found."""

from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    OK = "ok"
    SKIPPED = "skip"
    WARNING = "warn"  # The box plays all the same.
    FAULT = "FAULT"


class Finding(NamedTuple):
    severity: Severity
    text: str
    advice: tuple[str, ...] = ()


def ok(text: str) -> Finding:
    return Finding(Severity.OK, text)


def skipped(text: str, *advice: str) -> Finding:
    return Finding(Severity.SKIPPED, text, advice)


def warning(text: str, *advice: str) -> Finding:
    return Finding(Severity.WARNING, text, advice)


def fault(text: str, *advice: str) -> Finding:
    return Finding(Severity.FAULT, text, advice)
