"""A scenario's entries in words. It goes by their models, so a new key is shown with no change here."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import Any

from affray import spec
from affray._batch.report.blocks import Line
from affray._batch.report.numbers import counted
from affray._spec.effects import AnyEffect
from affray._spec.model import Model, field_reader
from affray.fastcore.dice.notation import parse_dice
from affray.fastcore.errors import AffrayError

# How the commonest keys are put. Any other is its name, and then its value.
_FORMS = {
    "on": "on {}",
    "when": "if {}",
    "uses": "uses a battle: {}",
    "per_turn": "uses a turn: {}",
    "requires": "with a weapon {}",
    "condition": "{}",
    "effects": "{}",
    "on_hit": "on a hit, {}",
    "on_save": "on a save, {}",
    "heal": "heals {}",
}
_ENDINGS = {"never": "no check ends it", "stand": "it ends on standing up"}
_FIRST = ("on", "when", "to", "within", "target", "range", "area")
_LAST = ("effects", "on_hit", "on_save")
_UNSAID = ("meta", "needs_damage")
_CAPITALS = {"ac": "AC", "hp": "HP", "dc": "DC"}


class Wording:
    """It remembers what it has worded, so that a page can go on to explain that."""

    def __init__(self) -> None:
        self.names: set[str] = set()  # Every text among the values.
        self.terms: set[Line] = set()  # Keys, with their descriptions.

    def lines(self, entry: Model, without: Collection[str] = ()) -> Iterator[Line]:
        """The name and the value of each key that is not at its default."""
        for key in _set_keys(entry, without):
            yield self._term(entry, key), self.value(entry, key)

    def phrase(self, entry: Model, without: Collection[str] = (), joint: str = "; ") -> str:
        """The same keys, as one run of text."""
        return joint.join(self._phrases(entry, _set_keys(entry, without)).values())

    def value(self, entry: Model, key: str) -> str:
        value = getattr(entry, key)
        return _number_form(type(entry), key).format(value) if type(value) is int else self._plain(value)

    def _phrases(self, entry: Model, keys: list[str]) -> dict[str, str]:
        """By key, but for those that another key's phrase takes in."""
        taken = {"dc": "save", "damage_type": "damage"}
        return {key: self._phrase(entry, key) for key in keys if taken.get(key) not in keys}

    def _phrase(self, entry: Model, key: str) -> str:
        given = vars(entry)
        match key, given[key]:
            case "save", save:
                return f"{save} save" if given.get("dc") is None else f"DC {given['dc']} {save} save"
            case "damage", str(dice):
                return " ".join(filter(None, (with_mean(dice), given.get("damage_type"), "damage")))
            case "recharge", least:
                return f"recharge {least}{'–6' * (least != 6)}"
            case "rounds", int(rounds):
                return f"for {counted(rounds, 'round')}"
            case "ends", ending if ending in _ENDINGS:
                return _ENDINGS[ending]
            case "count", count if isinstance(entry, spec.Weapon):
                return _FORMS["uses"].format(count)
            case "immune", types if isinstance(entry, AnyEffect):
                return f"not on {' or '.join(types)}"
            case "area", spec.Area() as area:
                shape = "drawn area" if area.shape == "mask" else f"{area.size} ft {area.shape}"
                rest = self.phrase(area, ("type", "shape", "size", "mask"), ", ")
                return shape + f" ({area.type})" * (area.type != "aerosol") + f", {rest}" * bool(rest)
            case _ if key in _FORMS:
                return _FORMS[key].format(self.value(entry, key))
            case _, bool(flag):
                return "no " * (not flag) + self._term(entry, key)
        return f"{self._term(entry, key)} {self.value(entry, key)}"

    def _effect(self, effect: AnyEffect) -> str:
        """Such as "DC 13 fortitude save or poisoned, for 2 rounds": who and when, the save, the deeds, and the rest."""
        phrases = self._phrases(effect, _set_keys(effect, ()))
        opening = [phrases.pop(key) for key in _FIRST if key in phrases]
        save, deeds = phrases.pop("save", ""), " and ".join(phrases.pop(key) for key in effect._deeds if key in phrases)
        return ", ".join(filter(None, (*opening, " or ".join(filter(None, (save, deeds))), *phrases.values())))

    def _term(self, entry: Model, key: str) -> str:
        self.terms.add((term_of(key), type(entry).model_fields[key].description or ""))
        return term_of(key)

    def _plain(self, value: Any) -> str:
        match value:
            case [first, *others] if isinstance(first, AnyEffect):
                return " and ".join(f"({self._effect(each)})" for each in value) if others else self._effect(first)
            case [*items]:
                return ", ".join(map(self._plain, items)) or "none"
            case Model():
                return f"({self.phrase(value)})"
            case Mapping():
                return ", ".join(f"{self._plain(key)} {self._plain(item)}" for key, item in value.items())
            case bool():
                return "yes" if value else "no"
            case str():
                self.names.add(value)
        return "none" if value is None else str(value)


def term_of(key: str) -> str:
    return " ".join(_CAPITALS.get(word, word) for word in key.split("_"))


def with_mean(dice: int | str) -> str:
    """Such as "7 (1d8+3)". A number or a formula stays as it is."""
    try:
        parsed = parse_dice(str(dice))
    except AffrayError:
        return str(dice)
    return f"{max(0, int(parsed.mean)):,} ({dice})" if parsed.terms else str(dice)


def _set_keys(entry: Model, without: Collection[str]) -> list[str]:
    keys = [key for key, _ in entry.__repr_args__() if key not in without and key not in _UNSAID]
    return sorted(keys, key=lambda key: _FIRST.index(key) if key in _FIRST else len(_FIRST) + (key in _LAST))


@cache
def _number_form(model: type[Model], key: str) -> str:
    """A key's unit, and whether it has a sign, are found from what it can read."""

    def reads(given: object, number: int) -> bool:
        try:
            return bool(field_reader(model, key)(given) == number)
        except (ValueError, AffrayError):
            return False

    unit = " ft" if reads("10 ft", 10) else "%" if reads("10%", 10) else ""
    return ("{:+,}" if reads(-1, -1) else "{:,}") + unit
