"""The command line. Each command imports only what it needs, which keeps `run` quick to start."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from errno import EINVAL
from pathlib import Path

from companion import __version__
from companion.daemon.systemd import SERVICE_STATE_DIR
from companion.storage.database import FILE_NAME, JournalError
from firmware.panels import PANELS
from firmware.pins.errors import PinError


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a file's name may be in any encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        status = _dispatch(arguments.command, arguments)
        if sys.stdout:
            sys.stdout.flush()
    except (JournalError, PinError) as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        # Windows gives EINVAL for a broken pipe, and a report writes to nothing but its reader.
        in_report = arguments.command in ("status", "history") and not error.filename
        if isinstance(error, BrokenPipeError) or (in_report and error.errno == EINVAL):
            _drop_output()  # The reader has what it wanted.
            return 0
        print(f"{error.filename or 'Stopped'}: {error.strerror or error}", file=sys.stderr)
        if not error.filename:
            _drop_output()
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _drop_output() -> None:
    """Or Python would try to write it again as it exits, and print a traceback."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _dispatch(command: str, arguments: argparse.Namespace) -> int:
    state_dir = arguments.state_dir or _usual_state_dir(to_play=command in ("run", "simulate"))
    if command == "run":
        from companion.commands.run import run

        return run(arguments.config, state_dir)
    if command == "simulate":
        from companion.web.simulator.app import simulate

        panel = PANELS[arguments.panel]
        return simulate(state_dir, panel, arguments.port, open_browser=not arguments.no_browser)
    if command == "history":
        from companion.commands.history import print_history

        return print_history(state_dir, arguments.form, arguments.game)
    if command == "import":
        from companion.commands.import_games import import_games

        return import_games(arguments.file, state_dir)
    if command == "doctor":
        if os.name != "posix":
            raise PinError("doctor checks a Raspberry Pi and its wiring. Run it on the Pi.")
        from companion.commands.doctor import run_doctor

        return run_doctor(arguments.config, state_dir, arguments.interactive)
    from companion.commands.follow import follow
    from companion.commands.status import print_status

    return follow(state_dir) if arguments.follow else print_status(state_dir, arguments.json)


def _usual_state_dir(to_play: bool) -> Path:
    """On a box with the service installed, its games are the ones that people mean to read."""
    if from_systemd := os.environ.get("STATE_DIRECTORY"):
        return Path(from_systemd.split(":")[0])
    if not to_play and os.access(SERVICE_STATE_DIR / FILE_NAME, os.F_OK):
        return SERVICE_STATE_DIR
    xdg = Path(os.environ.get("XDG_STATE_HOME", ""))
    return (xdg if xdg.is_absolute() else Path.home() / ".local" / "state") / "companion"


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="companion", description="A table companion for the board game Compagnons de prison."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    made = {}
    for name, summary in (
        ("run", "run the box on a Raspberry Pi's pins"),
        ("simulate", "play in a browser, on virtual hardware"),
        ("status", "show the saved game"),
        ("history", "list past games, wins by seat and the die's fairness"),
        ("import", "add the games of a download, or of history --json, to the history"),
        ("doctor", "check the wiring and the set-up"),
    ):
        made[name] = commands.add_parser(name, help=summary, description=summary)
        made[name].add_argument(
            "--state-dir", type=Path, metavar="DIR", help="where games are kept"
        )

    for name in ("run", "doctor"):
        made[name].add_argument("--config", type=Path, metavar="FILE", help="the config to use")

    option = made["simulate"].add_argument
    option("--port", type=_port, default=8765, metavar="N", help="default 8765; 0 for any free one")
    option("--panel", choices=PANELS, default="keys", help="the hardware to show (default keys)")
    option("--no-browser", action="store_true", help="only print the address")

    option = made["status"].add_argument
    option("--json", action="store_true", help="print JSON")
    option("--follow", action="store_true", help="go on, with a line of JSON for each change")

    made["history"].add_argument("--game", type=int, metavar="N", help="only this game")
    forms = made["history"].add_mutually_exclusive_group()
    for form, summary in (("csv", "a row for each game"), ("json", "every step of each game")):
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=summary)

    made["import"].add_argument("file", type=Path, metavar="FILE", help="the games, as JSON")

    made["doctor"].add_argument(
        "--interactive", action="store_true", help="show a test picture, and ask for each key"
    )
    return parser
