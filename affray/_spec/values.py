"""The kinds of value that fields hold: how each is read as people type it, and its JSON Schema."""

import numbers
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Literal, get_args

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from affray._spec import limits
from affray._spec.model import EMPTY, FrozenDict, Model, Read, about, reader_of, to_json_data
from affray._spec.names import fold, quote, snake, suggest
from affray._spec.problems import Problem, ScenarioError, refusal
from affray.fastcore.dice.notation import parse_dice
from affray.fastcore.errors import AffrayError

Schema = dict[str, Any]

_NUMBER = re.compile(r"([+-]?)\s*([1-9][0-9]{0,2}(?:[,_][0-9]{3}){1,5}|[0-9]{1,18})(\.[0-9]{1,18})?\s*(.*)", re.DOTALL)
_DASHES = str.maketrans("\u2212\u2013", "--")
FEET_UNITS = ("ft", "ft.", "feet", "foot", "'", "\u2019")
_MEAN_AND_DICE = re.compile(r"\s*\d+\s*\(([^()]*)\)\s*")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Reading(ABC):
    """A mark in `Annotated` that says how a type is read, and describes it to pydantic for dumps and JSON Schema."""

    dump: Callable[[Any], Any] | None = None  # For values that are not of the type described.

    @abstractmethod
    def reader_for(self, source: Any) -> Read: ...

    @abstractmethod
    def _described(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema: ...

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        read, described = self.reader_for(source), self._described(source, handler)
        dumper = core_schema.plain_serializer_function_ser_schema(self.dump) if self.dump else None
        return core_schema.no_info_wrap_validator_function(
            lambda value, _: read(value), described, serialization=dumper
        )


class Reader(Reading):
    """Reads a field with a function, which raises ScenarioError."""

    def __init__(self, read: Read, schema: Schema) -> None:
        self.read, self.schema = read, schema

    def reader_for(self, source: Any) -> Read:
        return self.read

    def _described(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.any_schema()

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        return dict(self.schema)


class ReaderOf(Reading):
    """A Reader whose JSON Schema is that of a type, which may hold models.

    Up to 2.11, pydantic loses the definitions of the models in a `json_schema_input_type`.
    """

    def __init__(self, read: Read, written: Any, dump: Callable[[Any], Any] | None = None) -> None:
        self.read, self.written, self.dump = read, written, dump

    def reader_for(self, source: Any) -> Read:
        return self.read

    def _described(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(self.written)


class Many(Reading):
    """Makes a Sequence a tuple. A lone item stands for a list of one."""

    def __init__(self, most: int | None = None) -> None:
        self.most = most

    def reader_for(self, source: Any) -> Read:
        return partial(self._read, reader_of(get_args(source)[0]))

    def _read(self, read_item: Read, value: Any) -> tuple[Any, ...]:
        if isinstance(value, set | frozenset):
            raise refusal("must be a list, since a set has no order")
        items = value if isinstance(value, list | tuple) else (value,)
        if self.most is not None and len(items) > self.most:
            raise refusal(f"lists {len(items)}; the limit is {self.most}")
        return tuple(read_each(enumerate(items), read_item))

    def _described(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.tuple_schema([handler.generate_schema(get_args(source)[0])], variadic_item_index=0)

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        array = handler(schema)
        return {"anyOf": [array if self.most is None else {**array, "maxItems": self.most}, array["items"]]}


class Keyed(Reading):
    """Makes a Mapping a FrozenDict, with keys that `key` reads and that differ as names."""

    def __init__(self, key: Reader, most: int | None = None) -> None:
        self.key, self.most = key, most

    def reader_for(self, source: Any) -> Read:
        return partial(self.read, reader_of(get_args(source)[1]))

    def read(self, read_value: Read, value: Any) -> Mapping[str, Any]:
        if not isinstance(value, Mapping):
            raise refusal(f"must be a table, not {quote(value)}")
        if self.most is not None and len(value) > self.most:
            raise refusal(f"has {len(value):,} entries; the limit is {self.most:,}")
        table, problems = read_keys(value, self.key)
        if problems:
            raise ScenarioError(problems)
        return FrozenDict(zip(table, read_each(table.items(), read_value), strict=True))

    def _described(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.dict_schema(values_schema=handler.generate_schema(get_args(source)[1]))

    def __get_pydantic_json_schema__(self, schema: CoreSchema, handler: GetJsonSchemaHandler) -> Schema:
        table = handler(schema)
        return {**table, "propertyNames": self.key.schema} if "enum" in self.key.schema else table


def read_keys(table: Mapping[Any, Any], reader: Reader) -> tuple[dict[str, Any], list[Problem]]:
    """The entries of a table whose keys can be read and are not repeated, and the problems of the others."""
    entries, problems = {}, []
    seen: dict[str, str] = {}
    for given, value in table.items():
        try:
            key = reader.read(given)
        except ScenarioError as error:
            problems += [problem._under(str(given)) for problem in error.problems]
            continue
        if fold(key) in seen:
            problems.append(Problem((given,), f"is the same name as {quote(seen[fold(key)])}"))
        else:
            seen[fold(key)] = key
            entries[key] = value
    return entries, problems


def read_each(items: Iterable[tuple[str | int, Any]], read: Read) -> list[Any]:
    """Read (key, value) pairs, and raise one ScenarioError for all that fail."""
    values, problems = [], []
    for key, item in items:
        try:
            values.append(read(item))
        except ScenarioError as error:
            problems += [problem._under(key) for problem in error.problems]
    if problems:
        raise ScenarioError(problems)
    return values


def number(value: Any, units: Sequence[str] = ()) -> int | float | None:
    """The number that a value is or spells, such as "+2" or "30 ft"; None if there is none."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, str):
        match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", value).translate(_DASHES).strip())
        if match and match[4].lower() in ("", *units):
            digits = match[1] + re.sub("[,_]", "", match[2])
            return float(digits + match[3]) if match[3] else int(digits)
    return None


def whole(low: int, high: int, units: Sequence[str] = ()) -> Reader:
    """A whole number between two bounds."""

    def read(value: Any) -> int:
        amount = value if type(value) is int else number(value, units)
        if amount is None or (isinstance(amount, float) and not amount.is_integer()):
            raise refusal(f"must be a whole number{' of feet' if units is FEET_UNITS else ''}, not {quote(value)}")
        if not low <= amount <= high:
            raise refusal(f"must be from {low:,} to {high:,}{' ft' if units is FEET_UNITS else ''}, not {quote(value)}")
        return int(amount)

    spelled = {"type": "string", "pattern": r"^[+-]?[0-9]+( ?(ft|feet|%))?$" if units else r"^[+-]?[0-9]+$"}
    return Reader(read, {"anyOf": [{"type": "integer", "minimum": low, "maximum": high}, spelled]})


def feet(low: int, high: int) -> Reader:
    """A distance."""
    return whole(low, high, FEET_UNITS)


def choice(literal: Any, **synonyms: str) -> Reader:
    """One of the words of a Literal."""
    words: tuple[str, ...] = get_args(literal)
    spellings = {fold(word): word for word in words} | {fold(other): word for other, word in synonyms.items()}

    def read(value: Any) -> str:
        if not isinstance(value, str):
            raise refusal(f"must be one of {', '.join(words)}, not {quote(value)}")
        if fold(value) not in spellings:
            raise refusal(f"{quote(value)} is not a choice here{suggest(value, words)}")
        return spellings[fold(value)]

    return Reader(read, {"enum": list(words)})


def or_word(reader: Reader, word: str, meaning: object) -> Reader:
    """What `reader` reads, or one word. Where the word means None, None is taken too."""

    def read(value: Any) -> Any:
        if (isinstance(value, str) and fold(value) == word) or (value is None and meaning is None):
            return meaning
        return reader.read(value)

    return Reader(read, {"anyOf": [reader.schema, {"const": word}]})


def dice(most: int) -> Reader:
    """Dice notation or a whole number, as text. Of a stat block's "14 (2d8 + 5)", the dice."""

    def read(value: Any) -> str:
        amount = number(value)
        if isinstance(amount, int) or (amount is not None and amount.is_integer()):
            value = str(whole(-most, most).read(amount))
        if not isinstance(value, str):
            raise refusal(f'must be dice such as "2d6+1", or a whole number, not {quote(value)}')
        printed = _MEAN_AND_DICE.fullmatch(value)
        try:
            parsed = parse_dice(printed[1] if printed else value)
        except AffrayError as error:
            raise refusal(str(error)) from None
        if max(parsed.maximum, -parsed.minimum) > most:
            raise refusal(f"{quote(value)} can roll beyond the limit of {most:,}")
        return str(parsed)

    return Reader(read, {"type": ["string", "integer"]})


def _read_text(value: Any) -> str:
    if not isinstance(value, str):
        raise refusal(f"must be text, not {quote(value)}")
    return str(to_json_data(value)).replace("\r\n", "\n")


def _read_name(value: Any) -> str:
    if not isinstance(value, str):
        raise refusal(f"must be a name, not {quote(value)}")
    if not 0 < len(value.strip()) <= limits.NAME_LENGTH:
        raise refusal(f"a name must have from 1 to {limits.NAME_LENGTH} characters")
    return _read_text(value).strip()


def _read_flag(value: Any) -> bool:
    if isinstance(value, str) and fold(value) in _FLAGS:
        return _FLAGS[fold(value)]
    if not isinstance(value, str | list | tuple | Mapping) and isinstance(flag := to_json_data(value), bool):
        return flag
    raise refusal(f"must be true or false, not {quote(value)}")


def _read_meta(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise refusal(f"must be a table, not {quote(value)}")
    return FrozenDict(to_json_data(value))


NAME = Reader(_read_name, {"type": "string", "minLength": 1, "maxLength": limits.NAME_LENGTH})
WORD = Reader(lambda value: _read_name(snake(_read_name(value))), NAME.schema)
DAMAGE = dice(limits.DAMAGE)
FLAG = Reader(_read_flag, {"type": "boolean"})

Text = Annotated[str, Reader(_read_text, {"type": "string"})]
Name = Annotated[str, NAME]
Names = Annotated[Sequence[Name], Many()]
NameOrNone = Annotated[str | None, or_word(NAME, "none", None)]
PassiveNames = Annotated[Sequence[Name], Many(limits.PASSIVES)]
Word = Annotated[str, WORD]
Words = Annotated[Sequence[Word], Many()]
Flag = Annotated[bool, FLAG]
Meta = Annotated[Mapping[str, Any], Reader(_read_meta, {"type": "object"})]
Damage = Annotated[str, DAMAGE]
Resistances = Annotated[
    Mapping[str, Annotated[int | Literal["half"], or_word(whole(0, limits.DAMAGE), "half", "half")]], Keyed(WORD)
]
Bonus = Annotated[int, whole(-limits.BONUS, limits.BONUS)]
Advantage = Annotated[int, whole(-limits.ADVANTAGE, limits.ADVANTAGE)]
Points = Annotated[int, whole(0, limits.POINTS)]
Supply = Annotated[int, whole(1, limits.SUPPLY)]
Round = Annotated[int, whole(1, limits.ROUNDS)]
Difficulty = Annotated[int, whole(1, limits.AC)]
Speed = Annotated[int, feet(0, limits.SPEED_FEET)]
Reach = Annotated[int, feet(5, limits.REACH_FEET)]
Range = Annotated[int, feet(5, limits.RANGE_FEET)]

SizeName = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
AbilityName = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
TypeName = Literal["living", "undead", "construct", "object"]
SaveName = Literal["fortitude", "reflex", "will", "none", AbilityName]

SIZES: tuple[SizeName, ...] = get_args(SizeName)
ABILITIES: tuple[AbilityName, ...] = get_args(AbilityName)
SHORT_ABILITIES: dict[str, str] = {name[:3]: name for name in ABILITIES}
SIZE = choice(SizeName)
ABILITY = choice(AbilityName, **SHORT_ABILITIES)

CreatureType = Annotated[TypeName, choice(TypeName)]
Save = Annotated[SaveName, choice(SaveName, fort="fortitude", ref="reflex", **SHORT_ABILITIES)]


class Entry(Model):
    """A part of a scenario that can carry the user's own data."""

    meta: Meta = about(EMPTY, "Your own data, passed through untouched.")
