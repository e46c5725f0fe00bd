"""Turns a file into a Config. A fault costs only the value that it is in."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Final

from companion.config.hints import as_toml, excerpt, nearest
from companion.config.lines import Entry, Name, Slip, Table, read_lines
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
        text = read_text(path)
    except UnreadableFile as error:
        fault = f"{path} {error}. The defaults are used."
        return Config(panel=find_panel(), faults=(fault,), path=path)
    reading = _Reading(path)
    for item in read_lines(text):
        if len(reading.faults) >= _MOST_FAULTS:
            reading.give_up(item.line)
            break
        reading.take(item)
    return reading.finish(find_panel)


class _Reading:
    def __init__(self, path: Path) -> None:
        self.faults: list[str] = []
        self._path = path
        self._values: dict[str, Any] = {}
        self._lines: dict[str, int] = {}
        self._unknown_table: Name | None = None
        # A lost `host` would open the page to a wider network than was asked for.
        self._host_in_doubt = False

    def take(self, item: Table | Entry | Slip) -> None:
        match item:
            case Table():
                self._take_table(item)
            case Entry():
                self._take_entry(item)
            case Slip(line, ("wifi",)):
                self._fault(line, 'write key = "value".')
            case Slip(line, table, text, None):
                self._fault(line, f"can't read `{excerpt(text)}`. Write key = value, or # comment.")
                self._host_in_doubt |= table == ("web",) or "host" in text.lower()
            case Slip(line, _, text, str(meant)):
                self._fault(line, f"`{excerpt(text)}` is not TOML. Write `{excerpt(meant)}`.")

    def give_up(self, line: int) -> None:
        self._fault(line, "too many faults. The rest of the file is not read.")
        self._host_in_doubt = True

    def finish(self, find_panel: Callable[[], Panel]) -> Config:
        values = self._values
        panel = values.pop("panel", None) or find_panel()
        for key, line in self._lines.items():
            if _HOMES[key][0] == "pins" and key not in pin_names(panel):
                names = ", ".join(pin_names(panel))
                self._fault(line, f'the panel "{panel.name}" has no {key}. It has {names}.')
        if not values.get("sound", True):
            values["buzzer"] = None
        panel, clashes = rewire(panel, values)
        self.faults += (f"{self._path}: {clash}" for clash in clashes)
        web = Web(**{key: values[key] for key in Web._fields if key in values})
        if web.enabled and self._host_in_doubt and "host" not in values:
            web = web._replace(enabled=False)
            self.faults.append(f"{self._path}: the table page stays off until [web] is put right.")
        wifi = Wifi(**{key: values[key] for key in Wifi._fields if key in values})
        if bool(wifi.name) != bool(wifi.password):
            wifi = Wifi(country=wifi.country)
            self.faults.append(f"{self._path}: [wifi] needs both a name and a password.")
        plain = {key: values[key] for key in Config._fields if key in values}
        return Config(
            **plain,
            panel=panel,
            language_named="language" in values,
            web=web,
            wifi=wifi,
            faults=tuple(self.faults),
            path=self._path,
        )

    def _take_table(self, table: Table) -> None:
        name = ".".join(table.name)
        self._unknown_table = None if name in _TABLES else table.name
        if name in _TABLES:
            return
        if name in _HOMES:
            advice = f"{name} is a key, which goes {_place(_HOMES[name])}."
        elif guess := nearest(name, _TABLES):
            advice = f"Did you mean [{guess}]?"
        else:
            advice = "The tables are [display], [pins], [web] and [wifi]."
        self._fault(table.line, f"unknown table [{excerpt(name)}]. {advice}")

    def _take_entry(self, entry: Entry) -> None:
        line, name, value = entry
        table, key = name[:-1], name[-1]
        if name in READERS:
            self._set(line, name, value)
        elif (key,) in READERS:
            # A line added at the end of the file lands in the last table. A HAT needs its `panel`.
            self._fault(line, f"{key} belongs {_place((key,))}.")
            self._set(line, (key,), value)
        elif not (key in _TABLES and value == {}):
            self._host_in_doubt |= table == ("web",) or key == "host"
            if table != self._unknown_table:
                self._fault(line, f"unknown key {excerpt('.'.join(name))}. {_advice(name)}")

    def _set(self, line: int, name: Name, written: object) -> None:
        key, dotted = name[-1], ".".join(name)
        try:
            value = read_value(name, written)
        except BadValue as error:
            shown = "that" if key == "password" else as_toml(written)
            self._fault(line, f"{dotted} can't be {shown}. {error}")
            self._host_in_doubt |= key == "host"
            return
        if self._values.get(key, value) != value:
            self._fault(line, f"{dotted} is also set on line {self._lines[key]}. The last counts.")
        self._values[key], self._lines[key] = value, line

    def _fault(self, line: int, text: str) -> None:
        self.faults.append(f"{self._path}, line {line}: {text}")


def _advice(name: Name) -> str:
    table, key = name[:-1], name[-1]
    siblings = [known[-1] for known in READERS if known[:-1] == table]
    if key in _TABLES:
        return f"It is a table: write [{key}] on a line of its own, with its keys below."
    if table in READERS:
        return f"{table[-1]} is a key, not a table."
    if name == ("display", "port"):  # luma's word
        return 'Did you mean bus, as in bus = "i2c-1"?'
    if key in _HOMES:
        return f"It belongs {_place(_HOMES[key])}."
    if table == ("pins",) and (key.isdecimal() or key.startswith("window")):
        key = f"key{key[-1]}"
    if guess := nearest(key, siblings):
        return f"Did you mean {guess}?"
    if guess := nearest(key, _HOMES):
        return f"Did you mean {guess}, {_place(_HOMES[guess])}?"
    if siblings:
        return f"The keys here are {', '.join(siblings)}."
    return "The tables are [display], [pins], [web] and [wifi]."


def _place(name: Name) -> str:
    return f"under [{name[0]}]" if len(name) > 1 else "at the top, above the first [table]"
