"""What a release stored must open whole for ever. The files in samples/ are never rewritten."""

import shutil
from pathlib import Path

from companion.game.public import Summary
from companion.game.record import Begin, Look, OldRecount, Settings, Toss, Undo
from companion.game.rules import GUARD, Move, Nobody, Remove, Roll, Win
from companion.storage.archive import Archive
from companion.storage.database import VERSION
from tests.box import ROLL, Box

SAMPLES = Path(__file__).parent / "samples"
CHOSEN = Settings("fr", sound=False, players=3, dealt=True, robots=(2,), level="strong")
FORMAT_1 = [
    (Toss(GUARD), Toss(5)),
    (
        CHOSEN,
        Begin(3, cards=(6, 1, 4), robots=(2,), level="strong", seed=7),
        *(Look(1), Look(3), Look(1)),
        OldRecount((9, 1, 9, 1, 9, 0), 1, (6,)),
        *(Undo(), OldRecount((9, 1, 9, 1, 9, 9), 1, ())),
        *(Roll(3), Remove(2), Nobody(), Move(4, 2), Win(3)),
    ),
    (CHOSEN, Begin(2), Roll(GUARD), Roll(4), Undo()),
]


def test_there_is_a_sample_of_each_format():
    assert {path.name for path in SAMPLES.iterdir()} == {
        f"format-{version}.sqlite" for version in range(1, VERSION + 1)
    }


def test_format_1_opens_whole_and_plays_on(tmp_path):
    shutil.copyfile(SAMPLES / "format-1.sqlite", tmp_path / "journal.sqlite")
    with Archive(tmp_path) as archive:
        assert [archive.record(number).log for number in (1, 2, 3)] == FORMAT_1
        assert list(archive.summaries())[1] == Summary(2, 3, 3, 4, 1, (2,), (0, 0, 0, 1, 0, 0))
    with Box(tmp_path) as box:
        box.press(ROLL)
        assert (box.status["face"], box.table.language, box.journal.repairs) == (4, "fr", 0)
