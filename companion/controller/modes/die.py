"""A roll, from the tumble to the face at rest, and the panel that does nothing else."""

from dataclasses import replace
from random import Random
from typing import Final

from companion.controller.state import Mode, Question, State
from companion.controller.view import Ask, Cue
from companion.game.public import last_face
from companion.game.record import Toss
from companion.game.rules import FACES, Roll

LANDING_S: Final = 1.2  # from the press until the face gives way, and ROLL counts again
_TUMBLE_S: Final = 0.45
_TOSSES_IN_A_RECORD: Final = 250  # keeps the replay at start-up short


def roll_die(state: State, chance: Random) -> State:
    face = state.record.face_to_come or chance.choice(FACES)
    return state.log(Roll(face)).go(Tumble(), Cue.RATTLE)


def press_roll(state: State, chance: Random) -> State:
    """A roll by hand, which a second press too soon must not follow with another."""
    return replace(roll_die(state, chance), rolled_at=state.now)


class Rolled(Mode):
    """The face is already saved. Any press ends the show."""

    is_a_show = True

    def cut_short(self, state: State) -> State:
        return state.home()

    def _seat(self, state: State) -> int | None:
        return state.game.roller if state.equipment.tracks_game else None


class Tumble(Rolled):
    lasts = _TUMBLE_S
    animated = True

    def question(self, state: State) -> Question:
        return Question(Ask.ROLLING, seat=self._seat(state))

    def time_up(self, state: State, chance: Random) -> State:
        return self.cut_short(state).go(Landed())

    def cut_short(self, state: State) -> State:
        return state.home(Cue(f"face_{last_face(state.record)}"))


class Landed(Rolled):
    lasts = LANDING_S - _TUMBLE_S

    def question(self, state: State) -> Question:
        return Question(Ask.LANDED, (last_face(state.record) or 0,), self._seat(state))

    def time_up(self, state: State, chance: Random) -> State:
        return state.home()


class DieOnly(Mode):
    rests = True

    def question(self, state: State) -> Question:
        return Question(Ask.DIE)

    def roll(self, state: State, chance: Random) -> State:
        unfinished = state.record.begin and not state.game.winner  # on another panel
        if len(state.record.tosses) >= _TOSSES_IN_A_RECORD and not unfinished:
            state = state.next_record()
        return state.log(Toss(chance.choice(FACES))).go(Tumble(), Cue.RATTLE)
