"""From the cells of a printed attack to the keys of a weapon."""

import re
from typing import Any

from affray._formats.sheets.cells import amount_in, items_of
from affray._spec.names import quote
from affray._spec.problems import refusal
from affray._spec.values import FEET_UNITS

_ADJACENT = 5
_MORE_DAMAGE = re.compile(r"\bplus\b|\band\b|(?<=[a-z]{4})\s*[+,]", re.IGNORECASE)
_TYPED = re.compile(r"(.*[\d)])\s+(?!(?:dis)?advantage)([^\W\d_]{4,})(?:\s+damage)?\.?", re.IGNORECASE | re.DOTALL)
_DISTANCE = re.compile(r"(melee|touch|reach|ranged?)?:?\s*([^/]*)(?:/(.*))?", re.IGNORECASE | re.DOTALL)


def weapon_keys_in(key: str, text: str) -> dict[str, Any]:
    """The keys of a weapon that one cell gives. Raises ScenarioError."""
    if key == "to_hit":
        return {key: amount_in(text, ("to hit",))}
    if key == "damage_type":
        return {key: items_of(re.sub(r"/|\bor\b", ",", text))}
    return _damage(text) if key == "damage" else _range(text)


def _damage(text: str) -> dict[str, Any]:
    """Of `2d8 + 4`, or `13 (2d8 + 4) slashing plus 3 (1d6) fire`."""
    first, *others = (part.strip(" ,") for part in _MORE_DAMAGE.split(text))
    typed = _TYPED.fullmatch(first)
    keys: dict[str, Any] = {"damage": typed[1], "damage_type": [typed[2]]} if typed else {"damage": first}
    for part in filter(None, others):
        extra = keys.setdefault("extra_damage", {})
        if not (typed := _TYPED.fullmatch(part)) or typed[2] in extra:
            raise refusal(f'{quote(part)} must be dice and a damage type of their own, such as "1d6 fire"')
        extra[typed[2]] = typed[1]
    return keys


def _range(text: str) -> dict[str, Any]:
    """Ruling: a printed range is as far as the weapon goes, and one of 5 ft is melee."""
    match = _DISTANCE.fullmatch(text)
    assert match is not None  # Every part of it is optional.
    word, near = (match[1] or "").lower(), amount_in(match[2].strip(), FEET_UNITS)
    far = near if match[3] is None else amount_in(match[3].strip(), FEET_UNITS)
    in_melee = word in ("melee", "touch", "reach")
    if in_melee and near == far == "":
        return {}
    if not isinstance(near, int) or not isinstance(far, int) or not 0 <= near <= far or (in_melee and near != far):
        raise refusal(f'must be feet, such as 60, 80/320 or "reach 10", not {quote(text)}')
    if in_melee or far <= _ADJACENT:
        return {"reach": far} if far else {}
    return {"kind": "fling", "range": near, "max_range": far}
