"""Prints the benchmarks' figures as Markdown tables."""


def heading(*columns: str) -> None:
    print()
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
