"""Conditions, and the terms on which a creature has one."""

from functools import cache

from affray import spec
from affray._compile.rows import UNTYPED, Row, Rows
from affray._spec.effects import AnyEffect
from affray.fastcore.core import NONE, Quirk, Save, SpeedMode, Stat, Tie

SAVES = {"none": Save.NO_SAVE} | {each.name.lower().removesuffix("_save"): each for each in list(Save)[1:]}
TWIN_SAVES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}

_TIES = {"none": Tie.UNTIED, "source": Tie.WHILE_UP, "reach": Tie.WHILE_IN_REACH}
_NO_TERMS = spec.Effect._unchecked()


def add_conditions(rows: Rows) -> None:
    for name, condition in rows.scenario.conditions.items():
        caps = condition.max_speed
        row = {
            "stats": [stat_of(condition, stat) for stat in Stat],
            "aid_cost": condition.aid_cost,
            "speed_percent": condition.speed_percent,
            "usual": affliction(condition, _NO_TERMS),
            "max_speed": [NONE if cap is None else cap for cap in (caps.land, caps.fly, caps.swim)],
            "bonus": rows.damage(condition.bonus_damage or "0", condition.bonus_damage_type),  # Might needs a type too.
            "damage": rows.damage(condition.damage, condition.damage_type or UNTYPED),
            "tags": rows.tag_bits(rows.names_of(name)),
        }
        rows.add("conditions", row)


def stat_of(entry: spec.Condition | spec.Passive, stat: Stat | Quirk) -> int | str:
    """0 where a passive has no such key."""
    key, is_negated = key_of(stat.name)
    value: int | str = vars(entry).get(key, 0)
    return not value if is_negated else value


@cache
def key_of(stat: str) -> tuple[str, bool]:
    """The key that gives a Stat or a Quirk, and whether it says the opposite."""
    return stat.lower().removeprefix("without_"), stat.startswith("WITHOUT_")


def affliction(condition: spec.Condition, effect: AnyEffect, critical: bool = False) -> Row:
    """The terms on which an effect gives a condition.

    Ruling: no flat check ends a prone condition, and no AP: its bearer stands up. Where nobody chooses the speed that
    a condition stops, it is the land speed.
    """
    value = condition.value if effect.value is None else effect.value
    terms = {"rounds": effect.rounds or 0, "value": 1 << SpeedMode.LAND if condition.stops_chosen_speed else value}
    terms |= {"tie": _TIES[effect.tied], "save": SAVES[effect.save if effect.repeat_save else "none"]}
    if condition.prone:
        worse = {"end_cost": effect.critical.stand_cost, "stand_takes_all": effect.critical.stand_takes_all}
        return terms | worse if critical else terms
    flat_dc, flat_checks, end_cost = effect._ending(condition.ends == "check", critical)
    return terms | {
        "flat_dc": flat_dc,
        "flat_checks": flat_checks,
        "end_cost": end_cost,
        "escape_dc": effect.escape_dc or 0,
    }
