"""Abilities that are aimed as attacks are. Each is a strike that needs no roll."""

from typing import NamedTuple

from affray import spec
from affray._compile.areas import weapon_area
from affray._compile.conditions import SAVES
from affray._compile.effects import add_effects
from affray._compile.names import StrikeNames
from affray._compile.rows import UNTYPED, Row, Rows, cells
from affray.fastcore.core import NONE, Delivery

_ONE_CELL = spec.AbilityArea._unchecked(shape="burst", size=0)


class Casting(NamedTuple):
    """An ability, as one of an option's strikes."""

    name: str
    ability: spec.Ability
    slot: int  # Of the unarmed strike, which is always at hand.


def add_casting(rows: Rows, casting: Casting, limit: int, span: Row) -> Row:
    """`span` has the reach and range of the weapons beside it in a multiattack, which one on oneself takes on."""
    ability, damage_type = casting.ability, casting.ability.damage_type or UNTYPED
    tags = rows.tag_bits([damage_type])
    effects = [_directed(ability, effect) for effect in ability.effects]
    heal = ability.heal
    if ability.target == "self" and ability.area is None and heal:
        effects, heal = [spec.Effect._unchecked(to="self", heal=heal), *effects], None
    row: Row = {
        "is_ability": True,
        "weapon": casting.slot,
        "limit": limit,
        "tags": tags,
        "rolls": 1,
        "damage_rolls": 1,
        "nearest": 1,
        "farthest": cells(ability.range),
        "delivery": Delivery.DIRECT,
        "area": NONE,
        **add_effects(rows, effects, damage_type, heal=heal, tags=tags),
    }
    if not ability._strikes:
        row |= span | {"nearest": 1}
    if ability.damage is not None:
        row |= {"damage": [rows.damage(ability.damage, damage_type)], "portion_count": 1}
    if area := ability.area or (_ONE_CELL if ability.target == "cell" else None):
        from_self = ability.target == "self" or area.shape in ("cone", "stream", "blob")
        index = weapon_area(rows, area._with(targeted=not from_self))
        row |= {"delivery": Delivery.AEROSOL, "area": index, "save": SAVES[area.save], "dc": area.dc or 0}
        if from_self:
            row["farthest"] = max(1, rows.tables["areas"][index]["radius"])
    rows.add("strikes", row)
    rows.strike_names.append(StrikeNames(casting.name, (), ()))
    return row


def _directed(ability: spec.Ability, effect: spec.Effect) -> spec.Effect:
    """With `to` where the strike's target is not the one meant: in a multiattack, and for what happens at a cell."""
    is_own = ability.target == "self" and ability.area is None
    return effect._with(to="self") if effect.to == "target" and (is_own or ability._moves_to_cell(effect)) else effect
