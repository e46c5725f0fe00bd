"""Turns a file into a Config. A fault costs only the value that it is in."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from companion.config.entries import Entry, Name, Unreadable, read_entries
from companion.config.hints import as_toml, excerpt, nearest
from companion.config.settings import Config, Web, Wifi
from companion.config.text import UnreadableFile, read_text
from companion.config.values import READERS, BadValue, read_value
from companion.config.wiring import pin_names, rewire
from firmware.panels import Panel

_MOST_FAULTS: Final = 20
_TABLES: Final = ("display", "pins", "web", "wifi")
_HOMES: Final = {name[-1]: name for name in READERS}  # No two tables share a key's name.


def read_config(path: Path, find_panel: Callable[[], Panel]) -> Config:
    try:
        reading = _Reading(path, read_text(path))
    except UnreadableFile as error:
        fault = f"{path} {error}. The defaults are used."
        return Config(panel=find_panel(), faults=(fault,), path=path)
    return reading.config(find_panel)


class _Reading:
    def __init__(self, path: Path, text: str) -> None:
        self._path, self._text = path, text
        self._faults: list[str] = []
        self._values: dict[str, Any] = {}
        # A lost `host` would open the page to a wider network than was asked for.
        self._host_in_doubt = False
        for entry in read_entries(text):
            if len(self._faults) >= _MOST_FAULTS:
                self._fault("too many faults. The rest is not read.")
                self._host_in_doubt = True
                break
            if isinstance(entry, Unreadable):  # It is not quoted: it may hold a password.
                self._fault('can\'t be read. Write key = "value", or # comment.', entry.line)
                self._host_in_doubt |= entry.table == ("web",) or "host" in entry.text.lower()
            elif isinstance(entry.value, dict):
                self._take_table(entry)
            else:
                self._take_key(entry)

    def config(self, find_panel: Callable[[], Panel]) -> Config:
        values = self._values
        panel = values.pop("panel", None) or find_panel()
        for key in values:
            if _HOMES[key][0] == "pins" and key not in pin_names(panel):
                self._fault(f'the panel "{panel.name}" has no pin "{key}".', key=key)
        if not values.get("sound", True):
            values["buzzer"] = None
        panel, clashes = rewire(panel, values)
        for clash in clashes:
            self._fault(clash)
        web = Web(**self._fields(Web._fields))
        if web.enabled and self._host_in_doubt and "host" not in values:
            web = web._replace(enabled=False)
            self._fault("the table page stays off, since its host may be lost in a fault.")
        wifi = Wifi(**self._fields(Wifi._fields))
        if bool(wifi.name) != bool(wifi.password):
            wifi = Wifi(country=wifi.country)
            self._fault("[wifi] needs both a name and a password.")
        config = Config(**self._fields(Config._fields), panel=panel, web=web, wifi=wifi)
        named = "language" in values
        return config._replace(language_named=named, faults=tuple(self._faults), path=self._path)

    def _fields(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {name: self._values[name] for name in names if name in self._values}

    def _take_table(self, entry: Entry) -> None:
        table, name = entry.name[:-1], ".".join(entry.name)
        if name in _TABLES and entry.mended:
            self._fault(f"write [{name}].", entry.line, name)
        elif name not in _TABLES and ".".join(table) in ("", *_TABLES):
            text = f"unknown table [{excerpt(name)}]. {_advise_on_table(name)}"
            self._fault(text, entry.line, entry.name[-1])

    def _take_key(self, entry: Entry) -> None:
        line, name, written, mended = entry
        table, key = name[:-1], name[-1]
        if table and (key,) in READERS:
            # A line added at the end of the file lands in the last table. A HAT needs its `panel`.
            name = (key,)
            self._fault(f"{key} belongs {_place(name)}.", line, key)
        if name not in READERS:
            self._host_in_doubt |= table == ("web",) or key == "host"
            if not table or ".".join(table) in _TABLES:
                self._fault(f"unknown key {excerpt(key)}. {_advise_on_key(name)}", line, key)
            return
        shown = "that" if name[0] == "wifi" else as_toml(written)
        try:
            value = read_value(name, written)
        except BadValue as error:
            self._fault(f"{key} can't be {shown}. {error}", line, key)
            self._host_in_doubt |= key == "host"
            return
        if mended:
            self._fault(f"write {key} = {shown}.", line, key)
        if self._values.get(key, value) != value:
            self._fault(f"{key} is set twice. The last counts.", line, key)
        self._values[key] = value

    def _fault(self, text: str, line: int | None = None, key: str = "") -> None:
        line = line or _find_line(self._text, key)
        self._faults.append(f"{self._path}{f', line {line}' if line else ''}: {text}")


def _find_line(text: str, key: str) -> int | None:
    """tomllib gives no line numbers, so one is given only if a single line can hold the key."""
    sets_key = re.compile(rf"[^#]*?(?<!\w){re.escape(key)}\W?\s*[=.\]]", re.IGNORECASE).match
    lines = [n for n, line in enumerate(text.replace("-", "_").split("\n"), 1) if sets_key(line)]
    return lines[0] if key and len(lines) == 1 else None


def _advise_on_table(name: str) -> str:
    if name in _HOMES:
        return f"It is a key, which goes {_place(_HOMES[name])}."
    guess = nearest(name, _TABLES)
    return f"Did you mean [{guess}]?" if guess else "Use [display], [pins], [web] or [wifi]."


def _advise_on_key(name: Name) -> str:
    table, key = name[:-1], name[-1]
    siblings = [known[-1] for known in READERS if known[:-1] == table]
    if key in _TABLES:
        return f"Write [{key}] on a line of its own."
    if name == ("display", "port"):  # luma's word
        return "Did you mean bus?"
    if key in _HOMES:
        return f"It belongs {_place(_HOMES[key])}."
    if table == ("pins",) and (key.isdecimal() or key.startswith("window")):
        key = f"key{key[-1]}"
    if guess := nearest(key, siblings):
        return f"Did you mean {guess}?"
    if guess := nearest(key, _HOMES):
        return f"Did you mean {guess}, {_place(_HOMES[guess])}?"
    return "It is ignored."


def _place(name: Name) -> str:
    return f"under [{name[0]}]" if len(name) > 1 else "at the top, above the first [table]"
