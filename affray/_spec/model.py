"""The base of every scenario object: frozen, lenient about spelling, and raising ScenarioError."""

import datetime
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, Self, TypeVar, get_args, get_origin

import pydantic
from pydantic import BaseModel, ConfigDict, ValidationError

from affray._spec import limits
from affray._spec.deferral import REQUIRED, DeferredModel, Field, fields_of, is_ours
from affray._spec.names import fold, quote, suggest
from affray._spec.problems import KeyPath, Problem, ScenarioError, refusal
from affray.fastcore.errors import AffrayError

K = TypeVar("K")
V = TypeVar("V")

Read = Callable[[Any], Any]
"""Turns a value as it was given into what a field holds. Raises ScenarioError."""

# Keys that other games use, and that no guess by spelling would find.
_OTHER_WORDS = {
    "hitpoints": "hp",
    "health": "hp",
    "maxhp": "hp",
    "hp": "current_hp",
    "armorclass": "ac",
    "ap": "action_points",
    "rp": "reaction_points",
    "con": "constitution",
    "ammo": "ammunition",
    "dmg": "damage",
    "position": "at",
    "duration": "rounds",
    "radius": "size",
    "immunities": "immune",
    "resistances": "resist",
    "attackbonus": "to_hit",
}


class FrozenDict(dict[K, V]):
    """A dict that cannot change once it is made."""

    def _refuse(self, *arguments: object, **keywords: object) -> NoReturn:
        raise AffrayError("this table cannot be changed; for a scenario, make another with Scenario.with_changes")

    if not TYPE_CHECKING:
        __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

        def __hash__(self):
            return hash(frozenset(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


EMPTY: Mapping[Any, Any] = FrozenDict()


def about(default: object, description: str) -> Any:
    """An optional field."""
    return Field(default=default, description=description)


class Model(DeferredModel):
    """A part of a scenario. Building one wrongly raises ScenarioError, with every problem in it."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    # Hidden from type checkers, which then derive each constructor from the fields.
    if not TYPE_CHECKING:

        def __init__(self, /, **given):
            fields, problems = recognise(type(self), given)
            try:
                self._fill(self._prepare(fields))
            except ValidationError as error:
                problems += problems_in(error)
            except ScenarioError as error:
                problems += error.problems
            except TypeError:
                to_json_data(given)  # Names a key that is not text, which cannot be passed on to a nested model.
                raise
            else:
                self.__dict__.update(self._implied())
                problems += self._faults()
            if problems:
                raise ScenarioError(problems)

        def __setattr__(self, name, value):
            if not name.startswith("_"):
                raise AffrayError(f"a {type(self).__name__} cannot be changed; make another with {name} replaced")
            super().__setattr__(name, value)

    def _fill(self, fields: dict[str, Any]) -> None:
        """Read the fields, without pydantic's validator: building those takes longer than all the rest of a load."""
        model = type(self)
        if not is_ours(model):
            return BaseModel.__init__(self, **fields)
        values, problems = dict(defaults_of(model)), list[Problem]()
        for name, default in values.items():
            if name in fields:
                try:
                    values[name] = field_reader(model, name)(fields[name])
                except ScenarioError as error:
                    problems += [problem._under(name) for problem in error.problems]
            elif default is REQUIRED:
                problems.append(Problem((name,), "is required"))
        if problems:
            raise ScenarioError(problems)
        self._hold(values, fields)

    def _hold(self, values: dict[str, Any], given: Iterable[str]) -> None:
        state = {"__dict__": values, "__pydantic_fields_set__": set(given)}
        self.__setstate__(state | {"__pydantic_extra__": None, "__pydantic_private__": None})

    @classmethod
    def _unchecked(cls, **fields: object) -> Self:
        """One with values that are known to be valid, and with nothing `_implied`."""
        made = cls.__new__(cls)
        made._hold(defaults_of(cls) | fields, fields)
        return made

    @classmethod
    def _file_keys(cls) -> tuple[str, ...]:
        """Keys that `_prepare` consumes, and that are not fields."""
        return ()

    @classmethod
    def _rule_called(cls, key: str) -> str | None:
        """The key of [rules] that an unknown key is, in the tables where people look for one."""
        return None

    @classmethod
    def _prepare(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Rewrite the given fields before they are validated."""
        return fields

    def _implied(self) -> dict[str, Any]:
        """The values of fields that follow from the others."""
        return {}

    def _faults(self) -> Iterator[Problem]:
        """What is wrong between fields that are each valid."""
        return iter(())

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some fields replaced, checked like any other. Raises ScenarioError."""
        given = {name: getattr(self, name) for name in self.model_fields_set}
        return type(self)(**{**given, **(update or {})})

    def _with(self, **fields: object) -> Self:
        """A copy with some fields replaced by values that are known to be valid."""
        return super().model_copy(update=fields)

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        defaults = defaults_of(type(self))
        return ((name, value) for name, value in self.__dict__.items() if value != defaults[name])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))


@cache
def defaults_of(model: type[Model]) -> dict[str, object]:
    return {name: field.default for name, field in fields_of(model).items()}


@cache
def field_reader(model: type[Model], name: str) -> Read:
    """That of a user's subclass raises pydantic's ValidationError."""
    if is_ours(model):
        return reader_of(fields_of(model)[name].annotation)
    return pydantic.TypeAdapter(model.model_fields[name].rebuild_annotation()).validate_python


def reader_of(annotation: Any) -> Read:
    """The annotation is a model, a type that is marked with a `Reading` of values.py, or either of those | None."""
    if get_origin(annotation) is Annotated:
        source, reading = get_args(annotation)
        read: Read = reading.reader_for(source)
        return read
    if not get_args(annotation):
        return partial(_read_model, annotation)
    read = reader_of(get_args(annotation)[0])
    return lambda value: None if value is None else read(value)


def _read_model(model: type[Model], value: Any) -> Model:
    if isinstance(value, model):
        return value
    if not isinstance(value, Mapping):
        raise refusal(f"must be a table, not {quote(value)}")
    return model(**value)


@cache
def keys_of(model: type[Model]) -> dict[str, str]:
    return {fold(name): name for name in (*fields_of(model), *model._file_keys())}


def recognise(model: type[Model], given: Mapping[str, Any]) -> tuple[dict[str, Any], list[Problem]]:
    """Sort a table's keys into the model's fields, under their own names, and problems."""
    known = keys_of(model)
    fields: dict[str, Any] = {}
    problems = []
    for key, value in given.items():
        name = known.get(fold(key))
        if name is None:
            other_word = _OTHER_WORDS.get(fold(key), "")
            hint = suggest(other_word if other_word in known.values() else key, known.values())
            if rule := model._rule_called(key):
                hint = f"; did you mean rules.{rule}?"
            problems.append(Problem((key,), f"unknown key{hint}"))
        elif name in fields:
            problems.append(Problem((key,), f"{name} is given twice"))
        else:
            fields[name] = value
    return fields, problems


def problems_in(error: ValidationError) -> Iterator[Problem]:
    """Pydantic's findings, in our words."""
    for found in error.errors(include_url=False):
        path, cause = found["loc"], found.get("ctx", {}).get("error")
        if isinstance(cause, ScenarioError):
            yield from (problem._under(*path) for problem in cause.problems)
        elif found["type"] == "missing":
            yield Problem(path, "is required")
        elif found["type"] in ("model_type", "dict_type"):
            yield Problem(path, f"must be a table, not {quote(found['input'])}")
        else:
            yield Problem(path, str(cause or found["msg"]))


def to_json_data(value: Any, path: KeyPath = ()) -> Any:
    """A copy made only of what JSON holds; a model gives its fields that are not at their defaults.

    Raises ScenarioError for what has no such form.
    """
    if value is None or type(value) is bool:
        return value
    if isinstance(value, str):
        try:
            value.encode()
        except UnicodeEncodeError:
            raise refusal("is not valid Unicode text", *path) from None
        return str.__str__(value)
    if isinstance(value, int):
        if value.bit_length() > 256:
            raise refusal("is too large a number", *path)
        return int(value)
    if isinstance(value, float):
        if not math.isfinite(value):
            raise refusal(f"must be a finite number, not {value}", *path)
        return float(value)
    if len(path) > limits.NESTING:
        raise refusal(f"is nested more than {limits.NESTING} deep", *path[:4])
    if isinstance(value, list | tuple):
        return [to_json_data(item, (*path, index)) for index, item in enumerate(value)]
    if isinstance(value, Model):
        # TOML has no null: a field that is None against its default is written "none".
        value = {name: "none" if item is None else item for name, item in value.__repr_args__()}
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise refusal(f"a key must be text, not {quote(key)}", *path)
        return {to_json_data(key, path): to_json_data(item, (*path, key)) for key, item in value.items()}
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if hasattr(value, "tolist"):
        return to_json_data(value.tolist(), path)
    raise refusal(f"must be text, a number, true or false, a list or a table, not {quote(value)}", *path)
