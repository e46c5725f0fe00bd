from companion.storage import writer
from tests.damage import SILENT, sweep


def test_damage_at_random_places_loses_no_step_in_silence():
    outcomes = sweep(120)
    assert not outcomes[SILENT]
    assert outcomes["whole"]
    assert outcomes["short, and said to be damaged"]


def test_a_journal_that_kept_no_receipt_would_be_caught(monkeypatch):
    monkeypatch.setattr(writer, "write_receipt", lambda file, _: file.write(b" "))
    assert sweep(25)[SILENT]
