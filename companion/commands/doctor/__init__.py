"""`companion doctor`: finds what is wrong with a box, says what to do, and changes nothing."""

from pathlib import Path

from companion.commands.doctor.console import Console
from companion.commands.doctor.examination import examine
from companion.commands.doctor.machine import Machine

_INTERRUPTED = 130


def run_doctor(config_path: Path | None, state_dir: Path, interactive: bool) -> int:
    """Return the exit status: 1 if there is a fault."""
    console = Console()
    try:
        return examine(Machine(), console, config_path, state_dir, interactive)
    except (KeyboardInterrupt, EOFError):
        console.say("\nStopped before the end.")
        return _INTERRUPTED
