"""The terminal: findings go out, and answers come in."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from companion.commands.doctor.findings import Finding, Severity

_WIDTH: Final = 80
_MARGIN: Final = " " * 16
# Commands, settings and pins stay on one line, so that they can be copied.
_UNBREAKABLE: Final = re.compile(r"`[^`]*`|GPIO \d+|pin \d+")
_ANSWERS: Final = {"y": True, "yes": True, "n": False, "no": False}
_print: Final = partial(print, flush=True)  # A check can take a while.


class Console:
    def __init__(
        self, say: Callable[[str], None] = _print, ask: Callable[[str], str] = input
    ) -> None:
        self.say, self._ask = say, ask
        self.counts: Counter[Severity] = Counter()

    def report(self, subject: str, findings: Iterable[Finding]) -> bool:
        """Show each finding as it comes. True if none was a fault."""
        faults = self.counts[Severity.FAULT]
        for severity, text, advice in findings:
            self.counts[severity] += 1
            self.say(_wrap(text, f"{severity:<6}{subject:<10}", _MARGIN))
            for step in advice:
                self.say(_wrap(step, f"{_MARGIN}- ", f"{_MARGIN}  "))
        return self.counts[Severity.FAULT] == faults

    def confirm(self, question: str) -> bool:
        while (answer := self._ask(f"{question} [y/n] ").strip().lower()) not in _ANSWERS:
            self.say("Type y or n, and then Enter.")
        return _ANSWERS[answer]


def _wrap(text: str, first: str, rest: str) -> str:
    return textwrap.fill(
        _UNBREAKABLE.sub(lambda match: match[0].replace(" ", "\0"), text),
        _WIDTH,
        initial_indent=first,
        subsequent_indent=rest,
        break_long_words=False,
        break_on_hyphens=False,
    ).replace("\0", " ")
