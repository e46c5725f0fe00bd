"""A careless family at a model of the real board, and how often the box's counts are true.

The family uses only what `companion.testing.Box` makes public. Its rates are assumptions.
"""

import sys
from collections import Counter
from itertools import groupby
from random import Random
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from companion.testing import Box

WINDOWS: Final = range(1, 7)
NOBODY: Final = 6
LONG_S: Final = 1.3
HOLD_S, REPEAT_S = 0.6, 0.45
TRUE_AT_LEAST: Final = 0.75
PRESSES_AT_MOST: Final = 5.3

Keys = list[int]  # a discard's window, or a move's two


class Habits(NamedTuple):
    forgets: float = 1 / 6
    enters_late: float = 3 / 4  # of the forgotten turns
    misremembers: float = 0.15  # of the late ones
    stops_half_way: float = 1 / 15
    reverses: float = 0.03  # of moves
    wrong_key: float = 0.015
    takes_up_check: float = 4 / 5
    holds_to_repeat: bool = True  # when it happens to make the same move twice running


TABLES: Final = {
    "Careless": Habits(),
    "Careless, and never holds a key to repeat": Habits(holds_to_repeat=False),
    "Careless, and never checks": Habits(takes_up_check=0),
    "Enters every turn": Habits(0, 0, 0, 0, 0, 0),
    "Enters nothing": Habits(1, 0, 0, 0, 0, 0, 0),
}


