"""For a box with no terminal: its version, each fault in words, and each key in turn."""

from dataclasses import replace
from functools import partial
from typing import Final

from companion import __version__
from companion.controller.intents import Command, Intent, Pressed
from companion.controller.state import Outcome, Prompt, State, go
from companion.controller.view import Ask, Cue, Question, Refusal, Say

_WAIT_FOR_KEY_S: Final = 8
_NO_FAULT: Final = (Say.UPDATED, Say.WENT_BACK)


def self_test(state: State, page: int = 0) -> Prompt:
    """From 1, each page is a fault."""
    faults = [f for f in (*state.troubles, *state.faults) if f.name not in _NO_FAULT]
    values = (__version__, state.equipment.panel.name, len(faults))
    question = Question(Ask.SELF_TEST, values, topic="self_test", roll="go_on")
    if 0 < page <= len(faults):
        name, details = faults[page - 1]
        question = question._replace(ask=Ask.FAULT, values=(page, len(faults), name, *details))
    on = go(partial(self_test, page=page + 1) if page < len(faults) else _key_test)
    back = go(partial(self_test, page=page - 1)) if page else State.home
    return Prompt(question, {Command.ROLL: on, Command.UNDO: back})


def _key_test(state: State, done: int = 0, dead: tuple[str, ...] = ()) -> Prompt:
    """Each key is under test, so only holding UNDO leaves it. A dead one is passed over in time."""
    keys = state.equipment.keys

    def go_on(state: State, dead: tuple[str, ...]) -> State:
        if done + 1 < len(keys):
            return state.go(partial(_key_test, done=done + 1, dead=dead))
        question = Question(Ask.KEYS_TESTED, dead, topic="self_test", roll="go_on")
        return state.go(lambda _: Prompt(question), Cue.REFUSAL if dead else Cue.OPEN)

    def pass_over(state: State) -> State:
        return go_on(replace(state, notice=None), (*dead, keys[done]))

    outcomes: dict[Intent, Outcome] = {Pressed(key): Refusal(Say.THAT_WAS, (key,)) for key in keys}
    outcomes[Pressed(keys[done])] = partial(go_on, dead=dead)
    question = Question(Ask.PRESS_KEY, (keys[done],), topic="self_test")
    return Prompt(question, outcomes, timer=(_WAIT_FOR_KEY_S, pass_over))
