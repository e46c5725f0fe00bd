"""Everything here is told from the buzzer's pin alone."""

import itertools

import pytest

from companion.controller.view import Cue
from companion.daemon.sounds import TUNES
from companion.game.rules import FACES, GUARD
from tests.box import ROLL, UNDO

SOUND = 4


def notes(tune):
    return [(hertz, seconds) for hertz, seconds in tune if hertz]


def face_by_ear(tune):
    """A whistle has a long note. Otherwise count the beeps, which must have rests between."""
    if max(seconds for _, seconds in notes(tune)) > 0.2:
        return GUARD
    assert [bool(hertz) for hertz, _ in tune] == [True, False] * (len(tune) // 2) + [True]
    return len(notes(tune))


def shape(tune):
    """Up, down or level from each note to the next, which needs no ear for pitch."""
    pitches = [hertz for hertz, _ in notes(tune)]
    return "".join("/" if b > a else "\\" if b < a else "-" for a, b in itertools.pairwise(pitches))


@pytest.mark.parametrize("hurried", [False, True])
@pytest.mark.parametrize("face", FACES)
def test_after_the_same_rattle_the_face_is_counted_out(box, face, hurried):
    box.start(die=[face])
    box.tap(*[ROLL] * (1 + hurried))
    box.wait(2)
    rattle, count = box.heard()
    assert (rattle, face_by_ear(count)) == (TUNES[Cue.RATTLE], face)


def test_a_whole_turn_can_be_followed_by_ear(box):
    box.start(die=[3])
    box.press(ROLL)
    box.heard()
    box.press(1, 2, 3, UNDO, 2, 3, 4, 5)
    discard, pick, put, undo, *again, last = box.heard()
    assert again == [pick, put, pick]
    assert last[: len(put)] == put
    kinds = (discard, pick, put, undo, last[len(put) :])
    assert [shape(tune) for tune in kinds] == ["\\\\", "/", "", "-/", "\\"]


def test_each_accepted_press_is_heard_and_a_refusal_sounds_otherwise(box):
    box.press(3, UNDO, ROLL, 2)
    box.menu(6, UNDO)
    tick, refusal, *rest = box.heard()
    assert rest[:4] == [tick] * 4
    assert refusal != tick


def test_every_cue_has_a_short_tune_of_its_own():
    assert len(set(TUNES.values())) == len(Cue)
    assert all(sum(seconds for _, seconds in tune) < 0.85 for tune in TUNES.values())


@pytest.mark.parametrize(("presses", "tunes"), [(0, 4), (1, 2), (2, 0), (3, 4)])
def test_the_sound_tile_goes_through_all_the_die_only_and_silence(box, presses, tunes):
    box.start(die=[2])
    box.menu(*[SOUND] * presses)
    box.restart()
    box.heard()
    box.press(ROLL, 1, 2)
    assert len(box.heard()) == tunes
