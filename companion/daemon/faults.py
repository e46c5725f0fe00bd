"""What is wrong with the box, as notices for the screen. Nobody at the table can read a log."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

from companion import __version__
from companion.config import Config
from companion.config.mounts import is_volatile
from companion.controller.view import Notice, Say
from firmware.keys.keypad import KeyFault
from firmware.panels import Panel

_FROM_THE_CARD: Final = (Say.GAMES_DAMAGED, Say.GAMES_NOT_KEPT, Say.UPDATE_REFUSED, Say.UPDATED)


def config_faults(config: Config) -> tuple[Notice, ...]:
    """Without the file's folder, which takes room and means nothing on the owner's PC."""
    short = (re.sub(r"^\S*[/\\]", "", fault) for fault in config.faults)
    return tuple(Notice(Say.CONFIG_FAULT, (fault,)) for fault in short)


def key_faults(faults: Iterable[KeyFault], panel: Panel) -> tuple[Notice, ...]:
    notices = (
        Notice(Say.KEYS_REVERSED)
        if fault.kind == "reversed"
        else Notice(Say(f"key_{fault.kind}"), (panel.label(fault.key), fault.gpio))
        for fault in faults
    )
    return tuple(dict.fromkeys(notices))


def boot_warnings(environment: Mapping[str, str], state_dir: Path) -> tuple[Notice, ...]:
    """What the card image found before the daemon started, and whether games will last."""
    names = environment.get("COMPANION_WARNINGS", "").split()
    names += [Say.GAMES_NOT_KEPT] if is_volatile(state_dir) else []
    notices = [Notice(name) for name in _FROM_THE_CARD if name in names]
    if Say.WENT_BACK in names:
        notices.append(Notice(Say.WENT_BACK, (__version__,)))
    if file := environment.get("COMPANION_MISPLACED"):
        notices.append(Notice(Say.UPDATE_MISPLACED, (file,)))
    return tuple(notices)
