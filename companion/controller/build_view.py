"""Works out the view from the state."""

from companion.controller.intents import Command, SetLanguage
from companion.controller.state import State
from companion.controller.view import News, Notice, Say, View
from companion.game.public import status
from companion.game.rules import IsEmpty, IsNotEmpty, Move


def build_view(state: State) -> View:
    record, question = state.record, state.prompt.question
    news = News(
        notice=_holding(state) or state.notice,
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
        tracks_game=state.equipment.tracks_game,
        resets=state.resets,
        language=chosen.code if isinstance(chosen, SetLanguage) else state.language,
        sound=state.sound,
    )


def _holding(state: State) -> Notice | None:
    """What the key that is down will do if it stays down."""
    down = state.input.down
    match down.hold if down and down.lingers and down.hold in state.prompt.outcomes else None:
        case IsEmpty(window):
            return Notice(Say.HOLD_EMPTY, (window,))
        case IsNotEmpty(window):
            return Notice(Say.HOLD_NOT_EMPTY, (window,))
        case Move():
            return Notice(Say.HOLD_MOVE)
        case Command.MENU if state.prompt.is_home:
            return Notice(Say.HOLD_MENU)
    return None
