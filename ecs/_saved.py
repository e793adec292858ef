"""The user's own component classes that a battle carries, and their values as copies and as JSON.

In JSON, a table with the key "$" stands for what JSON lacks: {"$": "tuple", "items": [...]}; {"$": "dict", "items":
[[key, value], ...]}, for one with a key that is not text; {"$": "saved", "name": ..., "fields": {...}}.
"""

import dataclasses
import math
from collections.abc import Callable
from enum import Enum
from numbers import Integral
from typing import Any, TypeVar, overload

from affray.fastcore.errors import AffrayError

T = TypeVar("T")

_MOST_NESTED = 40
_MOST_BITS = 256
_BYTES_OF_A_VALUE = 64  # Roughly, with its place in a list or a table.

NAMES: dict[type, str] = {}
"""Of every saved class."""

_classes: dict[str, type] = {}  # The latest of each name.
_fields: dict[type, tuple["dataclasses.Field[Any]", ...]] = {}


class Unregistered(Exception):
    """The data names a class that is not saved, or not yet."""


@overload
def saved(cls: type[T], /, *, name: str | None = None) -> type[T]: ...
@overload
def saved(*, name: str | None = None) -> Callable[[type[T]], type[T]]: ...
def saved(cls: type[T] | None = None, /, *, name: str | None = None) -> type[T] | Callable[[type[T]], type[T]]:
    """Decorate a component class of your own, so that clones, undo, saves and exports carry it. Raises AffrayError.

    It is a dataclass or a plain class, and is stored under its `__name__` or under `name`. Its attributes hold what
    JSON can, tuples, and instances of saved classes. Copies are made without calling its constructor.
    """
    if name is not None and not (isinstance(name, str) and name):
        raise AffrayError(f"a saved class's name is some text, not {name!r:.40}")

    def register(cls: type[T]) -> type[T]:
        if not isinstance(cls, type):
            raise AffrayError(f"saved decorates a class, not {cls!r:.40}; to give a name, write saved(name=...)")
        fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
        slots = {slot for base in cls.__mro__ for slot in _slots(base)} - {"__dict__", "__weakref__"}
        if getattr(cls, "__new__", None) is not object.__new__ or slots - {field.name for field in fields}:
            raise AffrayError(f"{cls.__name__} cannot be saved: use a dataclass, or a plain class without __slots__")
        NAMES[cls], _fields[cls] = name or cls.__name__, fields
        _classes[NAMES[cls]] = cls
        return cls

    return register if cls is None else register(cls)


def _slots(cls: type) -> tuple[str, ...]:
    slots = vars(cls).get("__slots__", ())
    return (slots,) if isinstance(slots, str) else tuple(slots)


def name_of(cls: object) -> str:
    """Raises AffrayError unless it is a saved class."""
    if not isinstance(cls, type):
        raise AffrayError(f"expected a saved component's class, not {cls!r:.40}")
    if cls not in NAMES:
        raise AffrayError(f"{cls.__name__} is not a saved component; put @affray.ecs.saved above its other decorators")
    return NAMES[cls]


def attributes(component: object) -> dict[str, Any]:
    declared = (field.name for field in _fields[type(component)] if hasattr(component, field.name))
    return {name: getattr(component, name) for name in declared} | getattr(component, "__dict__", {})


def assign(component: T, values: dict[str, Any]) -> T:
    """Give it these attributes and no others, even if it is frozen, and without running any of its code."""
    declared = {field.name for field in _fields[type(component)]}
    others = getattr(component, "__dict__", None)
    if others is not None:
        others.clear()
    for name, value in values.items():
        if others is not None and not (name in declared and hasattr(getattr(type(component), name, None), "__set__")):
            others[name] = value
        elif name in declared:
            object.__setattr__(component, name, value)
        else:
            raise AffrayError(f"{type(component).__name__} has no field {name!r:.40}")
    return component


class _Unfit(Exception):
    """Its arguments are the fault, and then the steps to the value."""


def copied(value: T, where: str, *, with_classes: bool = True) -> T:
    """A deep copy. Raises AffrayError, naming the place under `where`, for whatever a save could not hold."""
    try:
        copy: T = _copied(value, with_classes, 0)
    except _Unfit as unfit:
        fault, *steps = unfit.args
        raise AffrayError(f"{where}{''.join(steps[:6])} cannot be saved or copied: {fault}") from None
    return copy


