"""A careless family at a model of the real board, and how often the box's counts are true.

The family knows only what the status says. Its rates are assumptions.
"""

import sys
from collections import Counter
from itertools import groupby
from operator import sub
from random import Random
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

from benchmarks.tables import heading, row
from companion.controller.intents import Command, Intent, Window
from companion.testing import Box

WINDOWS: Final = range(1, 7)
NOBODY: Final = 6
LONG_S: Final = 1.1
HOLD_S, REPEAT_S = 1.0, 0.45
TRUE_AT_LEAST: Final = 0.78
PRESSES_AT_MOST: Final = 5.8
FEW_KEYS_AT_MOST: Final = {"button": 16, "knob": 5.5}  # for a table that enters every turn

Keys = list[int]  # a discard's window, or a move's two


class Habits(NamedTuple):
    forgets: float = 1 / 6
    enters_late: float = 3 / 4  # of the forgotten turns
    misremembers: float = 0.15  # of the late ones
    stops_half_way: float = 1 / 15
    reverses: float = 0.03  # of moves
    wrong_key: float = 0.015
    takes_up_offer: float = 4 / 5  # of a correction
    holds_to_repeat: bool = False  # when it happens to make the same move twice running
    counts: bool = True
    notices: float = 0  # of the turns whose marks on the screen are wrong, and then undoes them


TABLES: Final = {
    "Careless": Habits(),
    "Careless, and holds a key to repeat a move": Habits(holds_to_repeat=True),
    "Careless, and undoes half of the turns that the screen shows wrongly": Habits(notices=0.5),
    "Careless, and never corrects": Habits(takes_up_offer=0),
    "Enters every turn": Habits(0, 0, 0, 0, 0, 0),
    "Chose not to count": Habits(1, 0, 0, 0, 0, 0, 0, counts=False),
}


class Family:
    """`tally` counts turns and presses, and the rolls with true, false or unsure counts."""

    def __init__(self, box: Box, habits: Habits, chance: Random, players: int = 4) -> None:
        self._box, self._habits, self._chance = box, habits, chance
        self._cards = chance.sample(WINDOWS, players)
        self._board, self._unheld = dict.fromkeys(WINDOWS, 10), set[int]()
        self.winner: int | None = None
        self.tally: Counter[str] = Counter()

    def play(self) -> None:
        self._press(len(self._cards))
        if not self._habits.counts:
            self._press(1)
        self._press("roll")
        self.tally.clear()
        while not self.winner:
            seat = self.tally["turns"] % len(self._cards) + 1
            self._correct(seat)
            self._turn(seat, self._roll(seat))
            self.tally["turns"] += 1

    def _does(self, rate: float) -> bool:
        return self._chance.random() < rate

    def _press(self, key: int | str) -> None:
        if isinstance(self._box, FewKeys):
            self._mean(self._box, key, is_held=False)
        else:
            self.tally["presses"] += 1
            self._box.press(key)

    def _hold(self, key: int | str, seconds: float = LONG_S) -> None:
        if isinstance(self._box, FewKeys):
            self._mean(self._box, key, is_held=True)
        else:
            self.tally["presses"] += 1
            self._box.hold(key, seconds)

    def _mean(self, box: "FewKeys", key: int | str, is_held: bool) -> None:
        box.presses = 0
        box.mean(key, is_held)
        self.tally["presses"] += box.presses

    def _another(self, window: int) -> int:
        return self._chance.choice([other for other in WINDOWS if other != window])

    def _aim_at(self, window: int) -> int:
        return self._another(window) if self._does(self._habits.wrong_key) else window

    def _correct(self, seat: int) -> None:
        """They compare the counts with the board only when the screen offers a correction."""
        status = self._box.status
        is_quiet = status["face"] == "guard" or seat == 1 or not status["sure"]
        is_offered = status["phase"] == "roll" and status["face"] and is_quiet
        if not (is_offered and self._does(self._habits.takes_up_offer)):
            return
        draft = dict(zip(WINDOWS, status["windows"], strict=True))
        if draft == self._board and status["sure"]:
            return
        self._press(1)
        while draft != self._board:
            meant = max(
                WINDOWS, key=lambda w: (draft[w] > self._board[w], draft[w] != self._board[w])
            )
            window, by = self._aim_at(meant), 1 if draft[meant] < self._board[meant] else -1
            (self._hold if by > 0 else self._press)(window)
            draft[window] = max(0, draft[window] + by)
        self._hold("roll")
        if self._box.status["revision"] == status["revision"]:  # it asks about the total
            self._hold("roll")

    def _roll(self, seat: int) -> int:
        """Press ROLL until the die rolls, and return how many steps it asks for."""
        revision = self._box.status["revision"]
        while (status := self._box.status)["revision"] == revision:
            self._press("roll")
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
        shown, board = self._box.status["windows"], list(self._board.values())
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
            self._enter_late([keys.copy() for keys in missed])
        if habits.notices and len(made + missed) == steps:  # no empty window came between
            self._check_marks(seat, made + missed, shown, board)

    def _check_marks(
        self, seat: int, steps: list[Keys], shown: list[int], board: list[int]
    ) -> None:
        """Once a turn has ended on the box, its screen shows the changes that were entered."""
        status = self._box.status
        marks = list(map(sub, status["windows"], shown))
        if status["phase"] != "roll" or marks == list(map(sub, self._board.values(), board)):
            return
        if self._does(self._habits.notices):
            while (self._box.status["phase"], self._box.status["player"]) != ("remove", seat):
                self._press("undo")
            self._enter_all(steps)

    def _move_a_bar(self, seat: int) -> Keys:
        barred = [window for window in WINDOWS if self._board[window]]
        source = self._cards[seat - 1] if self._does(0.6) else self._chance.choice(barred)
        return [source, self._another(source)]

    def _enter_late(self, steps: list[Keys]) -> None:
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
            key = self._aim_at(meant)
            if index and times > 1:
                self._hold(key, HOLD_S + REPEAT_S * (times - 2) + 0.1)
            else:
                self._press(key)
            if (window := self._box.status["open_window"]) and self._board[window]:
                self._hold(window)

    def _say_empty(self, window: int) -> None:
        before = self.tally["presses"]
        if self._box.status["open_window"] != window:
            if self._habits.counts:
                self._hold("undo")
                self._press(1)
                self._press(3)
            self._press(window)
            self._hold("roll")
        self.winner = self._cards.index(window) + 1 if window in self._cards else None
        self._unheld.add(window)
        self._press(self.winner or NOBODY)
        self._press("roll")
        self.tally["for empty windows"] += self.tally["presses"] - before


