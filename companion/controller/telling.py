"""Works out the view from the state."""

from companion.controller.intents import Command, Intent, Pressed
from companion.controller.modes.robot_turn import RobotRolls
from companion.controller.modes.setup import ChooseLanguage
from companion.controller.state import State
from companion.controller.view import Offer, View
from companion.game.public import status
from companion.game.record import Look, Record
from companion.game.rules import Phase, Recount, Roll

_COMMANDS = (Command.ROLL, Command.UNDO, Command.MENU)


def offer(state: State) -> Offer:
    mode = state.mode
    takes: list[Intent] = [Command.WAIT] if isinstance(mode, RobotRolls) else []
    refuses = []
    for intent in (*_COMMANDS, *mode.choices(state)):
        if not mode.refusal(state, intent):
            takes.append(intent)
        elif not isinstance(intent, Command | Pressed):
            refuses.append(intent)
    holds, chosen = mode.holds(state), mode.chosen(state)
    return Offer(tuple(takes), tuple(refuses), holds, mode.dial, chosen, mode.yes_or_no)


def view(state: State) -> View:
    record, mode, settings = state.record, state.mode, state.record.settings
    question, board, on_offer = mode.question(state), mode.board(state), offer(state)
    looked = {event.seat for event in record.asides if isinstance(event, Look)}
    return View(
        *question,
        offer=on_offer,
        cursor=state.input.cursor(on_offer),
        controls=state.input.controls,
        notice=state.notice,
        warning=state.faults[state.warned] if state.warned < len(state.faults) else None,
        troubles=state.troubles,
        looked=tuple(sorted(filter(record.looks_again, looked))),
        resumed=state.resumed,
        cues=state.cues,
        presses=state.presses,
        counts=board.windows,
        unheld=board.unheld,
        asked=record.asked - state.game.unheld,
        changes=_changes(record),
        score=record.score,
        status=status(record),
        games=record.games,
        steps=record.steps,
        game=state.game,
        language=mode.code if isinstance(mode, ChooseLanguage) else state.language,
        sound=state.sound,
        dealt=bool(record.cards if record.begin else settings.dealt or settings.robots),
    )


def _changes(record: Record) -> tuple[int, ...]:
    """From the last roll to now, if the turn is over and was tapped to its end."""
    game = before = record.game
    if game.phase is Phase.ROLL:
        for index in reversed(range(len(record.steps))):
            if isinstance(step := record.steps[index], Roll | Recount):
                before = record.games[index] if isinstance(step, Roll) else game
                break
    return tuple(now - then for now, then in zip(game.windows, before.windows, strict=True))