def _copied(value: Any, with_classes: bool, depth: int) -> Any:
    sort = type(value)
    if value is None or sort is str or sort is bool or (sort is int and value.bit_length() <= _MOST_BITS):
        return value
    if depth > _MOST_NESTED:
        raise _Unfit(f"it holds itself, or is nested more than {_MOST_NESTED} deep")
    if sort is list or sort is tuple:
        return sort([_member(item, "[{}]", index, with_classes, depth) for index, item in enumerate(value)])
    if sort is dict:
        return {_key(key, depth): _member(item, "[{!r:.40}]", key, with_classes, depth) for key, item in value.items()}
    if sort in NAMES and with_classes:
        values = {name: _member(item, ".{}", name, True, depth) for name, item in attributes(value).items()}
        return assign(object.__new__(sort), values)
    if isinstance(value, float | Integral) and not isinstance(value, Enum):  # NumPy's numbers too.
        number = float(value) if isinstance(value, float) else int(value)
        if math.isfinite(number) if isinstance(number, float) else number.bit_length() <= _MOST_BITS:
            return number
        raise _Unfit("the number is too large, or not finite")
    hint = "; make that class saved too" if with_classes and dataclasses.is_dataclass(sort) else ""
    raise _Unfit(f"JSON cannot hold a {sort.__name__}{hint}")


def _member(value: Any, step: str, key: object, with_classes: bool, depth: int) -> Any:
    try:
        return _copied(value, with_classes, depth + 1)
    except _Unfit as unfit:
        raise _Unfit(unfit.args[0], step.format(key), *unfit.args[1:]) from None


def _key(key: Any, depth: int) -> Any:
    return key if type(key) is str else _member(key, "[{!r:.40}]", key, False, depth)


def weight(value: Any) -> int:
    """About how many bytes a value that `copied` made holds."""
    if type(value) in NAMES:
        value = attributes(value)
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        return _BYTES_OF_A_VALUE + sum(map(weight, value))
    return _BYTES_OF_A_VALUE + (len(value) if isinstance(value, str) else 0)


def encoded(value: Any) -> Any:
    """A value that `copied` made, as JSON."""
    if type(value) in NAMES:
        return {"$": "saved", "name": NAMES[type(value)], "fields": encoded(attributes(value))}
    if isinstance(value, list):
        return list(map(encoded, value))
    if isinstance(value, tuple):
        return {"$": "tuple", "items": list(map(encoded, value))}
    if not isinstance(value, dict):
        return value
    if "$" not in value and all(isinstance(key, str) for key in value):
        return {key: encoded(item) for key, item in value.items()}
    return {"$": "dict", "items": [[encoded(key), encoded(item)] for key, item in value.items()]}


def decoded(data: Any) -> Any:
    """The value of some JSON. Raises Unregistered, or AffrayError."""
    try:
        return _decoded(data)
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise AffrayError("the data of a saved component is malformed") from None


def _decoded(data: Any) -> Any:
    match data:
        case list():
            return list(map(_decoded, data))
        case {"$": "tuple", "items": list(items)}:
            return tuple(map(_decoded, items))
        case {"$": "dict", "items": list(items)}:
            return {_decoded(pair[0]): _decoded(pair[1]) for pair in items}
        case {"$": "saved", "name": str(name), "fields": dict(fields)}:
            return _instance(name, _decoded(fields))
        case {"$": _}:
            raise LookupError
        case dict():
            return {key: _decoded(item) for key, item in data.items()}
    return data


def _instance(name: str, values: dict[str, Any]) -> object:
    """A field that the class has gained since takes its default."""
    if name not in _classes:
        raise Unregistered(name)
    cls = _classes[name]
    if not all(isinstance(key, str) for key in values.keys()):  # noqa: SIM118 (it may not be a table)
        raise TypeError
    for field in (field for field in _fields[cls] if field.name not in values):
        if field.default is not dataclasses.MISSING:
            values[field.name] = field.default
        elif field.default_factory is not dataclasses.MISSING:
            values[field.name] = field.default_factory()
        elif field.init:
            raise AffrayError(f"the saved {cls.__name__} lacks the field {field.name!r}, which has no default")
    return assign(object.__new__(cls), values)
