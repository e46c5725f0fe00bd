import errno
from itertools import cycle

import pytest


def test_a_display_that_answers_is_sent_nothing_and_no_other_chip_is_disturbed(pi):
    assert pi.doctor() == 0
    assert (set(pi.bus.knocks), pi.bus.writes) == ({0x3C, 0x03}, [])


@pytest.mark.parametrize(("config", "address"), [("", 0x3D), ("display.address = 0x3d", 0x3C)])
def test_a_display_at_the_other_address_leads_to_the_setting(pi, config, address):
    pi.build(config)
    pi.bus.address = address
    assert pi.doctor() == 1
    assert f"Write `address = {address:#x}` under [display]" in pi.said


def test_silence_names_each_wire_and_only_two_addresses_are_tried(pi):
    pi.bus.address = 0x48
    assert pi.doctor() == 1
    assert "SDA to GPIO 2 (header pin 3), SCL to GPIO 3 (header pin 5)" in pi.said
    assert set(pi.bus.knocks) == {0x3C, 0x3D}


def test_a_silent_bonnet_has_no_wires_to_check(pi):
    pi.build('panel = "adafruit-oled-bonnet"')
    pi.bus.address = None
    assert pi.doctor() == 1
    assert "press the board onto all 40 pins" in pi.said
    assert "SDA" not in pi.said


def test_an_ssd1309_is_silent_until_doctors_advice_gives_it_a_reset_pulse(pi):
    def fit(config):
        pi.build(f'display.driver = "ssd1309"\n{config}')
        res = pi.pins.pin(25)
        pi.bus.trouble = lambda: (
            None if [s.state for s in res.states][-2:] == [0, 1] else errno.EREMOTEIO
        )

    fit("")
    assert pi.doctor() == 1
    assert "Wire RES to GPIO 25 (header pin 22), and write `reset = 25` under [pins]" in pi.said
    fit("[pins]\nreset = 25")
    assert pi.doctor(interactive=True) == 0


def test_an_ssd1309_that_never_acknowledges_is_sent_to_spi_where_it_works(pi):
    pi.build('display.driver = "ssd1309"\npins.reset = 25')
    pi.bus.address = None
    assert pi.doctor() == 1
    assert 'never answer on I2C. Wire such a module for SPI, and write `bus = "spi"`' in pi.said
    pi.build('display.driver = "ssd1309"\ndisplay.bus = "spi"')
    assert pi.doctor(interactive=True) == 0


def test_the_pin_offered_for_reset_is_a_free_one(pi):
    pi.build("pins.roll = 25\npins.buzzer = 24")
    pi.bus.address = None
    pi.doctor()
    assert "`reset = 23`" in pi.said


@pytest.mark.parametrize(
    ("errors", "said"),
    [
        ([None, errno.EREMOTEIO], "answered only 3 times out of 5"),
        ([errno.EREMOTEIO], "Nothing answers"),
        ([errno.ENXIO], "Nothing answers"),
        ([errno.EIO], "The bus is stuck"),
        ([None, errno.EIO], "The bus is stuck"),
        ([errno.ETIMEDOUT], "The bus is stuck"),
        ([errno.EAGAIN], "The bus is stuck"),
        ([errno.ENODEV], "The bus's driver refused: No such device"),
        ([errno.EBUSY], "A kernel driver holds the address 0x3c"),
    ],
)
def test_each_kind_of_bus_error_has_its_own_advice(pi, errors, said):
    pi.bus.trouble = cycle(errors).__next__
    assert pi.doctor() == 1
    assert said in pi.said


def test_a_bus_on_which_every_address_answers_is_stuck(pi):
    pi.bus.sda_grounded = True
    assert pi.doctor(interactive=True) == 1
    assert "The bus is stuck: every address answers" in pi.said
    assert "It answers" not in pi.said


def test_a_controller_with_no_empty_messages_sends_a_no_op(pi):
    pi.bus.trouble = lambda: errno.EOPNOTSUPP
    assert pi.doctor() == 0
    assert set(pi.bus.writes) == {b"\x00\xe3"}
