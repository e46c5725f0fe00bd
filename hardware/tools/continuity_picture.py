"""Draw the back half of the board, from the front, with the places for a meter's probes."""

from collections.abc import Iterator

from hardware.tools import kicad
from hardware.tools.header_picture import BLUE, RED
from hardware.tools.paths import PCB
from hardware.tools.svg import INK, circle, draw, group, line, rect, text

_GOLD = "#e0b94f"
# Each J1 pin that the guide probes, what the Pi has on it, and its colour.
PROBED = {
    1: ("3.3 V", RED),
    2: ("5 V", RED),
    3: ("SDA", BLUE),
    4: ("5 V", RED),
    5: ("SCL", BLUE),
    6: ("GND", INK),
}


def build() -> None:
    parts = kicad.footprints(kicad.parse(PCB.read_text()))
    shapes = [
        rect(100, 50, 96, 42, "#cfe8d6", 3),
        text(102, 89, "The front of the board. The keys are below.", 2, anchor="start"),
        *_jumpers(parts["JP1"]),
        *_display_socket(parts["J2"]),
        *_pi_socket(parts["J1"]),
    ]
    draw("continuity", 98, 46, [group(-99, -47, shapes)], 1300)


def _jumpers(part: kicad.Node) -> Iterator[str]:
    at = kicad.centre(part)
    yield rect(at.real - 2.6, at.imag - 2.6, 5.2, 5.2, "#d8432f", 0.5)
    yield from (circle(pad.real, pad.imag, 0.5, _GOLD) for pad in kicad.pad_points(part))
    yield text(at.real, at.imag + 5, "JP1: jumpers on", 2, bold=True)


def _display_socket(part: kicad.Node) -> Iterator[str]:
    at = kicad.centre(part)
    yield rect(at.real - 5.2, at.imag - 1.3, 10.4, 2.6, "#33363b")
    for pad, name in zip(kicad.pad_points(part), ("1", "2", "SCL", "SDA"), strict=True):
        yield circle(pad.real, pad.imag, 0.6, _GOLD)
        yield group(pad.real, pad.imag + 2, [text(0, 0, name, 1.8, anchor="end", bold=True)], -90)
    yield text(at.real + 7, at.imag - 1, "J2: display out", 2, anchor="start", bold=True)
    for row, words in enumerate(("1 and 2 are for VCC and GND,", "in your display’s order")):
        yield text(at.real + 7, at.imag + 2 + row * 2.5, words, 1.8, anchor="start")


def _pi_socket(part: kicad.Node) -> Iterator[str]:
    pads = {pin: kicad.pad_points(part, pin)[0] for pin in range(1, 41)}
    for a, b in ((21, 23), (27, 28)):
        yield line(*((pads[pin].real, pads[pin].imag) for pin in (a, b)), colour=RED, width=2.3)
    for pin, at in pads.items():
        if pin not in PROBED:
            yield circle(at.real, at.imag, 0.85, "#8a8f98")
            continue
        name, colour = PROBED[pin]
        yield rect(at.real - 1.1, at.imag - 1.1, 2.2, 2.2, colour, 0 if pin == 1 else 1.1)
        yield text(at.real, at.imag, str(pin), 1.7, colour="white", bold=True)
        offset, anchor = (-1.8, "start") if pin % 2 else (1.8, "end")
        label = text(0, 0, name, 1.8, anchor=anchor, colour=colour, bold=True)
        yield group(at.real, at.imag + offset, [label], -90)
    yield text(pads[39].real - 1, pads[39].imag - 4, "J1: no Pi", 2, anchor="start", bold=True)
    advice = "Two solder bridges: each would beep"
    yield text(pads[24].real, pads[24].imag + 3.6, advice, 1.8, colour=RED)
