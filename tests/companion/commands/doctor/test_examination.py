import subprocess
import sys
from pathlib import Path

import pytest

from companion.storage.journal import Journal
from firmware.panels import PANELS
from firmware.pins.errors import PinError


@pytest.mark.parametrize("interactive", [False, True])
@pytest.mark.parametrize("panel", PANELS)
def test_a_healthy_box_has_no_fault(pi, panel, interactive):
    pi.build(f'panel = "{panel}"')
    assert pi.doctor(interactive) == 0, pi.output
    assert "Found no faults" in pi.said


@pytest.mark.parametrize("state", ["active", "activating", "deactivating"])
def test_it_leaves_the_services_pins_and_picture_alone(pi, state):
    pi.build("pins.reset = 25")
    pi.unit["ActiveState"] = state
    assert pi.doctor() == 0
    assert "The service holds the pins" in pi.said
    assert "It answers at 0x3c" in pi.said
    assert (pi.pins.claimed, pi.bus.writes) == ([], [])


def test_interactive_fails_beside_the_service_and_says_how_to_stop_it(pi):
    pi.start_service()
    assert pi.doctor(interactive=True) == 1
    assert "`sudo systemctl stop companion`" in pi.said
    assert (pi.pins.claimed, pi.bus.writes) == ([], [])


def test_it_leaves_a_daemon_that_was_started_by_hand_alone(pi):
    with Journal(pi.state_dir):
        pi.doctor(interactive=True)
    assert "A running `companion` holds the pins" in pi.said
    assert (pi.pins.claimed, pi.bus.writes) == ([], [])


def test_it_draws_nothing_while_an_unknown_program_holds_a_key(pi):
    pi.pins.busy = {21, 6}
    assert pi.doctor(interactive=True) == 1
    assert "GPIO 21 (header pin 40) for ROLL: another program" in pi.said
    assert "GPIO 6 (header pin 31) for key 2: another program" in pi.said
    assert pi.bus.writes == []


def test_without_a_pin_library_the_display_is_still_looked_for(pi):
    def refuse():
        raise PinError("The pin library gpiod is missing.")

    pi.overrides["open_pins"] = refuse
    assert pi.doctor() == 1
    assert "FAULT pins The pin library gpiod is missing." in pi.said
    assert "It answers at 0x3c" in pi.said


def test_lines_fit_a_terminal_and_commands_are_never_split(pi):
    pi.bus.address = None
    pi.doctor()
    for line in pi.output.splitlines():
        assert len(line) <= 80
        assert line.count("`") % 2 == 0


def test_the_end_of_input_stops_it_without_a_traceback():
    code = """
import sys, pathlib, companion.commands.doctor as doctor
doctor.examine = lambda _machine, console, *_: console.confirm("Lit?")
sys.exit(doctor.run_doctor(None, pathlib.Path(), True))
"""
    done = subprocess.run(
        [sys.executable, "-c", code],
        input="maybe\n",
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[4],
    )
    assert (done.returncode, done.stderr) == (130, "")
    assert "Type y or n" in done.stdout
