"""People who play the box: one who wants to win and one who presses anything."""

from companion.game.rules import WINDOWS
from tests.box import ROLL


def next_keys(status, cards, chance):
    """What a table that holds `cards` presses next, going by the status alone."""
    phase, windows = status["phase"], status["windows"]
    if phase == "claim":
        opened = status["open_window"]
        return [cards.index(opened) + 1 if opened in cards else 6, ROLL]
    if phase not in ("remove", "move"):
        return [ROLL]
    return dig(windows, cards[status["player"] - 1], chance)[: 1 + (phase == "move")]


def dig(windows, own, chance):
    """A source and a target."""
    barred = [window for window in WINDOWS if windows[window - 1]]
    source = own if chance.random() < 0.6 else chance.choice(barred)
    return [source, chance.choice([window for window in WINDOWS if window != source])]


def mash(box, chance):
    """One press or hold of any key, and a pause."""
    key = chance.choice([*box.config.panel.pins, ROLL, ROLL])
    box.hold(key, chance.choice([0.03] * 8 + [0.7, 1.3]))
    box.wait(chance.choice([0, 0, 0.6, 1.3]))
