"""What a check found."""

from enum import StrEnum
from functools import partial
from typing import NamedTuple


class Severity(StrEnum):
    OK = "ok"
    SKIPPED = "skip"
    WARNING = "warn"  # The box plays all the same.
    FAULT = "FAULT"


class Finding(NamedTuple):
    severity: Severity
    text: str
    advice: tuple[str, ...]


def _finding(severity: Severity, text: str, *advice: str) -> Finding:
    return Finding(severity, text, advice)


ok = partial(_finding, Severity.OK)
skipped = partial(_finding, Severity.SKIPPED)
warning = partial(_finding, Severity.WARNING)
fault = partial(_finding, Severity.FAULT)
