"""What is wrong with the box, as notices for the screen. Nobody at the table can read a log."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Final

from companion import __version__
from companion.config import Config
from companion.config.mounts import is_volatile
from companion.languages import Phrase, say
from firmware.keys.keypad import KeyFault
from firmware.panels import Panel

_FROM_THE_CARD: Final = ("games_damaged", "games_not_kept", "update_refused", "updated")


def config_faults(config: Config) -> tuple[Phrase, ...]:
    """Without the file's folder, which takes room and means nothing on the owner's PC."""
    short = (re.sub(r"^\S*[/\\]", "", fault) for fault in config.faults)
    return tuple(Phrase("config_fault", details=fault) for fault in short)


def key_faults(faults: Iterable[KeyFault], panel: Panel) -> tuple[Phrase, ...]:
    notices = (
        say("keys_reversed")
        if fault.kind == "reversed"
        else say(f"key_{fault.kind}", panel.label(fault.key), fault.gpio)
        for fault in faults
    )
    return tuple(dict.fromkeys(notices))


def boot_warnings(environment: Mapping[str, str], state_dir: Path) -> tuple[Phrase, ...]:
    """What the card image found before the daemon started, and whether games will last."""
    names = environment.get("COMPANION_WARNINGS", "").split()
    names += ["games_not_kept"] if is_volatile(state_dir) else []
    notices = [say(name) for name in _FROM_THE_CARD if name in names]
    if "went_back" in names:
        notices.append(say("went_back", __version__))
    if file := environment.get("COMPANION_MISPLACED"):
        notices.append(say("update_misplaced", file))
    return tuple(notices)
