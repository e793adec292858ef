"""Pydantic models on which pydantic does no work until its own API is used.

Loading a scenario needs only each field's annotation and default. Having pydantic collect the fields, and import what
it needs for that, would add a third to a short command. So a class is first made plainly. When anything of pydantic's
is looked up on one, as `model_dump` and `model_json_schema` do, pydantic's metaclass is run over them all, in place.
"""

import threading
from abc import ABCMeta
from functools import cache
from inspect import get_annotations
from typing import TYPE_CHECKING, Any, NamedTuple

import pydantic
from pydantic import BaseModel
from pydantic_core import PydanticUndefined

__all__ = ["REQUIRED", "Declared", "DeferredModel", "Field", "PrivateAttr", "fields_of", "is_ours"]

REQUIRED: Any = PydanticUndefined

_waiting: list[tuple[type, dict[str, Any]]] = []  # Each class with its body, in order of definition.
_lock = threading.RLock()


class Declared(NamedTuple):
    """One field."""

    default: Any = REQUIRED
    description: str | None = None
    annotation: Any = None


def is_ours(model: type) -> bool:
    """A user's subclass may have any field that pydantic takes, so it is left to pydantic."""
    return model.__module__.startswith("affray.")


@cache
def fields_of(model: type[BaseModel]) -> dict[str, Declared]:
    """In the order of `model_fields`."""
    if not is_ours(model):
        return {name: Declared(each.default, each.description) for name, each in model.model_fields.items()}
    return {name: each for base in reversed(model.__mro__) for name, each in vars(base).get("__declared__", {}).items()}


def _hand_to_pydantic() -> None:
    """Pydantic's own look-ups come back here, and find nothing waiting."""
    with _lock:
        left, _waiting[:] = _waiting[:], []
        try:
            while left:
                _complete(*left[0])
                del left[0]
        finally:
            _waiting[:0] = left


def _complete(cls: Any, body: dict[str, Any]) -> None:
    fields = _for_pydantic(vars(cls)["__declared__"])
    type(BaseModel).__new__(type(cls), cls.__name__, cls.__bases__, body | fields | {"__made__": (cls, body)})


def _for_pydantic(fields: dict[str, Declared]) -> dict[str, Any]:
    return {name: pydantic.Field(each.default, description=each.description) for name, each in fields.items()}


class _InPlace(ABCMeta):
    """What pydantic's metaclass calls to make a class. If that is `__made__` already, it is brought up to date."""

    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any) -> Any:
        if "__made__" not in body:
            return super().__new__(mcs, name, bases, body, **options)
        cls, earlier = body.pop("__made__")
        for key, value in body.items():
            if key not in earlier or earlier[key] is not value:
                setattr(cls, key, value)
        return cls


class _Deferring(type(BaseModel), _InPlace):  # type: ignore[misc]
    __instancecheck__ = type.__instancecheck__  # That of older pydantics looks for a validator.

    def __new__(mcs, name: str, bases: tuple[type, ...], body: dict[str, Any], **options: Any) -> Any:
        fields = {key: value for key, value in body.items() if isinstance(value, Declared)}
        if not body.get("__module__", "").startswith("affray."):
            _hand_to_pydantic()
            return super().__new__(mcs, name, bases, body | _for_pydantic(fields), **options)
        body = {key: value for key, value in body.items() if key not in fields}
        cls = _InPlace.__new__(mcs, name, bases, body)
        annotations = get_annotations(cls)
        cls.__declared__ = {
            key: Declared(each.default, each.description, annotations[key]) for key, each in fields.items()
        }
        if bases != (BaseModel,):
            with _lock:
                _waiting.append((cls, body))
        return cls

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__pydantic_"):
            _hand_to_pydantic()
            return type.__getattribute__(cls, name)
        return super().__getattr__(name)


class _Pending:
    """Hides an attribute that BaseModel has, and that pydantic gives each model afresh."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        _hand_to_pydantic()
        return vars(owner if self._name in vars(owner) else BaseModel).get(self._name)


class _Private(property):
    """A private attribute, kept where pydantic's copies and pickles look for one."""

    def __init__(self, default: object) -> None:
        super().__init__(lambda model: (model.__pydantic_private__ or {}).get(self._name, default), self._set)

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def _set(self, model: BaseModel, value: object) -> None:
        object.__setattr__(model, "__pydantic_private__", (model.__pydantic_private__ or {}) | {self._name: value})


if TYPE_CHECKING:
    from pydantic import BaseModel as DeferredModel
    from pydantic import Field, PrivateAttr
else:
    Field, PrivateAttr = Declared, _Private

    class DeferredModel(BaseModel, metaclass=_Deferring):
        """Each field of a subclass in this package must be a `Field`, and each private attribute a `PrivateAttr`."""

        __private_attributes__ = {}
        __class_vars__ = frozenset()
        __pydantic_complete__ = _Pending()
        __pydantic_core_schema__ = _Pending()
        __pydantic_validator__ = _Pending()
        __pydantic_serializer__ = _Pending()

        def __getattr__(self, name: str) -> Any:
            return getattr(type(self), name) if name.startswith("__pydantic_") else super().__getattr__(name)

        def __setattr__(self, name: str, value: object) -> None:
            is_private = isinstance(getattr(type(self), name, None), _Private)
            (object if is_private else BaseModel).__setattr__(self, name, value)
