"""Works out the view from the state."""

from companion.controller.intents import SetLanguage
from companion.controller.state import State
from companion.controller.view import News, View
from companion.game.public import status


def build_view(state: State) -> View:
    record, question = state.record, state.prompt.question
    news = News(
        notice=state.notice,
        warning=state.faults[state.warned] if state.warned < len(state.faults) else None,
        troubles=state.troubles,
        looked=record.looked_again,
        asked=record.asked - state.game.unheld,
        resumed=state.resumed,
    )
    chosen = question.chosen
    return View(
        question=question,
        news=news,
        cues=state.cues,
        presses=state.presses,
        controls=state.input.controls,
        cursor=state.input.cursor(question),
        status=status(record),
        games=record.games,
        steps=record.steps,
        score=record.score,
        dealt=record.is_dealt,
        language=chosen.code if isinstance(chosen, SetLanguage) else state.language,
        sound=state.sound,
    )
