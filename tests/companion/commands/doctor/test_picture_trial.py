import errno
import re
from itertools import product

import pytest

from firmware.panels import DRIVERS


@pytest.mark.parametrize(
    ("chip", "driver", "bus", "rotation"), list(product(DRIVERS, DRIVERS, ("i2c", "spi"), (0, 180)))
)
def test_the_picture_leads_to_a_driver_that_fits_the_chip(pi, chip, driver, bus, rotation):
    config = f'[display]\nbus = "{bus}"\nrotation = {rotation}\n'
    pi.build(f'{config}driver = "{driver}"', chip)
    fits = chip == driver or {chip, driver} == {"ssd1306", "ssd1309"}
    assert pi.doctor(interactive=True) == (0 if fits else 1)
    if not fits:
        (advised,) = re.findall(r'Write `(driver = "\w+")` under \[display\]', pi.said)
        assert chip.replace("ssd1309", "ssd1306") in advised
        pi.build(config + advised, chip)
        assert pi.doctor(interactive=True) == 0


@pytest.mark.parametrize(("chip", "wrong"), [("sh1106", "ssd1306"), ("ssd1306", "sh1106")])
def test_a_right_picture_left_in_memory_does_not_hide_a_wrong_driver(pi, chip, wrong):
    pi.build(f'display.driver = "{wrong}"', chip)
    for _ in range(2):
        assert pi.doctor(interactive=True) == 1
        assert f'Write `driver = "{chip}"`' in pi.said


def test_a_display_mounted_upside_down_leads_to_the_rotation(pi):
    pi.mounted = 180
    assert pi.doctor(interactive=True) == 1
    assert "Write `rotation = 180` under [display]" in pi.said


def test_a_dark_spi_display_gets_each_wire_named(pi):
    pi.build('display.bus = "spi"')
    pi.bus.writebytes = lambda _: None
    assert pi.doctor(interactive=True) == 1
    assert "It stays dark" in pi.said
    assert "CS to GPIO 8 (header pin 24), DC to GPIO 24 (header pin 18), RES to GPIO 25" in pi.said


def test_a_picture_that_no_driver_mends_gets_no_driver_advised(pi):
    pi.chip.data = lambda _: None
    assert pi.doctor(interactive=True) == 1
    assert "No driver gives a whole picture" in pi.said
    assert "`driver =" not in pi.said


def test_a_failing_write_is_a_fault_and_the_keys_are_still_tried(pi):
    def fail(_):
        raise OSError(errno.EREMOTEIO, "Remote I/O error")

    pi.chip.data = fail
    assert pi.doctor(interactive=True) == 1
    assert "A write to it failed" in pi.said
    assert "8 of 8 were tried, and work" in pi.said


def test_the_display_is_left_dark_even_after_ctrl_c(pi):
    def interrupt(_question):
        assert pi.chip.lit
        raise KeyboardInterrupt

    pi._answer = interrupt
    with pytest.raises(KeyboardInterrupt):
        pi.doctor(interactive=True)
    assert not pi.chip.lit
