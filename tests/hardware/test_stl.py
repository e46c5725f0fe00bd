import struct
from collections import Counter

import pytest

from hardware.tools import case, stl
from hardware.tools.paths import CASE


def tetrahedron(z):
    o, a, b, c = (0, 0, z), (6, 0, z), (0, 6, z), (0, 0, z + 6)
    return [(o, b, a), (o, a, c), (o, c, b), (a, b, c)]


def read_binary(data):
    return [(f[3:6], f[6:9], f[9:12]) for f in struct.iter_unpack("<12f2x", data[84:])]


def test_a_solid_has_its_volume_at_any_height():
    assert stl.volume(tetrahedron(0)) == stl.volume(tetrahedron(-9)) == pytest.approx(36)


def test_a_face_overhangs_unless_it_lies_on_the_bed():
    assert stl.overhang(tetrahedron(0)) == 0
    assert stl.overhang(tetrahedron(1)) == pytest.approx(18)


def test_the_file_does_not_depend_on_the_order_of_the_triangles():
    shuffled = [(b, c, a) for a, b, c in reversed(tetrahedron(0))]
    assert stl.binary(shuffled) == stl.binary(tetrahedron(0))


@pytest.mark.parametrize("part", case.PARTS)
def test_a_printed_part_is_closed_lies_on_the_bed_and_needs_no_support(part):
    mesh = read_binary((CASE / f"{part}.stl").read_bytes())
    edges = Counter(edge for a, b, c in mesh for edge in ((a, b), (b, c), (c, a)))
    assert edges == Counter({(b, a): count for (a, b), count in edges.items()})
    assert min(z for triangle in mesh for _, _, z in triangle) == pytest.approx(0, abs=0.01)
    assert stl.overhang(mesh) < 0.05
