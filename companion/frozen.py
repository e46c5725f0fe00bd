"""Frozen dataclasses that cost nothing to define.

`dataclass(frozen=True)` compiles six methods for each class. Over the fifty small classes of
steps, intents and modes, that was a sixth of the daemon's whole start. These share their code.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, fields
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True)
def frozen(cls: type[_T]) -> type[_T]:
    """`replace`, `fields` and `match` work as ever. Defaults must be plain values."""
    if hasattr(cls, "__post_init__"):
        raise TypeError(f"{cls.__name__} has a __post_init__, so it needs dataclass(frozen=True)")
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works out a signature for it
    made: Any = dataclass(init=False, repr=False, eq=False)(cls)
    made._defaults = {f.name: f.default for f in fields(made) if f.default is not MISSING}
    made.__init__, made.__repr__, made.__eq__, made.__hash__ = _init, _repr, _eq, _hash
    made.__setattr__ = made.__delattr__ = _refuse
    return cls


def _init(self: Any, *values: object, **named: object) -> None:
    names = self.__match_args__
    if named or len(values) != len(names):
        given = dict(zip(names, values, strict=False), **named)
        known = self._defaults | given
        if len(given) < len(values) + len(named) or known.keys() != {*names}:
            raise TypeError(f"{type(self).__name__} takes {', '.join(names) or 'nothing'}")
        values = tuple(map(known.get, names))
    vars(self).update(zip(names, values, strict=True))


def _repr(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


def _eq(self: Any, other: object) -> bool:
    return type(self) is type(other) and vars(self) == vars(other)


def _hash(self: Any) -> int:
    return hash(tuple(vars(self).values()))


def _refuse(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"{type(self).__name__}.{name} can't be changed")
