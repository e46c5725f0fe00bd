"""What each cue sounds like. Small buzzers are loudest between 1 and 4 kHz."""

from typing import Final

from companion.controller.state import Cue
from firmware.sound.buzzer import Tune

TUNES: Final[dict[Cue, Tune]] = {
    # A rattle that slows down.
    Cue.ROLL: (
        (2100, 0.03), (0, 0.03), (1700, 0.03), (0, 0.05), (2300, 0.03), (0, 0.08), (1900, 0.03),
    ),
    # A whistle: short, then long.
    Cue.GUARD: ((3100, 0.08), (0, 0.04), (3100, 0.2)),
    Cue.REFUSAL: ((440, 0.08), (330, 0.14)),
    Cue.OPEN: ((1319, 0.07), (1976, 0.12)),
    Cue.ESCAPE: ((1047, 0.11), (1319, 0.11), (1568, 0.11), (2093, 0.18), (1568, 0.09), (2093, 0.2)),
    Cue.LOOK: ((2637, 0.06), (1760, 0.06), (2637, 0.06), (1760, 0.06)),
}  # fmt: skip
