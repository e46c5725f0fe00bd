"""Works out the view from the state."""

from companion.controller.intents import Command, Intent, OneMore, SetLanguage
from companion.controller.state import State
from companion.controller.view import News, Notice, Say, View
from companion.game.public import status
from companion.game.rules import IsNotEmpty, Move


def build_view(state: State) -> View:
    record, question = state.record, state.prompt.question
    hold, filled = _holding(state)
    news = News(
        notice=hold or state.notice,
        filled=filled,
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
        tracks_game=state.tracks_game,
        has_board=state.has_board,
        resets=state.resets,
        language=chosen.code if isinstance(chosen, SetLanguage) else state.language,
        sound=state.sound,
    )


def _holding(state: State) -> tuple[Notice | None, float]:
    """What a key that is down will do if it stays down, and how near that is."""
    for down in state.held:
        has_begun = down.filled or not (down.press or isinstance(down.hold, Move))
        if has_begun and callable(state.prompt.outcomes.get(down.hold)):
            notice = _name_hold(state, down.hold)
            return notice, down.filled if notice else 0
    return None, 0


def _name_hold(state: State, hold: Intent) -> Notice | None:
    match hold:
        case Command.HOLD_ROLL:
            return Notice(Say.HOLD_ROLL)
        case OneMore(window):
            return Notice(Say.HOLD_MORE, (window,))
        case IsNotEmpty(window):
            return Notice(Say.HOLD_NOT_EMPTY, (window,))
        case Move():
            return Notice(Say.HOLD_MOVE)
        case Command.MENU if state.prompt.is_home:
            return Notice(Say.HOLD_MENU)
    return None
