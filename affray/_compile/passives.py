"""Passives, and the ways in which a kind holds them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from affray import spec
from affray._compile.arms import Arm
from affray._compile.conditions import key_of, stat_of
from affray._compile.defenses import resistances
from affray._compile.effects import add_effects
from affray._compile.ledger import Ledger
from affray._compile.rows import UNTYPED, Row, Rows, bits, cells
from affray._spec import limits
from affray._spec.problems import refusal
from affray.fastcore.core import NONE, Key, On, Quirk, Stat, Whom

_BORNE_KEYS = ("resist", "immune", "save_advantage", "extra_damage")
_QUIRKS = [key_of(quirk.name) for quirk in Quirk]
_REACHED = {"allies": Whom.ITS_ALLIES, "enemies": Whom.ITS_ENEMIES, "all": Whom.EVERYONE}


class Holding(NamedTuple):
    name: str
    passive: spec.Passive
    weapon: int = NONE  # A slot.
    conditions: int = 0  # As bits.


def holdings_of(scenario: spec.Scenario, creature: spec.Creature, arms: Sequence[Arm]) -> list[Holding]:
    """In the order in which they answer a moment: its own, its weapons', and those of any condition that it may get.

    A condition's keys that only passives read are a passive of its name.
    """
    held = [Holding(name, scenario.passives[name]) for name in creature.passives]
    for arm in arms:
        names = (name for name in dict.fromkeys(arm.weapon.passives) if name not in creature.passives)
        held += (Holding(name, scenario.passives[name], arm.slot) for name in names)
    borne: dict[str, int] = {}
    for index, (name, condition) in enumerate(scenario.conditions.items() if creature.type != "object" else ()):
        stated = vars(condition)
        keys = {key: stated[key] for key in _BORNE_KEYS if stated[key]}
        if keys := keys | {key: stated[key] for key, is_negated in _QUIRKS if bool(stated[key]) != is_negated}:
            keys |= {"requires": condition.requires} if condition.extra_damage else {}
            held.append(Holding(name, spec.Passive._unchecked(**keys), conditions=1 << index))
        for each in condition.passives:
            borne[each] = borne.get(each, 0) | 1 << index
    held += (
        Holding(name, scenario.passives[name], NONE, borne[name]) for name in borne if name not in creature.passives
    )
    if len(held) > limits.HOLDINGS:
        raise refusal(
            f"with its weapons' and all conditions' it has {len(held)} passives; the limit is {limits.HOLDINGS}"
        )
    return held


def add_holdings(rows: Rows, held: Sequence[Holding], ledger: Ledger, options: Mapping[int, int]) -> Row:
    """A Kind's fields for them. `options` has the reaction of each that has a cost, by its place."""
    written = [
        {
            "passive": _passive_index(rows, name, passive),
            "limit": ledger.limit("passives", name, passive, passive.uses, tested=False),
            "option": options.get(place, NONE),
            "weapon": weapon,
            "is_borne": conditions != 0,
            "conditions": conditions,
        }
        for place, (name, passive, weapon, conditions) in enumerate(held)
    ]
    return {"first_holding": rows.add("holdings", *written), "holding_count": len(written)}


def _passive_index(rows: Rows, name: str, passive: spec.Passive) -> int:
    if (name, passive) not in rows.shared:
        row = {
            "on": On.STANDING if passive.on is None else On[f"ON_{passive.on.upper()}"],
            "chance": passive.chance,
            "aura": NONE if passive.aura is None else cells(passive.aura),
            "to": _REACHED[passive.to],
            "when": rows.test(passive.when),
            "filter": bits(index for index, tag in enumerate(rows.tags) if tag == passive.requires),
            **add_effects(rows, passive.effects),
            **_standing(rows, passive),
        }
        rows.shared[name, passive] = rows.add("passives", row)
        rows.passive_names.append(name)
    return rows.shared[name, passive]


def _standing(rows: Rows, passive: spec.Passive) -> Row:
    numbers: dict[int, int | str] = {stat: stat_of(passive, stat) for stat in Stat}
    numbers[Key.KEY_SAVE_ADVANTAGE] = passive.save_advantage
    caps = [passive.max_speed.land, passive.max_speed.fly, passive.max_speed.swim]
    extra = passive.extra_damage if isinstance(passive.extra_damage, Mapping) else {None: passive.extra_damage}
    guards = resistances(rows, passive.resist, passive.immune)
    quirks = bits(quirk for quirk in Quirk if stat_of(passive, quirk))
    given: dict[int, object] = {
        **numbers,
        Key.KEY_QUIRKS: quirks,
        Key.KEY_SPEED: passive.speed_percent != 100 or any(cap is not None for cap in caps),
        Key.KEY_RESIST: passive.resist or guards["ignores"],
        Key.KEY_IMMUNE: guards["immune_conditions"],
        Key.KEY_EXTRA_DAMAGE: passive.extra_damage,
        Key.KEY_BONUS_DAMAGE: passive.bonus_damage,
        Key.KEY_DAMAGE: passive.damage,
    }
    if given[Key.KEY_SPEED]:
        numbers[Key.KEY_SPEED] = passive.speed_percent
    amounts = (numbers.get(key, 0) for key in range(max(Key) + 1))
    return guards | {
        "keys": bits(key for key, value in given.items() if value),
        "quirks": quirks,
        "stats": [rows.dice_index(each if isinstance(each, str) else int(each)) for each in amounts],
        "max_speed": [NONE if cap is None else cap for cap in caps],
        "extra": [rows.damage(dice, name) for name, dice in extra.items()],
        "bonus": rows.damage(passive.bonus_damage or "0", passive.bonus_damage_type),
        "damage": rows.damage(passive.damage, passive.damage_type or UNTYPED),
    }
