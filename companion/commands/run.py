"""`companion run`: the daemon on the real pins and bus."""

import logging
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from companion.config import Config, load_config
from companion.daemon.faults import boot_warnings
from companion.daemon.loop import Daemon
from companion.daemon.signals import on_shutdown
from companion.daemon.systemd import Watchdog
from companion.daemon.wifi import has_switch
from companion.storage.database import NewerFormat
from companion.storage.journal import Journal
from firmware.panels import KEYS, Panel
from firmware.pins.errors import PinError
from firmware.pins.factory import open_pin_factory

_log = logging.getLogger(__name__)


def run(config_path: Path | None, state_dir: Path) -> int:
    on_card = bool(os.environ.get("COMPANION_CARD"))
    config = load_config(config_path, find_panel=_find_panel if on_card else lambda: KEYS)
    for fault in config.faults:
        _log.warning("%s", fault)
    with ExitStack() as stack:
        factory = _open_pins(config)
        journal = stack.enter_context(_open_journal(state_dir.absolute(), config, factory))
        page = None
        if config.web.enabled or has_switch():
            from companion.web.table_page.page import TablePage

            page = stack.enter_context(TablePage(config.web, journal.state_dir))
        daemon = Daemon(
            config,
            journal,
            factory,
            listeners=[page.publish] if page else [],
            page=page,
            warnings=boot_warnings(os.environ, journal.state_dir),
            asks_language=on_card and not config.language_named,
        )
        stack.enter_context(daemon)
        on_shutdown(daemon.stop)
        daemon.run(Watchdog())
    return 0


def _find_panel() -> Panel:
    from firmware.detect import find_panel

    return find_panel()


def _open_pins(config: Config) -> Any:
    try:
        return open_pin_factory()
    except PinError:
        if "NOTIFY_SOCKET" in os.environ:  # Anywhere else, this may be a PC, whose bus isn't ours.
            _halt(config, None, "pins")
        raise


def _open_journal(state_dir: Path, config: Config, factory: Any) -> Journal:
    try:
        return Journal(state_dir)
    except NewerFormat:
        _halt(config, factory, "newer")
        raise


def _halt(config: Config, factory: Any, reason: str) -> None:
    from companion.daemon.halt import show_halt

    show_halt(config, factory, reason)
