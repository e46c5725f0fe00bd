"""Pages that only tell: the rules, and whether the die is fair."""

from functools import partial
from typing import Final

from companion.controller.intents import Command
from companion.controller.question import GO_BACK, GO_ON, IN_MENU, Picture, Question, ask
from companion.controller.requests import Request
from companion.controller.state import Action, Prompt, State, go
from companion.game.fairness import verdict
from companion.game.public import Summary
from companion.languages import say

RULES: Final = ("goal", "set_up", "roll", "moves", "nobody", "bluff", "correct")


def rules(state: State, page: int = 1) -> Prompt:
    pages = len(RULES) - (not state.has_board)

    def turn_to(other: int) -> Action:
        return go(partial(rules, page=other)) if 0 < other <= pages else State.home

    name = RULES[page - 1]
    title, text = say(f"rules_{name}"), say(f"rules_{name}_text")
    question = ask("rule", page, pages, text, title, layout=Picture(name, text))
    question = question._replace(
        heading=say("pair", say("title_rules"), title), answers=GO_ON | GO_BACK
    )
    return Prompt(question, {Command.ROLL: turn_to(page + 1), Command.UNDO: turn_to(page - 1)})


def count_faces(state: State) -> Prompt:
    def show(state: State, counts: tuple[int, ...]) -> State:
        return state.go(partial(fairness, counts=counts))

    question, current = ask("waiting", heading=IN_MENU, pace="fleeting"), Summary.of(state.record)
    return Prompt(question, job=(Request(current, 60, current.faces), show))


def fairness(_: State, counts: tuple[int, ...]) -> Prompt:
    chart, rolls = Picture("chart", None, counts), say("rolls", sum(counts))
    return Prompt(Question(say(verdict(counts)), rolls, chart, GO_ON, heading=IN_MENU))
