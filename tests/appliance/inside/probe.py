"""Runs in the guest: probe.py NAME tries the pin factory on the kernel's pins, and prints JSON."""

import json
import queue
import sys
import time
from pathlib import Path

import gpiozero

from firmware.pins.errors import PinError, claiming
from firmware.pins.factory import open_pin_factory

KEY = Path("/sys/module/fake_pi/parameters/key")
KEYS = (21, 20, 5, 6, 13, 19, 26, 16)
BUZZER = 12


def watch(gpio, callback):
    with claiming(gpio, "a key"):
        device = gpiozero.InputDevice(gpio, pull_up=True)
        device.pin.edges = "both"
        device.pin.when_changed = callback
    return device


def opened(factory):
    key = watch(21, print)
    return {
        "factory": type(factory).__name__,
        "chip": factory.chip,
        "level": key.pin.state,
        "folder": str(Path.cwd()),
    }


def edges(factory):
    """Each edge's level, and whether its stamp lies within the write that caused it."""
    seen = queue.SimpleQueue()

    def note(ticks, level):
        seen.put((ticks, level))

    watch(21, note).close()
    key, found = watch(21, note), []
    for closed in (1, 0, 1, 0):
        time.sleep(0.1)
        before = factory.ticks()
        KEY.write_text(f"21 {closed}")
        after = factory.ticks()
        ticks, level = seen.get(timeout=10)
        found.append([level, int(key.pin.state), before <= ticks <= after])
    return found


def failing_callback(factory):
    seen = queue.SimpleQueue()

    def fail(ticks, level):
        seen.put(level)
        raise RuntimeError

    with watch(21, fail):
        levels = []
        for closed in (1, 0):
            KEY.write_text(f"21 {closed}")
            levels.append(seen.get(timeout=10))
    return levels


def notes(factory):
    with gpiozero.PWMOutputDevice(BUZZER) as buzzer:
        time.sleep(5)  # The player's process is starting.
        spans = []
        for frequency in (200, 800, 4000):
            start = time.monotonic()
            buzzer.frequency, buzzer.value = frequency, 0.5
            time.sleep(0.5)
            buzzer.value = 0
            time.sleep(0.3)
            spans.append([frequency, start, time.monotonic()])
    return spans


def idle(factory):
    """Eight watched keys, and a buzzer that has sounded once."""
    devices = [watch(gpio, print) for gpio in KEYS]
    devices.append(buzzer := gpiozero.PWMOutputDevice(BUZZER, frequency=1000))
    buzzer.value = 0.5
    time.sleep(0.1)
    buzzer.value = 0
    print("idle", flush=True)
    time.sleep(600)


if __name__ == "__main__":
    try:
        print(json.dumps(globals()[sys.argv[1]](open_pin_factory())))
    except PinError as error:
        print(json.dumps(str(error)))
