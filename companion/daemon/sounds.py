"""What each cue sounds like. Small buzzers are loudest between 1 and 4 kHz."""

from itertools import chain
from typing import Final

from companion.controller.view import Cue, View
from firmware.sound.buzzer import Tune


def _beeps(count: int) -> Tune:
    """Slow enough for a child to count."""
    return ((2400, 0.07), (0, 0.1)) * (count - 1) + ((2400, 0.07),)


DIE: Final[dict[Cue, Tune]] = {
    # A rattle that slows down.
    Cue.RATTLE: (
        (2100, 0.02), (0, 0.02), (1700, 0.02), (0, 0.04), (2300, 0.02), (0, 0.06), (1900, 0.02),
    ),
    # A whistle: short, then long.
    Cue.FACE_GUARD: ((3100, 0.08), (0, 0.04), (3100, 0.3)),
    **{Cue(f"face_{face}"): _beeps(face) for face in range(1, 6)},
}  # fmt: skip

# Each has a shape of its own, for ears that can't tell one pitch from another.
TUNES: Final[dict[Cue, Tune]] = DIE | {
    Cue.TICK: ((2000, 0.012),),
    Cue.DISCARD: ((1800, 0.035), (1350, 0.035), (900, 0.06)),  # it falls
    Cue.PICK: ((2200, 0.02), (3000, 0.03)),  # it lifts
    Cue.PUT: ((1050, 0.07),),  # a knock
    Cue.TURN_ENDS: ((0, 0.07), (2093, 0.08), (0, 0.02), (1568, 0.16)),  # a doorbell
    Cue.DANGER: ((0, 0.1), *((2800, 0.09), (2200, 0.09)) * 3),  # a siren
    Cue.UNDO: ((700, 0.04), (0, 0.03), (700, 0.04), (0, 0.03), (1050, 0.04)),
    Cue.REFUSAL: ((440, 0.08), (330, 0.14)),
    Cue.QUESTION: ((880, 0.1), (1175, 0.16)),
    Cue.FILLING_1: ((1319, 0.04),),  # a scale, which the hold's own sound completes
    Cue.FILLING_2: ((1568, 0.04),),
    Cue.FILLING_3: ((1865, 0.04),),
    Cue.ADDS_UP: ((0, 0.05), (2093, 0.05), (0, 0.03), (2093, 0.05), (2637, 0.1)),
    Cue.OPEN: ((0, 0.05), (1319, 0.07), (1976, 0.07), (2637, 0.14)),
    Cue.ESCAPE: ((1047, 0.11), (1319, 0.11), (1568, 0.11), (2093, 0.18), (1568, 0.09), (2093, 0.2)),
    Cue.LOOK: ((2637, 0.06), (1760, 0.06), (2637, 0.06), (1760, 0.06)),
}
_AUDIBLE: Final = {"all": TUNES, "die": DIE, "off": {}}


def tune(view: View) -> Tune:
    """The view's cues in a row, as far as the Sound tile allows."""
    audible = _AUDIBLE[view.sound]
    return tuple(chain.from_iterable(audible.get(cue, ()) for cue in view.cues))
