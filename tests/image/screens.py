"""What is on a card, and so what its box should show, found without the Pi's help."""

import tempfile
from pathlib import Path

from companion.daemon.faults import boot_warnings
from firmware.panels import Key
from tests.appliance.box import next_step
from tests.appliance.guest import until
from tests.box import Box
from tests.screen_reading import read_counts


def saved(card):
    """The status of the game."""
    with tempfile.TemporaryDirectory() as folder, Box(card.games(Path(folder))) as box:
        return box.status


def expected_screen(card, warning="", misplaced="", asks_language=False, **config):
    """What the box in software shows when it starts with this card's games."""
    with tempfile.TemporaryDirectory() as folder:
        state = card.games(Path(folder))
        told = {"COMPANION_WARNINGS": warning, "COMPANION_MISPLACED": misplaced}
        daemon = {"warnings": boot_warnings(told, state), "asks_language": asks_language}
        with Box(state, daemon=daemon, **config) as box:
            return box.screen


def roll_a_number(pi):
    """Returns the keys of the next step, and the counts that it leaves."""
    while (status := saved(pi.card))["phase"] == "roll":
        pi.tap(Key.ROLL)
        pi.wait(1.2)  # for the face to make way
    return next_step(status)


def play_a_step(pi):
    keys, counts = roll_a_number(pi)
    pi.tap(*keys)
    until(lambda: read_counts(pi.screen()) == counts, "the step")
    return counts
