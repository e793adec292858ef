"""What the headings of a sheet mean."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from affray._spec.creatures import Creature
from affray._spec.names import fold, nearest, quote
from affray._spec.values import ABILITIES

OF_THE_ATTACK = ("to_hit", "damage", "damage_type", "range")

_USUAL_HEADINGS: dict[str, tuple[str, ...]] = {
    "name": ("monster", "creature", "character", "npc", "monster name", "creature name", "character name"),
    "hp": ("hit points", "health", "max hp", "hp max", "average hp", "avg hp"),
    "ac": ("armor class",),
    "action_points": ("ap",),
    "reaction_points": ("rp",),
    "proficiency": ("proficiency bonus", "prof", "pb"),
    "fortitude": ("fort",),
    "reflex": ("ref",),
    "speed": ("walk", "walk speed", "movement"),
    "fly": ("fly speed",),
    "swim": ("swim speed",),
    "type": ("creature type",),
    "immune": ("immunities", "damage immunities", "condition immunities"),
    "resist": ("resistances", "damage resistances"),
    "vulnerable": ("vulnerabilities", "damage vulnerabilities"),
    "saves": ("saving throws",),
    "to_hit": ("hit bonus", "to hit bonus", "atk bonus"),
    "damage": ("dmg", "damage dice"),
    "damage_type": ("dmg type",),
} | {
    name: tuple(each + word for each in (name, name[:3]) for word in ("", " mod", " modifier", " score"))
    for name in ABILITIES
}
_NEARLY = {"attack": "to_hit", "attacks": "multiattack", "hit": "to_hit", "atk": "to_hit"}
_NEAR_MISS = 0.78
_ASIDE = re.compile(r"\([^()]*+\)|[.:*#]")
_LONGEST_HEADING = 80


class Column(NamedTuple):
    """A column with no `key` goes to `meta`."""

    number: int  # From 0.
    heading: str
    key: str | None

    def __str__(self) -> str:
        return f"column {letters(self.number)}{f' ({quote(self.heading)[1:-1]})' if self.heading else ''}"


def letters(number: int) -> str:
    """A column as a spreadsheet names it: A for 0, and AA for 26."""
    return (letters(number // 26 - 1) if number >= 26 else "") + chr(ord("A") + number % 26)


@cache
def _keys() -> dict[str, str]:
    return {fold(key): key for key in ("name", "extends", *OF_THE_ATTACK, *Creature.model_fields) if key != "meta"}


@cache
def _meanings() -> dict[str, str]:
    usual = {fold(each): key for key, headings in _USUAL_HEADINGS.items() for each in headings if fold(key) in _keys()}
    return usual | _keys()


def key_of(heading: str) -> str | None:
    """The key that a heading stands for. A unit or a remark in brackets is no part of it."""
    return _meanings().get(fold(_ASIDE.sub("", heading))) if len(heading) <= _LONGEST_HEADING else None


def columns_of(headings: Mapping[int, str]) -> list[Column]:
    """A heading that spells its key keeps the key from those that only stand for it, as "Name" does from "Creature"."""
    spelled = {_keys().get(fold(heading)) for heading in headings.values()}
    keys = {number: key_of(heading) for number, heading in headings.items()}
    keys = {number: key for number, key in keys.items() if key not in spelled or fold(headings[number]) in _keys()}
    if "damage" in keys.values() and "to_hit" not in keys.values():
        # Beside printed damage, it is the whole bonus and not an extra one.
        keys = {number: "to_hit" if key == "attack_bonus" else key for number, key in keys.items()}
    return [Column(number, heading, keys.get(number)) for number, heading in headings.items()]


def nearly(heading: str) -> str | None:
    """The key that a heading of `meta` may have been meant as."""
    guess = nearest(heading, _meanings(), _NEAR_MISS)
    return key_of(heading) or _NEARLY.get(fold(heading)) or (guess and _meanings()[guess])
