"""Write the STL files, and check that they print and that everything fits inside."""

import json
import re

from hardware.tools import stl
from hardware.tools.kicad import parse
from hardware.tools.paths import CASE, PCB, SCRATCH
from hardware.tools.positions import board_scad
from hardware.tools.programs import BuildError, run

# Faces that only touch leave slivers when STL coordinates are rounded.
_NOTHING = 0.05  # mm² or mm³
PARTS = ("lid", "base", "caps", "key-test", "rest-1.54", "rest-1.3", "rest-0.96")


def build() -> None:
    (CASE / "board.scad").write_text(board_scad(parse(PCB.read_text())))
    _check_fit()
    for part in PARTS:
        mesh, _ = _render("case.scad", "-D", f'part="{part}"')
        if (area := stl.overhang(mesh)) > _NOTHING:
            raise BuildError(f"{part}: {area:.1f} mm² overhangs by more than 45°")
        (CASE / f"{part}.stl").write_bytes(stl.binary(mesh))
        print(f"  {part}.stl: {stl.volume(mesh) / 1000:.1f} cm³, no overhang beyond 45°")


def _check_fit() -> None:
    """fit.scad lays each overlap in a cell of a grid: as designed, and with the part misplaced."""
    mesh, log = _render("fit.scad")
    checks = [json.loads(echo) for echo in re.findall(r"^ECHO: (.*)", log, re.MULTILINE)]
    pitch = checks[0][0]

    def overlap(column: int, row: int) -> float:
        return stl.volume(
            t for t in mesh if (round(t[0][0] / pitch), round(t[0][1] / pitch)) == (column, row)
        )

    faults = []
    for column, (_, name) in enumerate(checks):
        designed, misplaced = overlap(column, 0), overlap(column, 1)
        print(f"  {name:30} overlap {abs(designed):5.1f} mm³, misplaced {misplaced:6.1f} mm³")
        if designed > _NOTHING:
            faults.append(f"collision of {designed:.1f} mm³: {name}")
        if misplaced <= _NOTHING:
            faults.append(f"the check misses a misplaced part: {name}")
    if faults:
        raise BuildError("\n".join(faults))


def _render(source: str, *options: str) -> tuple[list[stl.Triangle], str]:
    output = SCRATCH / "mesh.stl"
    text = ("--export-format", "asciistl")
    log = run("openscad", "--hardwarnings", *text, *options, "-o", output, CASE / source)
    return stl.read_text(output.read_text()), log
