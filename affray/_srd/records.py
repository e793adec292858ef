"""The records of a monster file: the fields that are read, and their limits."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from affray._spec.model import problems_in
from affray._spec.names import fold, quote
from affray._spec.problems import Problem, ScenarioError, refusal

MONSTERS = 1000
ENTRIES = 32  # In any list of a monster.
TEXT_LENGTH = 10_000
NAME_LENGTH = 80

_FEET = re.compile(r"(\d{1,4}) ?(?:ft\.?|feet)?(?: \(hover\))?", re.ASCII)


def _feet(value: Any) -> Any:
    if isinstance(value, str):
        if not (found := _FEET.fullmatch(value.strip().lower())):
            raise ValueError(f'must be feet, such as "30 ft.", not {quote(value)}')
        return found[1]
    return value


def _no_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {quote(value)}")
    return value


def _visible(name: str) -> str:
    if not (name.strip() and name.isprintable()):
        raise ValueError(f"must be a name, not {quote(name)}")
    return name.strip()


_Name = Annotated[str, Field(max_length=NAME_LENGTH)]
_Number = Annotated[int, BeforeValidator(_no_flag)]
_Score = Annotated[_Number, Field(ge=1, le=40)]
_Speed = Annotated[int, Field(ge=0), BeforeValidator(_feet), BeforeValidator(_no_flag)]
_Few = Field(max_length=ENTRIES)


class _Record(BaseModel, defer_build=True):
    """Other fields are ignored."""


class Reference(_Record):
    index: _Name


class Usage(_Record):
    type: _Name
    times: Annotated[_Number, Field(ge=1, le=100)] = 1
    min_value: Annotated[_Number, Field(ge=1, le=6)] = 6


class Step(_Record):
    """A part of a multiattack: one action so many times, or several such `items`."""

    action_name: _Name = ""
    count: _Number | _Name = 1
    type: _Name = ""
    items: Annotated[list["Step"], _Few] = []


class _Options(_Record):
    options: Annotated[list[Step], _Few] = []


class _Choice(_Record):
    choose: _Number = 1
    among: _Options = Field(alias="from")


class Feature(_Record):
    """A trait, an action, a reaction or a legendary action. Its text outranks its other fields, which are not read."""

    name: _Name
    desc: Annotated[str, Field(max_length=TEXT_LENGTH)]
    usage: Usage | None = None
    actions: Annotated[list[Step], _Few] = []
    action_options: _Choice | None = None


class Defense(_Record):
    type: _Name = ""
    value: _Number
    desc: Annotated[str, Field(max_length=TEXT_LENGTH)] = ""
    armor: Annotated[list[Reference], _Few] = []
    condition: Reference | None = None


class _Speeds(_Record):
    walk: _Speed = 0
    fly: _Speed = 0
    swim: _Speed = 0


class _Proficiency(_Record):
    value: _Number
    proficiency: Reference


_Features = Annotated[list[Feature], _Few]
_Phrases = Annotated[list[Annotated[str, Field(max_length=200)]], _Few]
_Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]


class Record(_Record):
    index: Annotated[_Name, AfterValidator(_visible)]
    name: _Name
    size: Annotated[_Size, BeforeValidator(lambda size: size.strip().lower() if isinstance(size, str) else size)]
    type: _Name
    subtype: _Name = ""
    armor_class: Annotated[
        list[Defense],
        Field(min_length=1, max_length=ENTRIES),
        BeforeValidator(lambda given: [{"value": given}] if isinstance(given, int) else given),  # As before 2023.
    ]
    hit_points: Annotated[_Number, Field(ge=1)]
    hit_points_roll: _Name = ""
    speed: _Speeds
    strength: _Score
    dexterity: _Score
    constitution: _Score
    intelligence: _Score
    wisdom: _Score
    charisma: _Score
    proficiency_bonus: _Number = 0
    proficiencies: Annotated[list[_Proficiency], _Few] = []
    challenge_rating: Annotated[float, Field(allow_inf_nan=False)] | _Name | None = None
    damage_vulnerabilities: _Phrases = []
    damage_resistances: _Phrases = []
    damage_immunities: _Phrases = []
    condition_immunities: Annotated[list[Reference], _Few] = []
    special_abilities: _Features = []
    actions: _Features = []
    reactions: _Features = []
    legendary_actions: _Features = []
    # Other editions have these.
    bonus_actions: _Features = []
    lair_actions: _Features = []
    mythic_actions: _Features = []


def are_records(data: Any) -> bool:
    """Whether parsed JSON is meant as monsters, however faulty."""
    listed = data if isinstance(data, list) else [data]
    return any(isinstance(each, dict) and {"hit_points", "armor_class"} & each.keys() for each in listed)


def read_records(data: Any, file: str) -> list[Record]:
    """Those of a list, or a single one. Raises ScenarioError, which names each faulty field."""
    listed = data if isinstance(data, list) else [data]
    if len(listed) > MONSTERS:
        raise refusal(f"holds {len(listed):,} monsters; the limit is {MONSTERS:,}", file=file)
    records: dict[str, Record] = {}
    problems: list[Problem] = []
    for number, each in enumerate(listed, 1):
        index = each.get("index") if isinstance(each, dict) else None
        place = f"{file}: monster {number}" + (f", {quote(index)}" if isinstance(index, str) else "")
        try:
            record = Record.model_validate(_without_nulls(each))
        except ValidationError as error:
            problems += (problem._replace(file=place) for problem in problems_in(error))
        except RecursionError:
            problems.append(Problem((), "is nested too deeply", place))
        else:
            if records.setdefault(fold(record.index), record) is not record:
                problems.append(Problem(("index",), "an earlier monster has the same", place))
    if problems:
        raise ScenarioError(problems)
    return list(records.values())


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
