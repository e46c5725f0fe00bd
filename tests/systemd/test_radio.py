"""What the other end of the Wi-Fi switch tells wpa_supplicant. tests/image runs it on a radio."""

import random
import re
import subprocess
from pathlib import Path

import pytest

from companion.config import Wifi
from systemd.wifi.radio import home_settings, hotspot_of, hotspot_settings

FOLDER = Path(__file__).parents[2] / "systemd" / "wifi"


def test_boxes_differ_in_name_and_password_even_with_copies_of_one_card():
    chance = random.Random(1)
    boxes = [hotspot_of(chance.randbytes(32), b"") for _ in range(50)]
    boxes += [hotspot_of(bytes(32), b"%016x" % serial) for serial in range(50)]
    assert len({box.name for box in boxes}) == len({box.password for box in boxes}) == 100
    assert {box.megahertz for box in boxes} == {2412, 2437, 2462}
    for name, password, _ in boxes:  # So the code to join needs no escapes, and fits the screen.
        assert re.fullmatch(r"Compagnons-[A-Z2-9]{4} [a-z2-9]{12}", f"{name} {password}")


def test_a_box_keeps_its_name_and_password_in_later_releases():
    assert hotspot_of(bytes(32), b"1")[:2] == ("Compagnons-GPPV", "yd9w2t4w5cpf")


def test_the_hotspot_is_wpa2_with_no_other_way_in():
    lines = hotspot_settings(hotspot_of(b"", b""), "FR").split()
    wanted = {"country=FR", "key_mgmt=WPA-PSK", "proto=RSN", "pairwise=CCMP", "wps_disabled=1"}
    assert wanted <= set(lines)


def test_the_key_is_the_standards_own_example_and_a_raw_key_is_left_alone():
    key = "f42c6fc52df0ebef9ebb4b90b38a5f902e83fe1b135a70e23aed762e9710a12e"
    for password in ("password", key):
        assert f"psk={key}" in home_settings(Wifi("IEEE", password)).split()


@pytest.mark.parametrize("name", ['a"b', "} # \\", " Café ☕ "])
def test_no_name_or_password_is_taken_for_syntax(name):
    settings = home_settings(Wifi(name, '"}#\\ pass'))
    assert bytes.fromhex(re.search(r"^ssid=(.*)$", settings, re.MULTILINE)[1]).decode() == name
    assert re.fullmatch(r"(\w+=[\w{-]+\n)+}\n", settings)


def test_the_switch_is_installed_with_nothing_that_starts_at_boot_but_its_socket(tmp_path):
    subprocess.run([FOLDER / "install", tmp_path], check=True)
    units = tmp_path / "etc/systemd/system"
    assert list(units.glob("*.wants")) == []
    address = re.search("ListenStream=(.*)", (units / "companion-wifi.socket").read_text())[1]
    assert (
        f"COMPANION_WIFI_SOCKET={address}\n"
        in (units / "companion.service.d/wifi.conf").read_text()
    )
    script = re.search(r"ExecStart=.* /(.*)", (units / "companion-wifi@.service").read_text())[1]
    assert (tmp_path / script).is_file()
