"""From the text of a cell to the keys of a creature. What is not understood is passed on, for the model to judge."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from affray._spec.creatures import Creature
from affray._spec.model import Model
from affray._spec.names import fold, quote
from affray._spec.problems import refusal
from affray._spec.values import ABILITIES, FEET_UNITS, SIZES, TypeName, number

_NOTHING = ("-", "--", "–", "—", "n/a", "na", "null")
_FLAGS = dict.fromkeys(("true", "yes", "y", "x", "1", "✓", "✔", "☑"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "☐"), False
)
_SIZES = {size[0]: size for size in SIZES}
_LIVING = (
    *("aberration", "animal", "beast", "celestial", "dragon", "elemental", "fey", "fiend", "giant", "humanoid"),
    *("monstrosity", "ooze", "plant", "swarm"),
)
_MONTH = "(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?"
_DATE = re.compile(
    rf"(?:\d\d?\.?[-/ ]{_MONTH}(?:[-/ ]\d{{2,4}})?|{_MONTH}[-/ ]\d{{1,4}}|\d{{1,4}}([-/.])\d\d?\1\d{{1,4}})"
    r"(?:[ T]\d\d?:[\d:]+)?",
    re.IGNORECASE,
)
_FORMATTING = re.compile(r"^'|,00?$|(?<=\d)\s(?=\d{3}\b)")  # A mark for text, empty decimals, spaces in thousands.
_EXPONENT = re.compile(r"-?[0-9](?:\.[0-9]+)?E\+0[0-9]")
_REMARK = re.compile(r"([^()]+)\((.*)\)", re.DOTALL)
_DICE = re.compile(r"\d*\s*d\s*\d", re.IGNORECASE)
_ITEM = re.compile(r"(?:\([^()]*+\)|[^,;\n])++")
_PAIR = re.compile(r"(.+?)(?:\s*[:=]\s*|\s+(?=[-+−]?\d|half$))(.+)", re.IGNORECASE)
_MOVEMENT = re.compile(r"(walk|fly|swim|climb|burrow)[a-z]*(?: speed)?:?\s*(.+)", re.IGNORECASE)
_QUALIFIED = re.compile(r"\b(from|unless|except|non-?magical)\b", re.IGNORECASE)


def is_blank(text: str) -> bool:
    """Whether a cell is empty, or marked as having nothing."""
    return not text or text.lower() in _NOTHING


def is_date(text: str) -> bool:
    """Whether a cell is what a spreadsheet makes of 1/4 or 5/15."""
    return _DATE.fullmatch(text) is not None


def items_of(text: str) -> list[str]:
    """The items of a list, the last of which may follow an "and"."""
    items = (item.strip().removeprefix("and ") for item in _ITEM.findall(text))
    return [item for item in items if item and item.lower() != "none"]


def amount_in(text: str, units: Sequence[str] = FEET_UNITS) -> Any:
    """The number in `15 (natural armor)` or `30 ft.`; or else the text. Raises ScenarioError."""
    bare = remark[1].strip() if (remark := _REMARK.fullmatch(text)) else text
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", bare):
        raise refusal(f"{quote(text)} may be thousands or a fraction; write it without the point")
    bare = _FORMATTING.sub("", bare)
    amount = float(bare) if _EXPONENT.fullmatch(bare) else number(bare, units)
    return int(amount) if amount is not None and amount == int(amount) else text


def keys_in(key: str, text: str, heading: str) -> dict[str, Any]:
    """The keys that one cell of a column gives: usually only its own. Raises ScenarioError."""
    if key in ABILITIES:
        return {key: _modifier(text, "score" in heading.lower())}
    if key == "speed":
        return _speeds(text)
    if key == "type":
        return _type(text)
    if key == "size":
        return {key: _SIZES.get(text.lower(), text)}
    if key == "hp":
        rolled = (remark := _REMARK.fullmatch(text)) and _DICE.match(remark[2].strip())
        return {key: text if rolled else amount_in(text, ("hp",))}
    if key in ("resist", "immune", "vulnerable") and _QUALIFIED.search(text):
        raise refusal(f"{quote(text)} holds only sometimes, which a list cannot say; give the creature a passive")
    return {key: _value(key, text) if key in Creature.model_fields else text}


def is_list(key: str) -> bool:
    """Whether a key holds several things, so that two columns can both add to it."""
    return key in Creature.model_fields and _shapes(key) in ({Sequence}, {Mapping})


def _modifier(text: str, is_score: bool) -> Any:
    """Of `18 (+4)`, the modifier."""
    if (remark := _REMARK.fullmatch(text)) and isinstance(inner := number(remark[2]), int):
        return amount_in(remark[1].strip()) if text[0] in "+-−" else inner
    amount = amount_in(text)
    return (amount - 10) // 2 if is_score and isinstance(amount, int) else amount


def _speeds(text: str) -> dict[str, Any]:
    """Of `30 ft., fly 60 ft. (hover)`. Nothing climbs or burrows on a flat map."""
    if isinstance(amount := amount_in(text), int):
        return {"speed": amount}
    speeds: dict[str, Any] = {}
    for item in items_of(text):
        way, feet = (match[1].lower(), match[2]) if (match := _MOVEMENT.fullmatch(item)) else ("walk", item)
        if way in speeds:
            return {"speed": text}
        speeds[way] = amount_in(feet)
    return {"speed": speeds.get("walk", 0)} | {way: speeds[way] for way in ("fly", "swim") if way in speeds}


def _type(text: str) -> dict[str, Any]:
    """A stat block's `humanoid (goblinoid)` is living, and has those tags."""
    word, tags = (remark[1].strip(), items_of(remark[2])) if (remark := _REMARK.fullmatch(text)) else (text, [])
    if (first := word.split()[0].lower()) in _LIVING:
        word, tags = "living", [first, *tags]
    return {"type": word, "tags": tags} if tags and fold(word) in get_args(TypeName) else {"type": word}


def _value(key: str, text: str) -> Any:
    """By the type of the key's field, so that a new key needs nothing here."""
    shapes = _shapes(key)
    if text[0] in "[{" and shapes & {Sequence, Mapping}:
        with suppress(ValueError, RecursionError):
            [value] = tomllib.loads(f"value = [{text}]")["value"]
            return value
    if bool in shapes and (flag := _FLAGS.get(text.lower())) is not None:
        return flag
    if int in shapes and isinstance(amount := amount_in(text), int):
        return amount
    if Mapping in shapes:
        return dict(_pair(key, item) for item in items_of(text))
    items = items_of(text)
    return text if Sequence not in shapes or (str in shapes and len(items) == 1) else items


def _pair(key: str, item: str) -> tuple[str, Any]:
    if pair := _PAIR.fullmatch(item):
        return pair[1], amount_in(pair[2])
    if key != "resist":
        raise refusal(f"{quote(item)} needs a value, as in {quote(f'{item} 2')}")
    return item, "half"


@cache
def _shapes(key: str) -> set[Any]:
    return _shapes_of(Creature.model_fields[key].annotation)


def _shapes_of(annotation: Any) -> set[Any]:
    """Which of bool, int, str, Sequence and Mapping a type allows."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Sequence, Mapping):
        return {origin}
    if origin is Literal:
        return set(map(type, arguments))
    if origin is not None:
        return set().union(*map(_shapes_of, arguments[:1] if origin is Annotated else arguments))
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return {Mapping}
    return {annotation} - {type(None)}
