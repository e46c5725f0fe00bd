"""Switch hardware on in the Pi's config.txt: boot_config.py FILE [i2c|spi] [pwm]

It owns one marked block, and leaves every other byte as it is. With nothing to switch on, it takes
the block out. It prints a line to standard output when it changes the file, and only then.
"""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Final

_BEGIN: Final = "# BEGIN companion: the installer rewrites this block. Lines below it win."
_END: Final = "# END companion"
_FAST_I2C: Final = "dtparam=i2c_arm_baudrate=400000"
_PWM: Final = "dtoverlay=pwm,pin=12,func=4"
_NO_HEADPHONES: Final = ("[pi0]", "[pi400]", "[pi5]")  # [pi0] takes in every Zero
# Only what was written here matches, so a half-deleted block never swallows the owner's lines.
_BLOCK: Final = re.compile(
    rf"^# BEGIN companion.*\n(?:\[(?:all|pi\d+)\]\r?\n|#?(?:dtparam=(?:i2c_arm|spi)|{_PWM}).*\n)*"
    rf"{_END}\r?$\n?",
    re.MULTILINE,
)
_SPEED: Final = re.compile(r"dtparam=(?:.*,)?i2c(?:_arm|1)?_baudrate=(\w+)")
_HEADPHONES: Final = re.compile(r"dtparam=(?:.*,)?audio(?:=(?:on|true|yes|1))?(?:,|$)")
_TAKES_PWM_OR_ITS_PIN: Final = re.compile(
    r"dtoverlay=(?:pwm|audremap|dpi|vc4-kms-dpi|.*=12(?:,|$))|gpio=(?:[^=]*,)?12[,=]"
)


def owners_lines(text: str, folder: Path, depth: int = 4) -> Iterator[str]:
    """The settings outside the block, with those of the files that it includes."""
    ignored = False
    for line in _BLOCK.sub("[all]\n", text).splitlines():
        line = line.partition("#")[0].strip()
        if line in ("[none]", "[all]"):
            ignored = line == "[none]"
        elif ignored:
            continue
        elif line.startswith("include ") and depth:
            with suppress(OSError):
                included = (folder / line.split()[1]).read_text("latin-1")
                yield from owners_lines(included, folder, depth - 1)
        else:
            yield line


def owners_speed(text: str, folder: Path) -> str | None:
    speeds = [found[1] for line in owners_lines(text, folder) if (found := _SPEED.match(line))]
    return speeds[-1] if speeds else None


def settings_for(parts: tuple[str, ...], text: str, folder: Path) -> Iterator[str]:
    if "spi" in parts:
        yield "dtparam=spi=on"
    if "i2c" in parts:
        yield "dtparam=i2c_arm=on"
        if not owners_speed(_BLOCK.split(text)[0], folder):  # One below the block wins anyway.
            yield _FAST_I2C
    owners = list(owners_lines(text, folder))
    if "pwm" in parts and not any(map(_TAKES_PWM_OR_ITS_PIN.match, owners)):
        if any(map(_HEADPHONES.match, owners)):  # The headphone socket runs on the same PWM.
            for model in _NO_HEADPHONES:
                yield from (model, _PWM)
            yield "[all]"
        else:
            yield _PWM


def with_block(text: str, settings: Iterator[str]) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    # [all] ends a filter such as [pi4] that the file may have left open.
    block = newline.join((_BEGIN, "[all]", *settings, _END, ""))
    if _BLOCK.search(text):
        return _BLOCK.sub(block, text)
    return text + (newline if text and not text.endswith("\n") else "") + block


def without_block(text: str) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    # Lines below the block count on its [all].
    return _BLOCK.sub(lambda block: f"[all]{newline}" if text[block.end() :].strip() else "", text)


def edit(path: Path, *parts: str) -> Path | None:
    """Return the backup, or None if the file was already right."""
    old = path.read_bytes()
    text = old.decode("latin-1")  # Whatever the encoding is, this gives the same bytes back.
    text = (
        with_block(text, settings_for(parts, text, path.parent)) if parts else without_block(text)
    )
    new = text.encode("latin-1")
    if new == old:
        return None
    backups = (path.with_name(f"{path.name}.companion-backup-{n}") for n in count(1))
    backup = next(file for file in backups if not file.exists() or file.read_bytes() == old)
    _write(backup, old)
    _write(path, new)
    return backup


def _write(path: Path, content: bytes) -> None:
    # A Pi with half a config.txt may not boot.
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


def main(file: str, *parts: str) -> None:
    path = Path(file)
    try:
        backup = edit(path, *parts)
        speed = "i2c" in parts and owners_speed(path.read_text("latin-1"), path.parent)
    except OSError as error:
        sys.exit(f"Can't edit {file}: {error.strerror}.")
    if backup:
        change = "Wrote the companion's lines in" if parts else "Took the companion's lines out of"
        print(f"{change} {file}. The old file is {backup}.")
    if speed:
        print(
            f"Kept your I2C speed of {speed} Hz in {file}."
            " Without that line the display runs at 400000 Hz.",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
