"""A roll, from the tumble to the face at rest, and the panel that does nothing else."""

from dataclasses import replace
from typing import Final

from companion.controller.intents import Command
from companion.controller.question import Die, ask
from companion.controller.state import Prompt, State, go
from companion.controller.view import Cue
from companion.game.public import last_face
from companion.game.record import Toss
from companion.game.rules import FACES, GUARD, Face, Roll, Step
from companion.languages import Phrase, say

LANDING_S: Final = 1.2  # from the press until the face gives way, and ROLL counts again
_TUMBLE_S: Final = 0.45
_TOSSES_IN_A_RECORD: Final = 250  # keeps the replay at start-up short


def roll_die(state: State, *first: Step) -> State:
    """The face is saved before the tumble begins, in one action with the steps in `first`."""
    face = state.record.face_to_come or state.equipment.chance.choice(FACES)
    state = replace(state, hands=state.hands.freed())
    return state.play(*first, Roll(face)).go(_tumble, Cue.RATTLE)


def die_only(state: State) -> Prompt:
    face = last_face(state.record)
    die = Die("resting", face, say("two_lines", say("last_roll"), _meaning(face)) if face else None)
    question = ask("die", layout=die, answers={Command.ROLL: say("to_roll")}, pace="routine")
    return Prompt(question, {Command.ROLL: _toss}, is_home=True)


def _toss(state: State) -> State:
    unfinished = state.record.begin and not state.game.winner  # on another panel
    if len(state.record.tosses) >= _TOSSES_IN_A_RECORD and not unfinished:
        state = state.next_record()
    return state.log(Toss(state.equipment.chance.choice(FACES))).go(_tumble, Cue.RATTLE)


def _tumble(state: State) -> Prompt:
    cue, roller = Cue(f"face_{last_face(state.record)}"), _roller(state)
    question = ask("rolling", seat=roller) if roller else ask("die_rolling", heading=say("rolling"))
    question = question._replace(layout=Die("tumbling"), badge=True, pace="fleeting", animated=True)
    timer = (_TUMBLE_S, go(_landed, cue))
    return Prompt(question, timer=timer, cut_short=lambda state: state.home(cue))


def _landed(state: State) -> Prompt:
    face, roller = last_face(state.record), _roller(state)
    name, die = "landed_guard" if face == GUARD else "landed", Die("landed", face)
    question = ask(name, face, state.name(roller)) if roller else ask("die_landed")
    question = question._replace(
        instruction=_meaning(face), layout=die, seat=roller, pace="fleeting"
    )
    return Prompt(question, timer=(LANDING_S - _TUMBLE_S, State.home), cut_short=State.home)


def _meaning(face: Face | None) -> Phrase:
    return say("face_more", face - 1) if isinstance(face, int) and face > 1 else say(f"face_{face}")


def _roller(state: State) -> int | None:
    return state.game.roller if state.tracks_game else None
