import random

import pytest

from companion.web.simulator.coach import advise, way_to_a_robot
from firmware.panels import DIE, PANELS, Key

TRACKING = [panel for panel in PANELS.values() if not panel.only_rolls]


@pytest.mark.parametrize("panel", TRACKING, ids=lambda panel: panel.name)
def test_the_lit_keys_lead_through_a_whole_game_against_a_robot(build, panel):
    box, chance = build(panel), random.Random(1)
    for key, held in way_to_a_robot(box.table):
        box.hold(key) if held else box.press(key)
    assert box.table.record.begin.robots == (2,)
    assert way_to_a_robot(box.table) == []
    for _ in range(2000):
        advice = advise(box.table)
        if advice.text == "coach_over":
            break
        if not advice.keys:
            box.wait(2)
        elif advice.text == "coach_look":
            box.hold(*advice.keys)
        else:
            if advice.keys == (Key.PRESS,):
                box.press(chance.choice((Key.RIGHT, Key.DOWN)))
            box.press(chance.choice(advice.keys))
            assert box.notice == "empty" or not (box.table.notice and box.table.notice.alert)
    assert box.status["winner"]


def test_one_button_is_explained_and_offers_no_robot(build):
    box = build(DIE)
    assert (advise(box.table).text, way_to_a_robot(box.table)) == ("coach_die", [])
    box.hold(Key.ROLL)
    assert advise(box.table).text == "coach_one_button"
