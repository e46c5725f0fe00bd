"""Frozen dataclasses that cost nothing to define.

`dataclass(frozen=True)` compiles six methods for each class. Over the fifty small classes of
steps, intents and modes, that was a sixth of the daemon's whole start. These share their code.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_T]) -> type[_T]:
    """`replace`, `fields` and `match` work as ever. A `default_factory` is called only once."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works out a signature for it
    made: Any = dataclass(init=False, repr=False, eq=False)(cls)
    made._defaults = {f.name: f.default for f in fields(made) if f.default is not MISSING} | {
        f.name: f.default_factory() for f in fields(made) if f.default_factory is not MISSING
    }
    made._is_checked = hasattr(made, "__post_init__")
    made._compared = attrgetter("__class__", *(f.name for f in fields(made) if f.compare))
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
    if self._is_checked:
        self.__post_init__()


def _repr(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(map(repr, vars(self).values()))})"


def _eq(self: Any, other: Any) -> bool:
    compared = self._compared
    return type(self) is type(other) and bool(compared(self) == compared(other))


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def _refuse(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"{type(self).__name__}.{name} can't be changed")
