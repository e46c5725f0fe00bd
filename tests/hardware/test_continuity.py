"""The guide's meter check, carried out on the board's own nets with each fault put in."""

import re
from itertools import combinations

import pytest

from hardware.tools import kicad
from hardware.tools.continuity_picture import PROBED
from hardware.tools.paths import HARDWARE, PCB
from tests.hardware.pin_sources import PI_PINS

BOARD = kicad.parse(PCB.read_text())
PADS = {
    (part, int(pad.words[0])): footprint.place(pad["at"].point)
    for part, footprint in kicad.footprints(BOARD).items()
    if part in ("J1", "J2", "JP1")
    for pad in footprint.all("pad")
}
NETS = {(part, pin): kicad.board_nets(BOARD, part).get(pin, f"pin {pin}") for part, pin in PADS}
NEIGHBOURS = [(a, b) for a, b in combinations(PADS, 2) if abs(PADS[a] - PADS[b]) < 2.6]
# By the name of the display's first pin.
JUMPERS = {
    "GND": [(("JP1", 1), ("JP1", 2)), (("JP1", 3), ("JP1", 4))],
    "VCC": [(("JP1", 1), ("JP1", 3)), (("JP1", 2), ("JP1", 4))],
}
GUIDE = (HARDWARE / "assembly.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (.+?) \| (.+?) \| (Beep|Silence) \|", GUIDE, re.MULTILINE)

either_display = pytest.mark.parametrize("first", JUMPERS)


def beeps(a, b, bridges):
    reached = {NETS[a]}
    joins = [{NETS[pad] for pad in bridge} for bridge in bridges]
    while more := {net for join in joins if join & reached for net in join} - reached:
        reached |= more
    return NETS[b] in reached


def probes(one, other, first):
    if each := re.fullmatch(r"Each \w+ of (\w+)", one):
        return [pair for pair in NEIGHBOURS if pair[0][0] == each[1]]
    holes = [first, "VCC" if first == "GND" else "GND", "SCL", "SDA"]

    def pad(words):
        part, name = re.fullmatch(r"(J1|J2)(?: pin|’s hole for) (\w+)", words).groups()
        return part, int(name) if part == "J1" else holes.index(name) + 1

    return [(pad(one), pad(other))]


def passes(first, bridges):
    return all(
        beeps(a, b, bridges) == (sound == "Beep")
        for one, other, sound in ROWS
        for a, b in probes(one, other, first)
    )


@either_display
def test_a_good_board_passes(first):
    assert passes(first, JUMPERS[first])


@either_display
def test_every_solder_bridge_between_neighbours_is_found(first):
    harmful = [pair for pair in NEIGHBOURS if not beeps(*pair, JUMPERS[first])]
    assert len(harmful) == 58 + 3 + 2  # on J1, J2 and JP1
    assert [pair for pair in harmful if passes(first, [*JUMPERS[first], pair])] == []


@either_display
@pytest.mark.parametrize("five_volts", [2, 4])
def test_a_5_volt_pin_that_touches_the_ground_plane_is_found(first, five_volts):
    assert not passes(first, [*JUMPERS[first], (("J1", five_volts), ("J1", 39))])


@either_display
def test_every_wrong_or_missing_jumper_is_found(first):
    places = JUMPERS["GND"] + JUMPERS["VCC"]
    settings = [list(chosen) for count in range(3) for chosen in combinations(places, count)]
    assert [setting for setting in settings if passes(first, setting)] == [JUMPERS[first]]


def test_the_picture_names_the_pins_as_the_pi_does():
    names = {"3V3": "3.3 V", "5V": "5 V", "GND": "GND", "GPIO2": "SDA", "GPIO3": "SCL"}
    assert {pin: name for pin, (name, _) in PROBED.items()} == {
        pin: names[PI_PINS[pin]] for pin in range(1, 7)
    }
