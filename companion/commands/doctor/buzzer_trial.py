"""Plays a tune, and asks whether it was heard."""

from contextlib import closing
from typing import Any, Final

from companion.commands.doctor.console import Console
from companion.commands.doctor.findings import Finding, ok, warning
from companion.commands.doctor.machine import Machine
from firmware.panels import describe_pin
from firmware.sound.buzzer import Buzzer, Tune

_PATIENCE_S: Final = 10
_TUNE: Final[Tune] = ((1500, 0.3), (0, 0.1), (2000, 0.3), (0, 0.1), (2700, 0.3))


def try_buzzer(machine: Machine, console: Console, factory: Any, gpio: int) -> Finding:
    console.say("\nA buzzer, if there is one, now plays three rising notes.")
    with closing(Buzzer(gpio, factory, machine.sleep)) as buzzer:
        buzzer.play(_TUNE)
        buzzer.wait_until_quiet(_PATIENCE_S)
    if console.confirm("Did you hear them?"):
        return ok("It plays.")
    return warning(
        "It was not heard. The box plays without one.",
        f"Check its wires to {describe_pin(gpio)} and to ground (header pin 39).",
        "It must be a passive buzzer: an active one has only one note.",
    )
