"""The factory under real gpiozero devices, on lines made of pipes.

tests/appliance runs it on gpiod and a kernel's pins.
"""

import errno
import os
import queue
import sys
from importlib import import_module
from types import ModuleType

import pytest
from gpiozero import InputDevice, OutputDevice

from firmware.pins.errors import PinError, claiming
from firmware.sound.waves import open_wave


class Header:
    def __init__(self):
        self.held, self.claims, self.busy = {}, [], set()

    def claim(self, chip, gpio, settings):
        if gpio in self.held or gpio in self.busy:
            raise OSError(errno.EBUSY, os.strerror(errno.EBUSY))
        self.claims.append(settings)
        self.held[gpio] = PipeLine(settings, lambda: self.held.pop(gpio))
        return self.held[gpio]


class PipeLine:
    def __init__(self, settings, on_release):
        self.settings, self._on_release = settings, on_release
        self.level = settings.level or settings.pull == "up"
        self._reader, self._writer = os.pipe()

    def edge(self, time, level):
        os.write(self._writer, bytes((time, level)))

    def read(self):
        return self.level

    def write(self, level):
        self.level = level

    def fileno(self):
        return self._reader

    def read_edges(self):
        return [sys.modules["firmware.pins.gpiod_lines"].LevelChange(*os.read(self._reader, 2))]

    def release(self):
        self._on_release()
        os.close(self._reader)
        os.close(self._writer)


@pytest.fixture
def header():
    return Header()


@pytest.fixture
def factory(header, monkeypatch):
    monkeypatch.setitem(sys.modules, "gpiod", ModuleType("gpiod"))
    module = import_module("firmware.pins.gpiod_pins")
    monkeypatch.setattr(module, "claim_line", header.claim)
    monkeypatch.setattr(module.GpiodFactory, "_get_revision", lambda _: 0x902120)
    with module.GpiodFactory(0) as factory:
        yield factory
    del sys.modules["firmware.pins.gpiod_pins"], sys.modules["firmware.pins.gpiod_lines"]


@pytest.mark.logs_exception
def test_a_key_is_pulled_up_and_its_edges_keep_their_time_even_if_a_callback_raises(
    factory, header
):
    seen = queue.SimpleQueue()

    def note(ticks, level):
        seen.put((ticks, level))
        raise RuntimeError

    with InputDevice(21, pull_up=True, pin_factory=factory) as key:
        key.pin.edges = "both"
        key.pin.when_changed = note
        line = header.held[21]
        assert (line.settings.pull, line.settings.edges, key.pin.state) == ("up", "both", True)
        line.edge(7, 0)
        line.edge(9, 1)
        assert [seen.get(timeout=30), seen.get(timeout=30)] == [(7, 0), (9, 1)]


def test_a_closed_key_gives_its_line_back_and_can_be_watched_again(factory, header):
    for _ in range(2):
        with InputDevice(21, pull_up=True, pin_factory=factory) as key:
            key.pin.when_changed = print
            assert header.held[21].settings.edges == "both"
        assert header.held == {}


def test_a_reset_line_that_starts_high_never_dips(factory, header):
    with OutputDevice(25, initial_value=True, pin_factory=factory) as reset:
        assert [(claim.function, claim.level) for claim in header.claims] == [("output", True)]
        reset.off()
        assert header.held[25].level is False


def test_a_busy_pin_is_named_and_can_be_had_once_it_is_free(factory, header):
    header.busy.add(21)
    with pytest.raises(PinError, match=r"GPIO 21 .* another program"), claiming(21, "a key"):
        InputDevice(21, pull_up=True, pin_factory=factory)
    header.busy.clear()
    with InputDevice(21, pull_up=True, pin_factory=factory):
        assert 21 in header.held


def test_a_buzzer_hands_its_line_to_the_tone_player(factory, header, monkeypatch):
    notes = []

    class Tone:
        duty = 0

        def __init__(self, chip, gpio, frequency):
            self.frequency = frequency

        def play(self, frequency, duty):
            self.frequency, self.duty = frequency, duty
            notes.append((frequency, duty))

        def close(self):
            notes.append("closed")

    monkeypatch.setattr(sys.modules["firmware.pins.gpiod_pins"], "Tone", Tone)
    wave = open_wave(18, factory)
    wave.sound(440)
    assert (notes[-1], header.held) == ((440, 0.5), {})
    wave.close()
    assert (notes[-1], header.held) == ("closed", {})
