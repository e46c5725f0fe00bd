"""Pages that only tell: the rules, and whether the die is fair."""

from functools import partial
from typing import Final

from companion.controller.intents import Command
from companion.controller.requests import CountFaces
from companion.controller.state import Action, Prompt, State, go
from companion.controller.view import Ask, Question
from companion.game.public import Summary

RULES: Final = ("goal", "set_up", "roll", "moves", "nobody", "bluff", "correct")


def rules(state: State, page: int = 1) -> Prompt:
    pages = len(RULES) - (not state.has_board)

    def turn_to(other: int) -> Action:
        return go(partial(rules, page=other)) if 0 < other <= pages else State.home

    values = (RULES[page - 1], page, pages)
    question = Question(Ask.RULES, values, topic="rules", roll="go_on", undo="go_back")
    return Prompt(question, {Command.ROLL: turn_to(page + 1), Command.UNDO: turn_to(page - 1)})


def count_faces(state: State) -> Prompt:
    def show(state: State, counts: tuple[int, ...]) -> State:
        return state.go(
            lambda _: Prompt(Question(Ask.FAIRNESS, counts, topic="menu", roll="go_on"))
        )

    question = Question(Ask.WAITING, topic="menu", pace="fleeting")
    return Prompt(question, job=(CountFaces(Summary.of(state.record)), show))
