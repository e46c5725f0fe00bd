"""The tone player's process, over an lgpio that writes down its calls.

tests/appliance runs it on the real lgpio, and measures the pitch.
"""

import sys

import pytest

from firmware.pins.errors import PinError
from firmware.pins.tone import Tone

RECORDING_LGPIO = """
SET_PULL_DOWN = "down"
error = OSError

def __getattr__(name):
    return lambda *arguments: print(name, *arguments[1:], flush=True)
"""


@pytest.fixture
def calls(tmp_path, monkeypatch, capfd):
    (tmp_path / "lgpio.py").write_text(RECORDING_LGPIO)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return lambda: capfd.readouterr().out.splitlines()


def test_notes_are_played_in_order_and_a_rest_leaves_the_pin_low(calls):
    tone = Tone(0, 12, 100)
    for note in ((440, 0.5), (880, 0.5), (880, 0), (220, 0)):
        tone.play(*note)
    tone.close()
    assert calls() == [
        "gpiochip_open",
        "gpio_claim_output 12 0 down",
        "tx_pwm 12 440.0 50.0",
        "tx_pwm 12 880.0 50.0",
        "tx_pwm 12 0 0",
        "gpio_write 12 0",
        "gpiochip_close",
    ]


def test_closing_in_the_middle_of_a_note_leaves_the_pin_low(calls):
    tone = Tone(0, 12, 100)
    tone.play(440, 0.5)
    tone.close()
    assert calls()[-2:] == ["gpio_write 12 0", "gpiochip_close"]


def test_a_buzzer_that_never_sounds_never_starts_lgpios_thread(calls):
    tone = Tone(0, 12, 100)
    tone.play(440, 0)
    tone.close()
    assert calls() == []


def test_without_lgpio_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(PinError, match="sudo apt install python3-lgpio"):
        Tone(0, 12, 100)
