"""Pages that only tell: the rules, and whether the die is fair."""

from random import Random
from typing import Final

from companion.controller.requests import CountFaces
from companion.controller.state import Mode, Question, State
from companion.controller.view import Ask
from companion.frozen import frozen
from companion.game.public import Summary

RULES: Final = ("goal", "set_up", "guard", "discard", "moves", "nobody", "bluff")


@frozen
class Rules(Mode):
    page: int = 1

    def question(self, state: State) -> Question:
        return Question(Ask.RULES, (RULES[self.page - 1], self.page, len(RULES)))

    def roll(self, state: State, chance: Random) -> State:
        return state.go(Rules(self.page + 1)) if self.page < len(RULES) else state.home()

    def undo(self, state: State) -> State:
        return state.go(Rules(self.page - 1)) if self.page > 1 else state.home()


@frozen
class Fairness(Mode):
    counts: tuple[int, ...] = ()

    def question(self, state: State) -> Question:
        return Question(Ask.FAIRNESS if self.counts else Ask.WAITING, self.counts)

    def request(self, state: State) -> CountFaces | None:
        return None if self.counts else CountFaces(Summary.of(state.record))

    def answer(self, state: State, result: tuple[int, ...]) -> State:
        return state.go(Fairness(result))
