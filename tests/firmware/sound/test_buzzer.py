from contextlib import closing

from gpiozero.pins.mock import MockFactory

from firmware.sound.buzzer import Buzzer
from firmware.virtual.box import VirtualPins
from tests.waiting import eventually


def test_a_new_tune_cuts_off_the_old_one_and_the_pin_then_rests_low():
    factory = VirtualPins()
    pin = factory.pin(12)
    with closing(Buzzer(12, factory)) as buzzer:
        buzzer.play(((440, 999),))
        eventually(lambda: (pin.frequency, pin.state) == (440, 0.5))
        buzzer.play(((880, 0.001),))
        assert buzzer.wait_until_quiet(30)
        assert (pin.frequency, pin.state) == (880, 0)


def test_closing_cuts_a_note_short():
    factory = VirtualPins()
    pin = factory.pin(12)
    with closing(Buzzer(12, factory)) as buzzer:
        buzzer.play(((440, 999),))
        eventually(lambda: pin.state)
    assert buzzer.wait_until_quiet(30)
    assert not pin.state


def test_on_a_clock_of_our_own_every_note_is_heard_at_the_pin():
    factory, heard = VirtualPins(), []
    pin = factory.pin(12)

    def listen(seconds):
        heard.append((pin.frequency if pin.state else 0, seconds))

    tune = ((440, 999), (0, 99), (880, 9))
    with closing(Buzzer(12, factory, listen)) as buzzer:
        buzzer.play(tune)
        buzzer.play(tune)
        assert buzzer.wait_until_quiet(30)
    assert heard == [*tune, *tune]


def test_a_pin_that_cannot_sound_costs_one_line_in_the_log(caplog):
    with closing(Buzzer(12, MockFactory())) as buzzer:
        for _ in range(2):
            buzzer.play(((440, 1),))
            assert buzzer.wait_until_quiet(30)
    assert [entry.message.startswith("No sound") for entry in caplog.records] == [True]
    assert "GPIO 12" in caplog.text
