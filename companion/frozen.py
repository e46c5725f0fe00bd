"""Frozen dataclasses that cost nothing to define.

`dataclass(frozen=True)` compiles six methods for each class. Over the fifty small classes of
steps, intents and modes, that was a sixth of the daemon's whole start. These share their code.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_T]) -> type[_T]:
    """`replace`, `fields` and `match` work as ever. A `default_factory` is called only once."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works out a signature for it
    made: Any = dataclass(init=False, repr=False, eq=False)(cls)
    made._defaults = {f.name: f.default for f in fields(made) if f.default is not MISSING} | {
        f.name: f.default_factory() for f in fields(made) if f.default_factory is not MISSING
    }
    made._names = frozenset(made.__match_args__)
    made._is_checked = hasattr(made, "__post_init__")
    made._compared = attrgetter("__class__", *(f.name for f in fields(made) if f.compare))
    made.__init__, made.__repr__, made.__eq__, made.__hash__ = _init, _repr, _eq, _hash
    made.__setattr__ = made.__delattr__ = _refuse
    return cls


if TYPE_CHECKING:  # mypy checks the fields' names and types only for this one
    from dataclasses import replace as replace
else:

    def replace(old, /, **changes):
        """A press copies the state ten times, and `dataclasses.replace` asks for each field."""
        new = object.__new__(type(old))
        vars(new).update(vars(old), **changes)
        if len(vars(new)) > len(vars(old)):
            raise TypeError(f"{type(old).__name__} takes {', '.join(vars(old))}")
        if new._is_checked:
            new.__post_init__()
        return new


def _init(self: Any, *values: object, **named: object) -> None:
    names = self.__match_args__
    if not named and len(values) == len(names):
        vars(self).update(zip(names, values, strict=True))
    elif not values and named.keys() == self._names:  # as from `replace`, several times a press
        vars(self).update(named.items())  # A whole dict would be copied, with its own keys.
    else:
        given = dict(zip(names, values, strict=False), **named)
        known = self._defaults | given
        if len(given) < len(values) + len(named) or known.keys() != self._names:
            raise TypeError(f"{type(self).__name__} takes {', '.join(names) or 'nothing'}")
        vars(self).update((name, known[name]) for name in names)
    if self._is_checked:
        self.__post_init__()


def _repr(self: Any) -> str:
    values = (repr(getattr(self, name)) for name in self.__match_args__)
    return f"{type(self).__name__}({', '.join(values)})"


def _eq(self: Any, other: Any) -> bool:
    compared = self._compared
    return type(self) is type(other) and bool(compared(self) == compared(other))


def _hash(self: Any) -> int:
    return hash(self._compared(self))


def _refuse(self: Any, name: str, value: object = None) -> None:
    raise FrozenInstanceError(f"{type(self).__name__}.{name} can't be changed")
