"""The tables while they are being written."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from affray import spec
from affray._compile.dice import dice_row
from affray._compile.names import StrikeNames
from affray._spec import limits
from affray._spec.names import find, quote
from affray._spec.problems import refusal
from affray.fastcore.core import CELL_FEET, NONE
from affray.fastcore.dice.notation import MAX_TOTAL, Dice, parse_dice

Row = dict[str, Any]
"""The fields of a struct in tables.pxd. Those left out are zero."""

UNTYPED = "untyped"
"""The type of damage that names none and has no weapon to take one from."""

_TABLES = ("conditions", "operations", "effects", "offsets", "areas", "strikes", "options", "parts", "bodies", "kinds")


def bits(indices: Iterable[int]) -> int:
    return sum(1 << index for index in set(indices))


def cells(feet: int) -> int:
    """Ruling: a distance in feet covers only whole cells."""
    return feet // CELL_FEET


class _VastNumber(Dice):
    """Hit points may pass the limit on the total of a roll."""

    def __post_init__(self) -> None:
        pass


class Rows:
    """The rows for a resolved scenario's kinds. The `dice` and `damage_types` given keep their indices."""

    def __init__(self, scenario: spec.Scenario, dice: Iterable[Dice] = (), damage_types: Iterable[str] = ()) -> None:
        self.scenario = scenario
        self.tables: dict[str, list[Row]] = {name: [] for name in _TABLES}
        self.strike_names: list[StrikeNames] = []
        self.dice = {each: index for index, each in enumerate(dice or [Dice()])}
        self.tables["dice"] = [dice_row(each) for each in self.dice]
        self.damage_types = list(damage_types)
        self.shared: dict[object, int] = {}  # Rows of areas and bodies, by what they were made from.
        self._conditions = {name: index for index, name in enumerate(scenario.conditions)}

    def continued(self, scenario: spec.Scenario) -> "Rows":
        """Others that begin with these very rows, for a scenario that has further entries and the same conditions."""
        rows = copy(self)
        rows.scenario, rows.tables = scenario, {name: table.copy() for name, table in self.tables.items()}
        rows.strike_names, rows.damage_types = self.strike_names.copy(), self.damage_types.copy()
        rows.dice, rows.shared = self.dice.copy(), self.shared.copy()
        return rows

    def add(self, table: str, *rows: Row) -> int:
        """Append rows, and return the index of the first."""
        first = len(self.tables[table])
        self.tables[table] += rows
        return first

    def dice_index(self, text: str | int | None) -> int:
        dice = _VastNumber((), text) if isinstance(text, int) and text > MAX_TOTAL else parse_dice(text or 0)
        if dice not in self.dice:
            self.dice[dice] = self.add("dice", dice_row(dice))
        return self.dice[dice]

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
