from importlib.resources import files
from random import Random

import pytest

from companion.robot import network as _network


def layer(inputs, rows):
    return [sum(x * row[unit] for x, row in zip(inputs, rows, strict=True)) for unit in range(32)]


@pytest.mark.parametrize("seed", range(20))
def test_the_packed_sums_agree_with_plain_arithmetic(seed):
    lines = files("companion.robot").joinpath("_weights.txt").read_text().splitlines()
    rows = [[int(n) / 1e4 for n in line.split()] for line in lines if not line.startswith("#")]
    other, context, own = rows[:31], rows[31:66], rows[66:101]
    *pooled, output = rows[101:]
    chance = Random(seed)
    own_features = [chance.randint(-8, 16) / 8 for _ in own]
    windows = [[chance.randint(-8, 16) / 8 for _ in other] for _ in range(5)]

    firsts = [layer(window + own_features, other + context) for window in windows]
    shares = [layer([max(0, x) for x in first], pooled) for first in firsts]
    sums = map(sum, zip(layer(own_features, own), *shares, strict=True))
    expected = sum(max(0, x) * weight for x, weight in zip(sums, output, strict=True))

    packed = [_network.other_share(window, _network.context(own_features)) for window in windows]
    packed.append(_network.own_share(own_features))
    assert _network.rating(packed) / 1e12 / 4096 == pytest.approx(expected)
