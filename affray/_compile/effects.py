"""Effects, as lists of operations."""

from collections.abc import Iterator, Sequence
from typing import get_args

from affray import spec
from affray._compile.conditions import affliction
from affray._compile.rows import UNTYPED, Row, Rows, bits
from affray._spec.values import TypeName
from affray.fastcore.core import NONE, Save, Tag

SAVES = {"none": Save.NO_SAVE, "fortitude": Save.FORTITUDE, "reflex": Save.REFLEX, "will": Save.WILL}
CREATURE_TYPES: tuple[TypeName, ...] = get_args(TypeName)


def add_effects(
    rows: Rows,
    effects: Sequence[spec.Effect],
    damage_type: str = UNTYPED,
    harmful: bool = False,
    heal: str | None = None,
) -> Row:
    """The fields that point to the effects of a strike or an option.

    `harmful` says that it deals damage itself. An ability's `heal` is an effect before the others, with no save.
    """
    written = (
        [_listing(rows, [{"tag": Tag.OP_HEAL, "damage": {"dice": dice}}])] if (dice := rows.dice_index(heal)) else []
    )
    for effect in effects:
        row = {
            "dc": NONE if effect.dc is None else effect.dc,
            "save": SAVES[effect.save],
            "needs_damage": effect.needs_damage and harmful,
            "half_on_save": effect.half_on_save,
            "immune": bits(map(CREATURE_TYPES.index, effect.immune)),
        }
        written.append(row | _listing(rows, list(_operations(rows, effect, effect.damage_type or damage_type))))
    return {"first_effect": rows.add("effects", *written), "effect_count": len(written)}


def _listing(rows: Rows, operations: Sequence[Row]) -> Row:
    return {"first_operation": rows.add("operations", *operations), "operation_count": len(operations)}


def _operations(rows: Rows, effect: spec.Effect, damage_type: str) -> Iterator[Row]:
    """One for each key that has a Tag and is set. A number or a flag needs no word here, and nor do dice."""
    for tag in Tag:
        key = tag.name.lower().removeprefix("op_")
        if not (value := getattr(effect, key, None)):
            continue
        if key == "condition":
            condition = rows.scenario.conditions[value]
            terms = {"usual": affliction(condition, effect), "critical": affliction(condition, effect, critical=True)}
            yield {"tag": tag, "amount": rows.condition(value), **terms}
        elif not isinstance(value, str):
            yield {"tag": tag, "amount": value}
        elif (damage := rows.damage(value, damage_type))["dice"]:
            yield {"tag": tag, "damage": damage}


def operations_of(tables: dict[str, list[Row]], effect: int) -> list[Row]:
    row = tables["effects"][effect]
    return tables["operations"][row["first_operation"] : row["first_operation"] + row["operation_count"]]
