"""Frozen dataclasses that cost almost nothing until they are used."""

import sys
from dataclasses import Field, dataclass, field
from inspect import get_annotations
from typing import Any, TypeVar, cast, dataclass_transform

T = TypeVar("T")

# All that `dataclass(frozen=True, slots=True)` adds to a class, but for the slots.
_GENERATED = (
    *("__dataclass_fields__", "__dataclass_params__", "__match_args__", "__init__", "__repr__", "__eq__", "__hash__"),
    *("__setattr__", "__delattr__", "__getstate__", "__setstate__"),
    *(["__replace__"] if sys.version_info >= (3, 13) else []),
)


@dataclass_transform(frozen_default=True, field_specifiers=(Field, field))
def record(cls: type[T]) -> type[T]:
    """As `dataclass(frozen=True, slots=True)`, but what that generates is made when any of it is first looked up.

    Compiling the methods takes 0.6 ms a class, and a short program uses few of the sixty events and reports.
    """
    slots = tuple(get_annotations(cls))
    body = {name: value for name, value in vars(cls).items() if name not in ("__dict__", "__weakref__")}
    body["__qualname__"] = cls.__qualname__
    kept = {name: value for name, value in body.items() if name not in slots}
    pending = {name: _Pending(body) for name in _GENERATED}
    return cast(type[T], type(cls.__name__, cls.__bases__, pending | kept | {"__slots__": slots}))


class _Pending:
    """Stands in for one generated attribute of the class that has this body."""

    def __init__(self, body: dict[str, Any]) -> None:
        self._body = body

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        """Threads may do this at once, since each generates from a twin of its own."""
        cls = self._owner
        whole = self._name != "__init__"  # Most records are only made and read, and that halves the work.
        generate = dataclass(frozen=True, slots=whole, eq=whole, repr=whole)
        twin: type = generate(type(cls.__name__, cls.__bases__, self._body))
        for name in _GENERATED if whole else [self._name]:
            setattr(cls, name, vars(twin)[name])
        found = vars(cls)[self._name]
        return found.__get__(instance, owner) if callable(found) else found
