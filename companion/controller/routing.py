"""The controller's entry points. Each takes a state to the next, by way of its prompt."""

from random import Random
from typing import Any

from companion.controller.inputs import Input, input_for
from companion.controller.intents import Command, Enter, Intent, NewGame, SetLanguage
from companion.controller.modes import (
    cards,
    die,
    ending,
    menu,
    phone_steps,
    robot_turn,
    setup,
    turn,
)
from companion.controller.state import Equipment, Home, Ignored, Mode, Source, State
from companion.controller.view import Cue, Declined, Notice, Refusal
from companion.frozen import replace
from companion.game.record import Record
from companion.game.rules import Phase
from companion.languages import LANGUAGES
from firmware.keys.gestures import Gesture
from firmware.panels import PAD, Key, Panel


def start(
    panel: Panel,
    record: Record,
    other_game: Record | None,
    chance: Random,
    *,
    language: str,
    asks_language: bool,
    has_page: bool,
) -> State:
    keys = tuple(map(panel.label, sorted(panel.pins, key=lambda key: key is Key.ROLL)))
    tracks_game, has_buzzer = not panel.only_rolls, panel.buzzer is not None
    equipment = Equipment(
        panel.name, keys, tracks_game, has_buzzer, has_page, language, asks_language, chance
    )
    resumed = tracks_game and record.begin is not None and not record.game.winner
    return recover(
        State(equipment, {"panel": input_for(panel)}, record, other_game, resumed=resumed)
    )


def recover(state: State) -> State:
    """Back to what the record calls for, as after a restart."""
    return _settle(replace(state, picks={}).home())


def react(state: State, gesture: Gesture, source: Source = "panel") -> State:
    """Let the panel or the pad say what a gesture means, and act on that."""
    keys = state.inputs[source]
    if keys.begins(gesture):
        state = replace(_new_press(state), last_keys=source)
        if state.prompt.cut_short and keys.is_roll(gesture):
            return _settle(state.prompt.cut_short(state))
        state = _serve(_end_show(state), source)
    after, intent = state.inputs[source].read(gesture, state.prompt.question)
    cues = (Cue.TICK,) if after.pointer != state.inputs[source].pointer else state.cues
    state = replace(state, now=gesture.at, inputs={**state.inputs, source: after}, cues=cues)
    return _act(_serve(state, source), intent) if intent else state


def plug(state: State, present: bool) -> State:
    """A number pad has come or gone. Whatever it had begun is forgotten."""
    inputs: dict[Source, Input] = {"panel": state.inputs["panel"]}
    inputs |= {"pad": Input(PAD)} if present else {}
    if state.last_keys == "pad":
        state = _act(state, Command.LET_GO)
    state = replace(state, source="pad").with_pick(None)
    source: Source = "pad" if present else "panel"
    return _settle(replace(state, inputs=inputs, last_keys=source, source=source))


def linger(state: State) -> State:
    """The key that is down has stayed down for longer than a press."""
    keys = replace(state.input, down=state.input.down and state.input.down._replace(lingers=True))
    return replace(state, inputs={**state.inputs, state.last_keys: keys})


def enter(state: State, entry: Enter) -> State | Declined:
    after = phone_steps.enter(replace(state, cues=()), entry)
    if isinstance(after, Declined):
        return after
    cues = after.cues or (Cue.TICK,)
    return _settle(replace(after, resumed=False, presses=state.presses + 1, cues=cues))


def act(state: State, intent: Intent, now: float) -> State:
    """An intent that comes from no key, such as a click on the simulator's board."""
    state = replace(_new_press(state), now=now)
    if isinstance(intent, NewGame):
        return _settle(setup.begin_anew(state, intent))
    if isinstance(intent, SetLanguage):
        return _settle(state.set(language=intent.code)) if intent.code in LANGUAGES else state
    return _act(_serve(_end_show(state), "page"), intent)


def time_up(state: State) -> State:
    return _settle(state.prompt.timer[1](state)) if state.prompt.timer else state


def answer(state: State, result: Any) -> State:
    return _settle(state.prompt.job[1](state, result)) if state.prompt.job else state


def report(state: State, faults: tuple[Notice, ...], troubles: tuple[Notice, ...]) -> State:
    """New `faults` are the next to be shown. `troubles` are all that there are now."""
    faults = (*state.faults[: state.warned], *faults, *state.faults[state.warned :])
    return _settle(replace(state, faults=faults, troubles=troubles))


def _new_press(state: State) -> State:
    """A press clears what was said of the last one. A warning waits until it has been in view."""
    was_in_view = state.prompt.is_home and not state.notice
    warned = min(len(state.faults), state.warned + was_in_view)
    return replace(state, notice=None, warned=warned, resumed=False, presses=state.presses + 1)


def _end_show(state: State) -> State:
    if cut_short := state.prompt.cut_short:
        return replace(_settle(cut_short(state)), cues=())
    return state


def _serve(state: State, source: Source) -> State:
    """Make the prompt one that this input can answer."""
    return state if source == state.source else _ask(replace(state, source=source))


def _act(before: State, intent: Intent) -> State:
    outcome = before.prompt.outcomes.get(intent, Ignored())
    too_soon = intent is Command.ROLL and before.now < before.rolled_at + die.LANDING_S
    if too_soon or isinstance(outcome, Ignored):
        return before
    if isinstance(outcome, Refusal):
        return before.refuse(outcome)
    if intent in (Command.WAIT, Command.LET_GO):  # neither is a press, so neither has a sound
        return _settle(outcome(before))
    state = replace(before, cues=()) if before.cues else before
    if (after := outcome(state)) is state:
        return before
    if intent is Command.MENU and before.prompt.is_home:
        after = after.go(menu.menu)
    if not after.cues:
        after = replace(after, cues=(Cue.UNDO if intent is Command.UNDO else Cue.TICK,))
    return _settle(after)


def _settle(state: State) -> State:
    """A half-made move ends with its turn. Until then, the box asks for its other half."""
    if state.picks and state.game.phase is not Phase.MOVE:
        state = replace(state, picks={})
    if state.picks and state.source not in state.picks:
        state = replace(state, source=next(iter(state.picks)))
    return _ask(state)


def _ask(state: State) -> State:
    mode = _home(state) if isinstance(state.mode, Home) else state.mode
    prompt, inputs = mode(state), state.inputs
    if inputs["panel"].pointer and prompt.screen != state.prompt.screen:
        inputs = {**inputs, "panel": replace(inputs["panel"], pointer=None)}
    return replace(state, mode=mode, prompt=prompt, inputs=inputs)


def _home(state: State) -> Mode:
    """The mode that the record alone calls for, and so the one that a restart comes back to."""
    record, game, equipment = state.record, state.game, state.equipment
    if equipment.asks_language and not (record.settings.language or record.begin):
        return setup.choose_language
    if not equipment.tracks_game:
        return die.die_only
    if not record.begin:
        return setup.set_up
    if record.dealing_to:
        return cards.deal_to(record.dealing_to)
    if game.phase is Phase.OVER:
        return ending.won
    if game.phase is Phase.CLAIM:
        return ending.reveal if record.cards else ending.claim
    return robot_turn.robot_mode(state) if game.seat in record.robots else turn.person_mode(game)
