"""The tables while they are being written."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any

from affray import spec
from affray._compile.dice import dice_row
from affray._compile.names import StrikeNames
from affray._scenario.rule_checks import tags_in
from affray._spec import limits
from affray._spec.names import find, fold, quote
from affray._spec.problems import refusal
from affray.fastcore.core import CELL_FEET, NONE, Fact, Need, Party
from affray.fastcore.dice.notation import MAX_TOTAL, Dice, Name, parse_formula

Row = dict[str, Any]
"""The fields of a struct in tables.pxd. Those left out are zero."""

UNTYPED = "untyped"
"""The type of damage that names none and has no weapon to take one from."""

_TABLES = ("conditions", "operations", "effects", "offsets", "areas", "strikes", "options", "parts", "bodies", "kinds")
_RULE_TABLES = ("names", "passives", "holdings", "hazards")
_NEEDS = {
    "damage": Need.SOME_DAMAGE,
    "overkill": Need.SOME_DAMAGE,
    "tagged": Need.SOME_TAGS,
    "distance": Need.AN_OTHER,
    "melee": Need.AN_ATTACK,
    "ranged": Need.AN_ATTACK,
    "cover": Need.AN_OTHER,
    "flanking": Need.AN_ATTACK,
    "critical": Need.AN_OUTCOME,
    "advantage": Need.AN_OUTCOME,
    "margin": Need.A_MARGIN,
}


def bits(indices: Iterable[int]) -> int:
    mask = 0
    for index in indices:
        mask |= 1 << index
    return mask


def cells(feet: int) -> int:
    """Ruling: a distance in feet covers only whole cells."""
    return feet // CELL_FEET


class _VastNumber(Dice):
    """Hit points may pass the limit on the total of a roll."""

    def __post_init__(self) -> None:
        pass


class Rows:
    """The rows for a resolved scenario's kinds. The dice, damage types, tags and counters of `earlier` ones keep their
    indices.
    """

    def __init__(self, scenario: spec.Scenario, earlier: "Rows | None" = None) -> None:
        self.scenario = scenario
        self.tables: dict[str, list[Row]] = {name: [] for name in (*_TABLES, *_RULE_TABLES, "dice")}
        self.tables["limits"] = [{}]
        self.strike_names: list[StrikeNames] = []
        self.passive_names: list[str] = []
        self.kinds: dict[str, int] = {}  # Where those that can be summoned are, or will be.
        self.damage_types: list[str] = earlier.damage_types.copy() if earlier else []
        self.counters: list[str] = earlier.counters.copy() if earlier else []
        self.weapons: dict[str, int] = earlier.weapons.copy() if earlier else {}
        self.tags: list[str | spec.WeaponFilter] = list(
            dict.fromkeys([*(earlier.tags if earlier else ()), *tags_in(scenario)])
        )
        self.shared: dict[object, int] = {}  # Rows of areas, bodies and passives, by what they were made from.
        self._conditions = {name: index for index, name in enumerate(scenario.conditions)}
        self.filters: dict[
            spec.WeaponFilter, int
        ] = {}  # What conditions require of a weapon, and those that do, as bits.
        for index, condition in enumerate(scenario.conditions.values()):
            self.filters[condition.requires] = self.filters.get(condition.requires, 0) | 1 << index
        self.dice: dict[Dice, int] = {}
        for dice in earlier.dice if earlier else [Dice()]:
            self._index(dice)

    def continued(self, scenario: spec.Scenario) -> "Rows":
        """Others that begin with these very rows, for a scenario that has further entries and the same conditions."""
        rows = copy(self)
        rows.scenario, rows.tables = scenario, {name: table.copy() for name, table in self.tables.items()}
        for name in ("strike_names", "passive_names", "kinds", "damage_types", "counters", "weapons", "dice", "shared"):
            setattr(rows, name, getattr(self, name).copy())
        return rows

    def add(self, table: str, *rows: Row) -> int:
        """Append rows, and return the index of the first."""
        first = len(self.tables[table])
        self.tables[table] += rows
        return first

    def dice_index(self, text: str | int | None) -> int:
        """Of dice, or any formula."""
        if not text:
            return 0
        is_vast = isinstance(text, int) and text > MAX_TOTAL
        return self._index(_VastNumber((), int(text)) if is_vast else parse_formula(text))

    def test(self, text: str | None) -> int:
        """Of a `when`. Row 0 stands for none, so one that is never true needs another."""
        return 0 if text is None else self.dice_index(text) or self.dice_index("round < 0")

    def _index(self, dice: Dice) -> int:
        if (index := self.dice.get(dice)) is None:
            needs = {Need.AN_OTHER if name.party == "other" else _NEEDS.get(name.what, 0) for name in dice.names}
            names = {"first_name": self.add("names", *map(self._name_row, dice.names)), "name_count": len(dice.names)}
            index = self.dice[dice] = self.add("dice", dice_row(dice) | names | {"needs": sum(needs)})
        return index

    def _name_row(self, name: Name) -> Row:
        row: Row = {"fact": Fact[f"FACT_{name.what.upper()}"], "party": Party[(name.party or "self").upper()]}
        if isinstance(name.argument, int):
            return row | {"number": cells(name.argument)}
        if name.argument is None:
            return row
        if name.what == "counter":
            return row | {"number": self.counter(name.argument)}
        condition = find(name.argument, self.scenario.conditions)
        return row | {
            "tags": self.tag_bits([name.argument]),
            "condition": self.condition(condition) if condition else NONE,
        }

    def tag_bits(self, names: Iterable[str]) -> int:
        """Of those that any formula asks about."""
        if not self.tags:
            return 0
        folded = set(map(fold, names))
        return bits(index for index, tag in enumerate(self.tags) if tag in folded)

    def weapon(self, name: str) -> int:
        """A number for it, by which an effect finds it among any kind's."""
        return self.weapons.setdefault(name, len(self.weapons))

    def counter(self, name: str) -> int:
        if (known := find(name, self.counters)) is None:
            self.counters.append(known := name)
        return self.counters.index(known)

    def damage_type(self, name: str) -> int:
        known = name if name in self.damage_types else find(name, self.damage_types)
        if known is not None:
            return self.damage_types.index(known)
        if len(self.damage_types) == limits.DAMAGE_TYPES:
            raise refusal(f"{quote(name)} is one damage type too many; the limit is {limits.DAMAGE_TYPES}")
        self.damage_types.append(name)
        return len(self.damage_types) - 1

    def damage(self, dice: str | None, *types: str | None) -> Row:
        """Dice of the first type, or of any of the others. A type of None is the weapon's own."""
        if dice is None:
            return {}
        first, *others = (NONE if name is None else self.damage_type(name) for name in types)
        return {"dice": self.dice_index(dice), "type": first, "alternatives": bits(others)}

    def condition(self, name: str | None) -> int:
        return NONE if name is None else self._conditions[name]

    def names_of(self, condition: str | None) -> tuple[str, ...]:
        """Its own, and those that it counts as."""
        return () if condition is None else (condition, *self.scenario.conditions[condition].counts_as)

    def conditions_like(self, names: Sequence[str]) -> list[int]:
        """Those named, and then those that count as any of them."""
        named = [self._conditions[name] for name in names if name in self._conditions]
        entries = enumerate(self.scenario.conditions.values() if named else ())
        return named + [index for index, each in entries if index not in named and set(each.counts_as) & set(names)]
