"""For a box with no terminal: its version, each fault in words, and each key in turn."""

from dataclasses import replace
from random import Random

from companion import __version__
from companion.controller.intents import Pressed
from companion.controller.state import Mode, Question, State
from companion.controller.view import Ask, Cue, Notice, Say
from companion.frozen import frozen


def _faults(state: State) -> tuple[Notice, ...]:
    return tuple(f for f in (*state.troubles, *state.faults) if f.name is not Say.UPDATED)


@frozen
class SelfTest(Mode):
    page: int = 0  # from 1, a fault

    def question(self, state: State) -> Question:
        faults = _faults(state)
        if not 0 < self.page <= len(faults):
            return Question(Ask.SELF_TEST, (__version__, state.equipment.panel, len(faults)))
        fault = faults[self.page - 1]
        return Question(Ask.FAULT, (self.page, len(faults), fault.name, *fault.values))

    def roll(self, state: State, chance: Random) -> State:
        return state.go(SelfTest(self.page + 1) if self.page < len(_faults(state)) else KeyTest())

    def undo(self, state: State) -> State:
        return state.go(SelfTest(self.page - 1)) if self.page else state.home()


@frozen
class KeyTest(Mode):
    """No key can leave it, since each is under test. A dead one is passed over in time."""

    done: int = 0
    dead: tuple[str, ...] = ()
    lasts = 8

    def question(self, state: State) -> Question:
        return Question(Ask.PRESS_KEY, (self._wanted(state),))

    def choices(self, state: State) -> tuple[Pressed, ...]:
        return (Pressed(self._wanted(state)),)

    def choose(self, state: State, choice: Pressed) -> State:
        if choice.label != self._wanted(state):
            return state.go(self, Cue.REFUSAL).tell(Say.THAT_WAS, choice.label)
        return self._next(state)

    def time_up(self, state: State, chance: Random) -> State:
        failed = replace(self, dead=(*self.dead, self._wanted(state)))
        return failed._next(replace(state, notice=None))

    def _wanted(self, state: State) -> str:
        return state.equipment.keys[self.done]

    def _next(self, state: State) -> State:
        if self.done + 1 < len(state.equipment.keys):
            return state.go(replace(self, done=self.done + 1))
        return state.go(KeysTested(self.dead), Cue.REFUSAL if self.dead else Cue.OPEN)


@frozen
class KeysTested(Mode):
    dead: tuple[str, ...]

    def question(self, state: State) -> Question:
        return Question(Ask.KEYS_TESTED, self.dead)