class Family:
    """`tally` counts turns and presses, and the rolls with true, false or unsure counts."""

    def __init__(self, box: Box, habits: Habits, chance: Random, players: int = 4) -> None:
        self._box, self._habits, self._chance = box, habits, chance
        self._cards = chance.sample(WINDOWS, players)
        self._board, self._unheld = dict.fromkeys(WINDOWS, 10), set[int]()
        self._has_pick = False
        self.winner: int | None = None
        self.tally: Counter[str] = Counter()

    def play(self) -> None:
        self._box.press(len(self._cards), "roll")
        while not self.winner:
            seat = self.tally["turns"] % len(self._cards) + 1
            self._check()
            self._turn(seat, self._roll(seat))
            self.tally["turns"] += 1

    def _does(self, rate: float) -> bool:
        return self._chance.random() < rate

    def _press(self, key: int | str) -> None:
        self.tally["presses"] += 1
        self._box.press(key)

    def _hold(self, window: int, seconds: float = LONG_S) -> None:
        self.tally["presses"] += 1
        self._box.hold(window, seconds)

    def _another(self, window: int) -> int:
        return self._chance.choice([other for other in WINDOWS if other != window])

    def _aim_at(self, window: int) -> int:
        return self._another(window) if self._does(self._habits.wrong_key) else window

    def _check(self) -> None:
        """The invitation is a screen that changes by itself. They then follow it, key by key."""
        before = self._box.screen
        self._box.wait(2.1)
        if self._box.screen == before or not self._does(self._habits.takes_up_check):
            return
        status = self._box.status
        draft, total = dict(zip(WINDOWS, status["windows"], strict=True)), sum(self._board.values())
        is_saved = status["sure"]
        while draft != self._board or not is_saved:
            by = -1 if sum(draft.values()) >= total else 1
            wrong = [w for w in WINDOWS if (self._board[w] - draft[w]) * by > 0]
            window = self._aim_at(wrong[0] if wrong else max(WINDOWS, key=draft.__getitem__))
            self._press(window)
            draft[window], is_saved = max(0, draft[window] + by), True

    def _roll(self, seat: int) -> int:
        """Press ROLL until the die rolls, and return how many steps it asks for."""
        revision = self._box.status["revision"]
        while (status := self._box.status)["revision"] == revision:
            self._press("roll")
        self._has_pick = False
        is_guard = status["face"] == "guard"
        self.tally["lost"] += status["player"] != (
            seat % len(self._cards) + 1 if is_guard else seat
        )
        is_true = status["windows"] == list(self._board.values())
        self.tally["unsure" if not status["sure"] else "true" if is_true else "false"] += 1
        return 0 if is_guard else int(status["face"])

    def _turn(self, seat: int, steps: int) -> None:
        habits, missed, made = self._habits, list[Keys](), list[Keys]()
        forgets = self._does(habits.forgets)
        stops = steps > 1 and self._does(habits.stops_half_way)
        entered = 0 if forgets else self._chance.randrange(1, steps) if stops else steps
        for index in range(steps):
            keys = self._move_a_bar(seat)[: 1 + bool(index)]
            for window, change in zip(keys, (-1, 1), strict=False):
                self._board[window] += change
            (made if index < entered else missed).append(keys)
            if not self._board[keys[0]] and keys[0] not in self._unheld:
                self._enter_all(made)
                made.clear()
                self._say_empty(keys[0])
                if self.winner:
                    return
        self._enter_all(made)
        if missed and forgets and self._does(habits.enters_late):
            self._enter_late(missed)

    def _move_a_bar(self, seat: int) -> Keys:
        barred = [window for window in WINDOWS if self._board[window]]
        source = self._cards[seat - 1] if self._does(0.6) else self._chance.choice(barred)
        return [source, self._another(source)]

    def _enter_late(self, steps: list[Keys]) -> None:
        if self._box.status["sure"]:
            self._press("roll")  # the next player's, which is how they find out
        if self._does(self._habits.misremembers):
            keys = self._chance.choice(steps)
            index = self._chance.randrange(len(keys))
            keys[index] = self._another(keys[index])
        self._enter_all(steps)

    def _enter_all(self, steps: list[Keys]) -> None:
        runs = [(keys, len([*run])) for keys, run in groupby(steps)]
        for keys, times in runs if self._habits.holds_to_repeat else [(k, 1) for k in steps]:
            self._enter(keys, times)

    def _enter(self, keys: Keys, times: int) -> None:
        """They don't look at the screen, but they hear it ask about an empty window."""
        for index, meant in enumerate(keys[::-1] if self._does(self._habits.reverses) else keys):
            before, key = self._box.status, self._aim_at(meant)
            if index and times > 1:
                self._hold(key, HOLD_S + REPEAT_S * (times - 2) + 0.1)
            else:
                self._press(key)
            lifts = before["phase"] == "move" and before["windows"][key - 1] > 0
            self._has_pick = lifts and not self._has_pick
            if (window := self._box.status["open_window"]) and self._board[window]:
                self._hold(window)

    def _say_empty(self, window: int) -> None:
        status = self._box.status
        if status["open_window"] != window:
            if self._has_pick:
                self._press("undo")
            if status["sure"] and status["phase"] != "roll":
                self._press("roll")
            self._hold(window)
        self._has_pick = False
        self.winner = self._cards.index(window) + 1 if window in self._cards else None
        self._unheld.add(window)
        self._press(self.winner or NOBODY)
        self._press("roll")


def play_games(habits: Habits, games: int, panel: str = "keys") -> Counter[str]:
    tally: Counter[str] = Counter()
    for seed in range(games):
        with TemporaryDirectory() as folder, Box(folder, panel=panel, seed=seed) as box:
            family = Family(box, habits, Random(f"family {seed}"))
            family.play()
            tally += family.tally + Counter(lost=box.status["winner"] != family.winner)
    return tally


def main(games: int = 60) -> int:
    print("| The table | Turns | True and sure | False, shown as sure | Unsure | Presses a turn |")
    print("|---|---|---|---|---|---|")
    tallies = {name: play_games(habits, games) for name, habits in TABLES.items()}
    for name, tally in tallies.items():
        turns = tally["turns"]
        shares = " | ".join(f"{tally[kind] / turns:.0%}" for kind in ("true", "false", "unsure"))
        print(f"| {name} | {turns:,} | {shares} | {tally['presses'] / turns:.2f} |")
    lost, tally = sum(tally["lost"] for tally in tallies.values()), tallies["Careless"]
    print(f"\nRolls or wins that the box gave to the wrong seat: {lost}")
    is_met = tally["true"] >= TRUE_AT_LEAST * tally["turns"] and not lost
    return 0 if is_met and tally["presses"] <= PRESSES_AT_MOST * tally["turns"] else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
