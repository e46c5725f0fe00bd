"""The controller's entry points. Each takes a state to the next."""

from dataclasses import replace
from random import Random
from typing import Any

from companion.controller.inputs import input_for
from companion.controller.intents import Command, Hold, Intent, NewGame, Pressed, SetLanguage
from companion.controller.modes.cards import Dealing
from companion.controller.modes.die import LANDING_S, DieOnly, Rolled
from companion.controller.modes.ending import Claim, Reveal, Won
from companion.controller.modes.menu import Menu
from companion.controller.modes.robot_turn import robot_mode
from companion.controller.modes.setup import ChooseLanguage, Setup, begin_anew
from companion.controller.modes.turn import person_mode
from companion.controller.state import HOME, IGNORED, Equipment, Mode, State
from companion.controller.telling import offer
from companion.controller.view import Cue
from companion.game.record import Record
from companion.game.rules import Phase
from companion.languages import LANGUAGES
from firmware.keys.gestures import Gesture
from firmware.panels import Key, Panel


def start(
    panel: Panel,
    record: Record,
    neighbour: Record | None = None,
    *,
    language: str = "en",
    asks_language: bool = False,
    has_page: bool = False,
) -> State:
    keys = tuple(map(panel.label, sorted(panel.pins, key=lambda key: key is Key.ROLL)))
    tracks_game, has_buzzer = not panel.only_rolls, panel.buzzer is not None
    equipment = Equipment(
        panel.name, keys, tracks_game, has_buzzer, has_page, language, asks_language
    )
    resumed = tracks_game and record.begin is not None and not record.game.winner
    return recover(State(equipment, input_for(panel), record, neighbour, resumed=resumed))


def recover(state: State) -> State:
    """Back to what the record calls for, as after a restart."""
    return _settle(state, state.home())


def react(state: State, gesture: Gesture, chance: Random) -> State:
    """Let the panel say what a gesture means, and act on that."""
    if state.input.begins(gesture):
        state = _new_press(state)
        if isinstance(state.mode, Rolled):  # ROLL only ends the animation, and other keys count
            ended = _settle(state, state.mode.cut_short(state))
            if state.input.is_roll(gesture):
                return ended
            state = replace(ended, cues=())
    after, intent = state.input.read(gesture, offer(state))
    moved = after.pointer != state.input.pointer
    state = replace(state, now=gesture.at, input=after, cues=(Cue.TICK,) if moved else state.cues)
    return _act(state, intent, chance) if intent else state


def act(state: State, intent: Intent, now: float, chance: Random) -> State:
    """An intent that comes from no key, such as a click on the simulator's board."""
    state = replace(_new_press(state), now=now)
    if isinstance(intent, NewGame):
        return _settle(state, begin_anew(state, intent, chance))
    if isinstance(intent, SetLanguage):
        return state.set(language=intent.code) if intent.code in LANGUAGES else state
    if isinstance(state.mode, Rolled):
        state = replace(_settle(state, state.mode.cut_short(state)), cues=())
    return _act(state, intent, chance)


def time_up(state: State, chance: Random) -> State:
    return _settle(state, state.mode.time_up(state, chance))


def answer(state: State, result: Any) -> State:
    return _settle(state, state.mode.answer(state, result))


def _new_press(state: State) -> State:
    """A press clears what was said of the last one. A warning waits until it has been in view."""
    was_in_view = state.mode.rests and not state.notice
    warned = min(len(state.faults), state.warned + was_in_view)
    return replace(state, notice=None, warned=warned, resumed=False, presses=state.presses + 1)


def _act(before: State, intent: Intent, chance: Random) -> State:
    state, mode = replace(before, cues=()) if before.cues else before, before.mode
    if intent is Command.ROLL and state.now < state.rolled_at + LANDING_S:
        return before
    if intent is Command.WAIT:  # or a robot's roll could come between the press and the tap
        return before.go(robot_mode(before, wait=True))
    if intent is Command.LET_GO:
        return _settle(before, mode.let_go(before))
    if (why := mode.refusal(state, intent)) is IGNORED:
        return before
    if why:
        return replace(state, notice=why, cues=(Cue.REFUSAL,))
    after = _carry_out(state, intent, chance)
    if after is state:
        return before
    if not after.cues:
        after = replace(after, cues=(Cue.UNDO if intent is Command.UNDO else Cue.TICK,))
    return _settle(state, after)


def _carry_out(state: State, intent: Intent, chance: Random) -> State:
    mode = state.mode
    if intent is Command.ROLL:
        return mode.roll(state, chance)
    if intent is Command.UNDO:
        return mode.undo(state)
    if intent is Command.MENU:
        return mode.leave(state).go(Menu()) if mode.rests else mode.leave(state)
    if isinstance(intent, Pressed) or intent in mode.choices(state):
        return mode.choose(state, intent)
    return mode.hold(state, intent) if isinstance(intent, Hold) else state


def _settle(before: State, state: State) -> State:
    if state.mode is HOME:
        state = state.go(_home(state))
    if state.mode.screen != before.mode.screen:
        state = replace(state, input=replace(state.input, pointer=None))
    return state


def _home(state: State) -> Mode:
    """The mode that the record alone calls for, and so the one that a restart comes back to."""
    record, game, equipment = state.record, state.game, state.equipment
    if equipment.asks_language and not (record.settings.language or record.begin):
        return ChooseLanguage(state.language)
    if not equipment.tracks_game:
        return DieOnly()
    if not record.begin:
        return Setup()
    if record.dealing_to:
        return Dealing(record.dealing_to)
    if game.phase is Phase.OVER:
        return Won()
    if game.phase is Phase.CLAIM:
        return Reveal() if record.cards else Claim()
    return robot_mode(state) if game.seat in record.robots else person_mode(game)
