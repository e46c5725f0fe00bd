"""`companion run`: the daemon on the real pins and bus."""

import logging
import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from companion.config import load_config
from companion.daemon.loop import Daemon
from companion.daemon.systemd import Watchdog
from companion.storage.journal import Journal
from firmware.pins.factory import open_pin_factory

_log = logging.getLogger(__name__)


def run(config_path: Path | None, state_dir: Path) -> int:
    config = load_config(config_path)
    for fault in config.faults:
        _log.warning("%s", fault)
    factory = open_pin_factory()
    with ExitStack() as stack:
        journal = stack.enter_context(Journal(state_dir.absolute()))
        page = None
        if config.web.enabled:
            from companion.web.table_page.page import TablePage

            page = stack.enter_context(TablePage(config.web, journal.state_dir))
        daemon = stack.enter_context(Daemon(config, journal, factory, audience=page))
        on_shutdown(daemon.stop)
        daemon.run(Watchdog())
    return 0


def on_shutdown(stop: Callable[[], None]) -> None:
    """Call `stop` on SIGTERM or Ctrl-C. Only the main thread can ask for that."""
    if threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_: stop())
