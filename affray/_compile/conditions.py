"""Conditions, and the effects that give them."""

from collections.abc import Sequence
from typing import get_args

from affray import spec
from affray._compile.rows import NONE, UNTYPED, Row, Rows, bits
from affray._spec.values import TypeName
from affray.fastcore.core import Save, SpeedMode

SAVES = {"none": Save.NO_SAVE, "fortitude": Save.FORTITUDE, "reflex": Save.REFLEX, "will": Save.WILL}
CREATURE_TYPES: tuple[TypeName, ...] = get_args(TypeName)

_NO_TERMS = spec.Effect.model_construct()
_AS_WRITTEN = (
    *("speed_percent", "action_points", "ac", "ac_per_value", "armor", "saves", "to_hit", "advantage"),
    *("melee_advantage", "advantage_against", "melee_advantage_against", "bonus_might", "soak", "damage_taken"),
    *("stops_chosen_speed", "immobile", "prone", "aided", "raised_arms"),
)


def add_conditions(rows: Rows) -> None:
    for condition in rows.scenario.conditions.values():
        caps = condition.max_speed
        row = {field: getattr(condition, field) for field in _AS_WRITTEN} | {
            "usual": affliction(condition, _NO_TERMS),
            "max_speed": [NONE if cap is None else cap for cap in (caps.land, caps.fly, caps.swim)],
            "bonus": rows.damage(condition.bonus_damage or "0", condition.bonus_damage_type),  # Might needs a type too.
            "damage": rows.damage(condition.damage, condition.damage_type or UNTYPED),
            "no_reactions": not condition.reactions,
            "no_focus": not condition.focus,
            "no_dexterity": not condition.dexterity_to_ac,
        }
        rows.add("conditions", row)


def affliction(condition: spec.Condition, effect: spec.Effect, critical: bool = False) -> Row:
    """The terms on which an effect gives a condition.

    Ruling: no flat check ends a prone condition, and no AP: its bearer stands up. Where nobody chooses the speed that
    a condition stops, it is the land speed.
    """
    value = condition.value if effect.value is None else effect.value
    terms = {"rounds": effect.rounds or 0, "value": 1 << SpeedMode.LAND if condition.stops_chosen_speed else value}
    if condition.prone:
        worse = {"end_cost": effect.critical.stand_cost, "stand_takes_all": effect.critical.stand_takes_all}
        return terms | worse if critical else terms
    flat_dc, flat_checks, end_cost = effect._ending(condition.ends == "check", critical)
    return terms | {"flat_dc": flat_dc, "flat_checks": flat_checks, "end_cost": end_cost}


def add_effects(rows: Rows, effects: Sequence[spec.Effect], damage_type: str = UNTYPED, harmful: bool = False) -> Row:
    """The fields that point to the effects of a strike or an option. `harmful` says that it deals damage itself."""
    written = []
    for effect in effects:
        row = {
            "damage": rows.damage(effect.damage, effect.damage_type or damage_type),
            "condition": rows.condition(effect.condition),
            "dc": NONE if effect.dc is None else effect.dc,
            "save": SAVES[effect.save],
            "needs_damage": effect.needs_damage and harmful,
            "half_on_save": effect.half_on_save,
            "disarms": effect.disarm,
            "immune": bits(map(CREATURE_TYPES.index, effect.immune)),
        }
        if effect.condition is not None:
            condition = rows.scenario.conditions[effect.condition]
            row |= {"usual": affliction(condition, effect), "critical": affliction(condition, effect, critical=True)}
        written.append(row)
    return {"first_effect": rows.add("effects", *written), "effect_count": len(written)}
