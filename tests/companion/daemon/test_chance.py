import random
from collections import Counter

from companion.game.rules import FACES


def test_faces_come_from_the_system_without_bias(build, monkeypatch):
    """Over every value of a byte, each face must come up equally often."""
    chance = build(daemon={"chance": None}).state.equipment.chance
    system = iter([*range(256)] * 2)
    monkeypatch.setattr(random, "_urandom", lambda size: bytes([next(system)] * size))
    assert Counter(chance.choice(FACES) for _ in range(384)) == dict.fromkeys(FACES, 64)
