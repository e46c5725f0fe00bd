from dataclasses import FrozenInstanceError, field, replace

import pytest

from companion.frozen import frozen


@frozen
class Point:
    x: int
    y: int = 0


@frozen
class Place(Point):
    name: str = ""


@frozen
class Twin(Point):
    pass


def test_it_behaves_as_a_frozen_dataclass():
    assert replace(Place(1, name="a"), y=2) == Place(1, 2, "a")
    assert len({Point(1), Point(x=1, y=0), Point(1, 1), Twin(1)}) == 3
    assert repr(Place(1)) == "Place(1, 0, '')"
    with pytest.raises(FrozenInstanceError):
        Point(1).x = 2


@pytest.mark.parametrize(
    ("values", "named"), [((), {}), ((1, 2, 3), {}), ((1,), {"x": 1}), ((1,), {"z": 1})]
)
def test_wrong_arguments_are_refused(values, named):
    with pytest.raises(TypeError, match="Point takes x, y"):
        Point(*values, **named)


def test_a_field_may_have_a_factory_or_stay_out_of_comparisons():
    @frozen
    class Noted(Point):
        notes: dict = field(default_factory=dict, compare=False)

    assert Noted(1).notes == {}
    assert {Noted(1), Noted(1, notes={"a": 1}), Noted(2)} == {Noted(1), Noted(2)}


def test_a_post_init_checks_each_new_value():
    @frozen
    class Positive(Point):
        def __post_init__(self):
            if self.x < 0:
                raise ValueError("negative")

    with pytest.raises(ValueError, match="negative"):
        replace(Positive(1), x=-1)


def test_the_quick_replace_copies_checks_and_refuses_an_unknown_field():
    from companion.frozen import replace as quick
    from companion.game.rules import BadPlayerCount, Game

    game = Game(2)
    assert (quick(game, seat=2), game.seat) == (Game(2, seat=2), 1)
    with pytest.raises(BadPlayerCount):
        quick(game, players=9)
    with pytest.raises(TypeError):
        quick(game, sat=2)
