"""The stock entries, read when first needed."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from affray import _stock
from affray._spec.bodies import Body
from affray._spec.conditions import Condition
from affray._spec.creatures import Creature
from affray._spec.hazards import Hazard
from affray._spec.model import Model
from affray._spec.names import fold
from affray._spec.passives import Passive
from affray._spec.rules import Rules
from affray._spec.teams import Team
from affray._spec.techniques import Ability, Technique
from affray._spec.weapons import Armor, Weapon

SECTIONS: dict[str, type[Model]] = {
    "bodies": Body,
    "conditions": Condition,
    "armors": Armor,
    "weapons": Weapon,
    "techniques": Technique,
    "abilities": Ability,
    "passives": Passive,
    "creatures": Creature,
    "teams": Team,
    "hazards": Hazard,
}
"""The tables of named entries in a scenario, and what each holds."""

OF_THE_FIELD = ("teams", "hazards")
"""The sections that have no stock entries, and that a battle cannot add to."""


class _Entries(Mapping[str, Any]):
    """A file's entries, each parsed when it is first wanted: a scenario uses a few in a hundred."""

    def __init__(self, section: str) -> None:
        self._section, self._texts, self._parsed = section, dict[str, str](), dict[str, Any]()
        for part in _text(section).split(f"\n[{section}.")[1:]:
            key = part.partition("]")[0].partition(".")[0]
            self._texts[key] = f"{self._texts.get(key, '')}\n[{section}.{part}"

    def __getitem__(self, key: str) -> Any:
        if key not in self._parsed:
            self._parsed[key] = tomllib.loads(self._texts[key])[self._section][key]
        return self._parsed[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def _text(name: str) -> str:
    return Path(_stock.__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")


@cache
def tables(section: str) -> Mapping[str, Any]:
    """A section's stock entries as they are written. They are shared, and must not be changed."""
    return {} if section in OF_THE_FIELD else _Entries(section)


@cache
def _keys(section: str) -> dict[str, str]:
    return {fold(key): key for key in tables(section)}


def key(section: str, name: str) -> str | None:
    """The key of the stock entry that a name matches."""
    return _keys(section).get(fold(name))


@cache
def entry(section: str, key: str) -> Any:
    """The stock entry with exactly this key."""
    return SECTIONS[section](**tables(section)[key])


@cache
def rules() -> Rules:
    """The default rules, with the whole size table."""
    return Rules(**tomllib.loads(_text("rules"))["rules"])


def noun(section: str) -> str:
    """What one entry of a section is called."""
    return SECTIONS[section].__name__.lower()
