from firmware.panels import Key


def test_a_dead_key_is_named_and_the_rest_are_still_tried(pi):
    pi.moved = {Key.KEY2: None}
    assert pi.doctor(interactive=True) == 1
    assert "Nothing came from key 2, on GPIO 6 (header pin 31)" in pi.said
    assert "Press key 6." in pi.said
    assert "Found 1 fault " in pi.said


def test_crossed_wires_lead_to_settings_that_put_them_right(pi):
    pi.moved = {Key.ROLL: 20, Key.UNDO: 21}
    assert pi.doctor(interactive=True) == 1
    assert "from header pin 38 to 40, or write `roll = 20` under [pins]" in pi.said
    assert "`undo = 21`" in pi.said
    pi.build("[pins]\nroll = 20\nundo = 21")
    assert pi.doctor(interactive=True) == 0


def test_one_slip_of_the_finger_is_forgiven(pi):
    pi.fumbles = [Key.KEY4]
    assert pi.doctor(interactive=True) == 0
    assert "That came in as key 4. Press ROLL again." in pi.said


def test_a_stuck_key_does_not_answer_for_the_others(pi):
    pi.pins.grounded = {26}
    assert pi.doctor(interactive=True) == 1
    assert "Stuck down: key 5" in pi.said
    assert "came in" not in pi.said


def test_an_unheard_buzzer_is_only_a_warning(pi):
    pi.hears = False
    assert pi.doctor(interactive=True) == 0
    assert "It was not heard" in pi.said