class FewKeys(Box):
    """Gives what the family means by each of the eight keys, and counts the presses for that."""

    presses = 0

    def down(self, key: int | str) -> None:
        self.presses += key not in ("left", "right")
        super().down(key)

    def mean(self, key: int | str, is_held: bool) -> None:
        question = self._daemon.state.prompt.question
        meant: Intent | None
        if isinstance(key, int):
            meant = question.holds.get(key) if is_held else question.choices.get(key)
        elif key == "roll":
            meant = Command.HOLD_ROLL if is_held else Command.ROLL
        else:
            meant = Command.MENU if is_held else Command.UNDO
        if meant and (meant in question.takes or isinstance(meant, Window)):
            self._give(meant)
        else:  # That key would have done nothing, and costs them one press.
            self.presses += 1


def play_games(habits: Habits, games: int, panel: str = "keys") -> Counter[str]:
    tally: Counter[str] = Counter()
    for seed in range(games):
        build = FewKeys if panel in FEW_KEYS_AT_MOST else Box
        with TemporaryDirectory() as folder, build(folder, panel=panel, seed=seed) as box:
            family = Family(box, habits, Random(f"family {seed}"))
            family.play()
            tally += family.tally + Counter(lost=box.status["winner"] != family.winner)
    return tally


def _compare_panels(games: int, on_keys: dict[str, Counter[str]]) -> bool:
    tables, is_met = ("Enters every turn", "Careless", "Chose not to count"), True
    heading("Presses a turn", *tables)
    for panel in ("keys", *FEW_KEYS_AT_MOST):
        tallies = [
            on_keys[t] if panel == "keys" else play_games(TABLES[t], games, panel) for t in tables
        ]
        presses = [tally["presses"] / tally["turns"] for tally in tallies]
        row(f"`{panel}`", *(f"{figure:.2f}" for figure in presses))
        is_met &= presses[0] <= FEW_KEYS_AT_MOST.get(panel, PRESSES_AT_MOST)
        is_met &= not any(tally["lost"] for tally in tallies)
    return is_met


def main(games: int = 60) -> int:
    print(
        "| The table | Turns | True and sure | False, shown as sure | Unsure | Presses a turn |",
        end="",
    )
    print(" Of those, for empty windows |\n|---|---|---|---|---|---|---|")
    tallies = {name: play_games(habits, games) for name, habits in TABLES.items()}
    for name, tally in tallies.items():
        turns = tally["turns"]
        shares = " | ".join(f"{tally[kind] / turns:.0%}" for kind in ("true", "false", "unsure"))
        presses = " | ".join(f"{tally[k] / turns:.2f}" for k in ("presses", "for empty windows"))
        print(f"| {name} | {turns:,} | {shares} | {presses} |")
    panels_are_met = _compare_panels(games, tallies)
    lost, tally = sum(tally["lost"] for tally in tallies.values()), tallies["Careless"]
    print(f"\nRolls or wins that the box gave to the wrong seat: {lost}")
    is_met = tally["true"] >= TRUE_AT_LEAST * tally["turns"] and not lost and panels_are_met
    return 0 if is_met and tally["presses"] <= PRESSES_AT_MOST * tally["turns"] else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
