"""People who play the box: one who wants to win, a whole table, and one who presses anything."""

from companion.game.rules import GUARD, WINDOWS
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


class Cardboard:
    """People at a real board, who tap a share of their turns and never recount."""

    def __init__(self, box, cards, chance, taps):
        self.box, self.cards, self.chance, self.taps = box, cards, chance, taps
        self.windows, self.unheld = [10] * 6, set()
        self.turns = self.presses = 0
        self.winner = None

    def play(self):
        self.box.press(len(self.cards), ROLL)
        while not self.winner:
            self._turn(self.turns % len(self.cards) + 1)
            self.turns += 1
        return self

    def _press(self, *keys):
        self.presses += len(keys)
        self.box.press(*keys)

    def _hold(self, window):
        self.presses += 1
        self.box.hold(window, 1.3)

    def _turn(self, seat):
        box, rolls = self.box, self.box.view.game.rolls
        while box.view.game.rolls == rolls:
            self._press(ROLL)
        assert box.view.game.roller == seat
        face, tapped = box.view.game.face, self.chance.random() < self.taps
        for step in range(0 if face == GUARD else face):
            keys = dig(self.windows, self.cards[seat - 1], self.chance)[: 1 + bool(step)]
            for window, change in zip(keys, (-1, 1), strict=False):
                self.windows[window - 1] += change
            if tapped:
                self._tap(keys)
            self._answer(keys[0])
            if self.winner:
                return

    def _tap(self, keys):
        if not self.box.view.game.bars(keys[0]):
            self._hold(keys[0])
        self._press(*keys)

    def _answer(self, window):
        box, is_open = self.box, not self.windows[window - 1] and window not in self.unheld
        if is_open != (box.view.game.open_window == window):
            if is_open and box.view.game.sure:
                self._press(ROLL)
            self._hold(window)
        if is_open:
            self.winner = self.cards.index(window) + 1 if window in self.cards else None
            self.unheld.add(window)
            self._press(self.winner or 6, ROLL)


def mash(box, chance):
    """One press or hold of any key, and a pause."""
    key = chance.choice([*box.config.panel.pins, ROLL, ROLL])
    box.hold(key, chance.choice([0.03] * 8 + [0.7, 1.3]))
    box.wait(chance.choice([0, 0, 0.6, 1.3]))
