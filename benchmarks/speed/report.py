"""Prints Markdown tables, and keeps count of the targets that were missed."""

from collections.abc import Sequence
from statistics import median, quantiles

from benchmarks import tables


def spread(values: Sequence[float], scale: float = 1000, unit: str = "ms", digits: int = 1) -> str:
    """The median, with the 99th percentile in brackets."""
    high = quantiles(values, n=100, method="inclusive")[98]
    return f"{median(values) * scale:,.{digits}f} {unit} ({high * scale:,.{digits}f})"


class Report:
    def __init__(self) -> None:
        self.missed = 0

    def table(self, *columns: str) -> None:
        tables.heading(*columns, "Result", "Target", "Met")

    def row(self, *cells: str, result: str = "", target: str = "", met: bool | None = None) -> None:
        self.missed += met is False
        tables.row(*cells, result, target, {None: "", True: "yes", False: "**no**"}[met])

    def at_least(self, *cells: str, ratio: float, target: float) -> None:
        self.row(*cells, result=f"{ratio:.2f}× better", target=f"{target}×", met=ratio >= target)

    def at_most(self, *cells: str, ratio: float, target: float) -> None:
        self.row(*cells, result=f"{ratio:.2f}×", target=f"at most {target}×", met=ratio <= target)
