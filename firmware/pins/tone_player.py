"""The process behind a Tone: tone_player.py CHIP GPIO plays the notes on its standard input."""

import os
import select
import struct
import sys

NOTE = struct.Struct("dd")  # Hertz, and a duty from 0 to 1. It lasts until the next note.
_QUIET_SECONDS = 30


def _play_until_quiet(chip: int, gpio: int) -> bool:
    """Return False when the notes have ended for good."""
    import lgpio

    # lgpio's thread starts when a chip is opened, so waiting for the first note costs nothing.
    if not (note := os.read(0, NOTE.size)):
        return False
    try:
        handle = lgpio.gpiochip_open(chip)
        # The pull-down outlasts the claim, and keeps a buzzer's transistor off.
        lgpio.gpio_claim_output(handle, gpio, 0, lgpio.SET_PULL_DOWN)
    except lgpio.error as error:
        sys.exit(f"Can't play on GPIO {gpio}: {error}")
    sounding = False
    while note:
        frequency, duty = NOTE.unpack(note)
        if duty:
            lgpio.tx_pwm(handle, gpio, frequency, duty * 100)
        elif sounding:
            lgpio.tx_pwm(handle, gpio, 0, 0)
            lgpio.gpio_write(handle, gpio, 0)  # The wave may have stopped high.
        sounding = duty > 0
        if not select.select([0], [], [], None if sounding else _QUIET_SECONDS)[0]:
            break
        note = os.read(0, NOTE.size)
    lgpio.gpiochip_close(handle)
    return bool(note)


if __name__ == "__main__":
    os.closerange(3, 64)  # lgpio's descriptors survive the exec below.
    if _play_until_quiet(int(sys.argv[1]), int(sys.argv[2])):
        # Nothing else ends lgpio's thread. The pipe stays open, so no note is lost.
        os.execv(sys.executable, sys.orig_argv)
