"""Works out the view from the state."""

from typing import Final

from companion.controller.intents import Command, HasBars, Hold, MoveAgain, OneMore
from companion.controller.modes import phone_steps
from companion.controller.state import State
from companion.controller.view import News, Stop, View
from companion.game.public import status
from companion.game.rules import Phase
from companion.languages import Phrase, say, say_of

_HOLDS: Final = {OneMore: "hold_more", HasBars: "hold_not_empty", MoveAgain: "hold_move"}


def build_view(state: State) -> View:
    record, asked, keys = state.record, state.prompt.question, state.input
    question, stops, (hold, filled) = keys.shown(asked), keys.stops(asked), _holding(state)
    return View(
        question=question,
        answers=tuple(keys.answers(asked)),
        news=News(hold or state.notice, filled, _standing(state), _resumed(state, stops)),
        cues=state.cues,
        presses=state.presses,
        controls=keys.controls,
        cursor=keys.cursor(asked),
        stops=stops,
        status=status(record),
        games=record.games,
        steps=record.steps,
        score=record.score,
        names=tuple(
            "" if seat in record.robots else name
            for seat, name in enumerate(state.names.by_seat, 1)
        ),
        tells_story=state.tells_story,
        dealt=record.is_dealt,
        tracks_game=state.tracks_game,
        has_board=state.has_board,
        phone_buttons=phone_steps.buttons(state),
        resets=state.resets,
        language=question.language or state.language,
        sound=state.sound,
    )


def _holding(state: State) -> tuple[Phrase | None, float]:
    """What a key that is down will do if it stays down, and how near that is."""
    for hold, press, _, _, is_pick, _, filled in state.held:
        has_begun = filled or not (press or isinstance(hold, MoveAgain))
        if has_begun and is_pick:
            return say("hold_roll"), filled
        if not (has_begun and state.is_taken(hold)):
            continue
        if isinstance(hold, Hold) and type(hold) in _HOLDS:
            return say(_HOLDS[type(hold)], hold.place), filled
        if hold is Command.HOLD_ROLL or (hold is Command.MENU and state.prompt.is_home):
            return say("hold_roll" if hold is Command.HOLD_ROLL else "hold_menu"), filled
    return None, 0


def _standing(state: State) -> tuple[Phrase, ...]:
    """A warning stays until a press, and the rest for as long as they are true."""
    record, question = state.record, state.prompt.question
    if question.language:  # The table may not read the language that they would be in.
        return ()
    if question.is_draft:
        return ()  # They would hide how to correct.
    fault = state.faults[state.warned : state.warned + 1]
    lookers = () if record.is_solo else tuple(map(state.name, record.looked_again))
    looked = say_of("looked_again", lookers) if lookers else None
    told = (*fault, question.warning, looked, *state.troubles, _asked_about(state))
    return tuple(dict.fromkeys(filter(None, told)))


def _asked_about(state: State) -> Phrase | None:
    """An undone question about a card stays in view, so that nobody can probe in secret."""
    record, game = state.record, state.game
    if game.winner or not (windows := record.asked_about - game.unheld):
        return None
    name = "known_unheld" if windows <= record.revealed_as_unheld else "was_asked"
    return say_of(name, sorted(windows))


def _resumed(state: State, stops: tuple[Stop, ...]) -> tuple[Phrase, ...]:
    """What a pick would do has the first line, so a ring leaves room for only one."""
    is_moving = state.game.phase is Phase.MOVE and state.game.counting
    if state.resumed and is_moving and state.prompt.question.badge:  # a bar in the hand isn't saved
        return (say("resumed_move"), say("resumed_move_how"))[: 1 if stops else 2]
    return (say("resumed"),) if state.resumed else ()
