"""What holds in any state that any presses lead to."""

import random

import pytest

from companion.game.record import Begin, Look, Undo
from companion.game.rules import FACES, Phase, Quit, Recount, Roll
from firmware.panels import ADAFRUIT_OLED_BONNET, KEYS, WAVESHARE_OLED_HAT
from tests.box import ROLL, UNDO
from tests.players import mash

NEAR_THE_END = Recount((3, 2, 3, 4, 2, 3), 1, ())
GAMES = {
    "real": (Begin(3), NEAR_THE_END),
    "leaver": (Begin(4), NEAR_THE_END, Quit(2)),
    "dealt": (Begin(2, (4, 3)), Look(1), Look(2), NEAR_THE_END),
    "robot": (Begin(3, (4, 3, 6), (2,)), Look(1), Look(3), NEAR_THE_END),
}
PEOPLE = ("real", "leaver", "dealt")
any_panel = pytest.mark.parametrize(
    "panel", [KEYS, WAVESHARE_OLED_HAT, ADAFRUIT_OLED_BONNET], ids=lambda panel: panel.name
)


def leave_menus(box):
    while not (box.state.prompt.is_home or box.state.prompt.cut_short):
        box.wait(100 if box.view.question.ask == "press_key" else 0)
        box.hold(UNDO)


def wander(box, chance, opening):
    """On to some state of a game, and into a new game if this one is lost for good."""
    for _ in range(chance.randint(1, 4)):
        mash(box, chance)
    leave_menus(box)
    if box.record.begin and not box.record.game.winner and chance.random() < 0.15:
        box.menu(2, chance.choice(box.record.game.staying), ROLL)
        leave_menus(box)
    record = box.record
    if not record.has_steps_to_undo or (record.game.winner and chance.random() < 0.5):
        box.daemon.state = box.state.next_record() if record.begin else box.state
        box.journal.save(*filter(None, [box.state.other_game]), box.record)
        box.chance.faces = list(box.record.drawn)
        box.resume(*opening)


def position(box):
    return box.record.number, box.record.begin, box.record.steps


@any_panel
@pytest.mark.parametrize("opening", GAMES.values(), ids=list(GAMES))
def test_undo_leads_back_from_any_three_presses_to_the_same_faces_to_come(build, panel, opening):
    box, chance, returns = build(panel), random.Random(len(panel.name) + len(opening)), 0
    box.resume(*opening)
    for _ in range(30):
        wander(box, chance, opening)
        start, drawn, logged = position(box), box.record.drawn, len(box.record.log)
        exempt = False
        for _ in range(3):
            mash(box, chance)
            if box.record.number == start[0]:
                drawn = max(drawn, box.record.drawn, key=len)
                # UNDO itself goes back beyond the state, and a dealt win shows every card.
                exempt |= box.record.steps[: len(start[2])] != start[2] or not box.record.begin
                exempt |= bool(box.status["cards"] and box.record.steps != start[2])
            else:
                exempt |= bool(box.record.looks)
        if exempt:
            continue
        for _ in range(20):
            leave_menus(box)
            if position(box) != start:
                box.tap(UNDO)
        assert (position(box), box.record.drawn[: len(drawn)]) == (start, drawn)
        returns += Undo() in box.record.log[logged:]
    assert returns >= 5


@any_panel
@pytest.mark.parametrize("opening", [GAMES[name] for name in PEOPLE], ids=PEOPLE)
def test_three_unhurried_presses_of_roll_always_roll_and_only_undo_repeats_a_face(
    build, panel, opening, monkeypatch
):
    box, chance, rolled = build(panel), random.Random(len(panel.name)), 0
    draws = []
    monkeypatch.setattr(
        box.chance, "choice", lambda _: draws.append(chance.choice(FACES)) or draws[-1]
    )
    box.resume(*opening)
    for _ in range(30):
        wander(box, chance, opening)
        record, fresh = box.record, len(draws)
        if record.game.phase in (Phase.CLAIM, Phase.OVER):
            continue
        box.wait(chance.choice([0, 0, 0, 700]))
        for _ in range(3):
            if box.record.game.rolls == record.game.rolls:
                box.tap(ROLL)
                box.wait(1.2)
        assert box.record.game.rolls == record.game.rolls + 1
        undone = sum(isinstance(e, Roll) for e in record.log) - record.game.rolls
        assert len(draws) == fresh + 1 or undone
        assert len(draws) == fresh + (record.face_to_come is None)
        rolled += 1
    assert rolled >= 10
