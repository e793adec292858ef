"""Kinds of creature: their rows, and finding their options by name."""

from affray import spec
from affray._compile.arms import arms_of
from affray._compile.bodies import body_index, has_hand, stature
from affray._compile.defenses import armor_class, saves_of
from affray._compile.effects import CREATURE_TYPES
from affray._compile.ledger import Ledger
from affray._compile.names import KindNames, OptionKey, PartNames, total
from affray._compile.options import add_option, add_reaction_to_moment, further_options, objection, plan_options
from affray._compile.passives import add_holdings, holdings_of
from affray._compile.rows import Rows, bits, cells
from affray._compile.strikes import Wielding
from affray._spec.names import find, quote, suggest
from affray._spec.problems import refusal
from affray._spec.values import ABILITIES
from affray.fastcore.core import NONE
from affray.fastcore.errors import AffrayError

MAX_OPTIONS = 1024
"""For one kind. Neither this nor the next counts `further_options`."""
MAX_ALL_OPTIONS = 100_000
CODED_OPTIONS = 2047
"""As many as an action's code can tell apart. Further options past this are left out."""


def add_kind(rows: Rows, name: str, creature: spec.Creature) -> KindNames:
    """Write all of a kind's row but its `guards`. Raises ScenarioError, with paths that start within the creature."""
    scenario, rules = rows.scenario, rows.scenario.rules
    arms = arms_of(scenario, creature)
    plans = plan_options(scenario, creature, arms)
    first_option = len(rows.tables["options"])
    if len(plans) > MAX_OPTIONS:
        raise refusal(f"its weapons and techniques make {len(plans):,} ways to act; the limit is {MAX_OPTIONS:,}")
    rows.shared[plan_options] = rows.shared.get(plan_options, 0) + len(plans)
    if rows.shared[plan_options] > MAX_ALL_OPTIONS:
        raise refusal(
            f"the kinds of creature have more than {MAX_ALL_OPTIONS:,} ways to act in all, which is the limit"
        )
    first_reaction = sum(not plan.key.reaction for plan in plans)
    held = holdings_of(scenario, creature, arms)
    further = further_options(plans, arms)[: CODED_OPTIONS - len(plans) - len(held)]
    plans += further
    ledger = Ledger(rows)
    for plan in plans:
        add_option(rows, plan, ledger)
    keys, paid = [plan.key for plan in plans], {}
    for place, holding in enumerate(held):
        if holding.passive.cost is not None:
            add_reaction_to_moment(rows, holding.passive.cost, place)
            paid[place] = len(keys)
            keys.append(OptionKey(ability=holding.name, reaction=True))
    numbers = {key: number for number, key in enumerate(keys)}
    holdings = add_holdings(rows, held, ledger, paid)
    stocks = [
        {"name": rows.counter(each), "counter": ledger.counter("counters", each), "full": full}
        for each, full in creature.counters.items()
    ]

    size, defense = stature(creature.size), armor_class(scenario, creature)
    body = body_index(rows, creature.body, size.band)
    row = (
        size._asdict()
        | holdings
        | {
            "hp": rows.dice_index(creature.hp),
            "body": body,
            "soak": creature.soak,
            "first_option": first_option,
            "first_reaction": first_reaction,
            "option_count": len(keys),
            "multiattack": numbers.get(OptionKey(multiattack=True), NONE),
            "counter_count": len(ledger.counters),
            "first_limit": ledger.first_limit,
            "limit_count": len(rows.tables["limits"]) - ledger.first_limit,
            "stocks": stocks,
            "stock_count": len(stocks),
            "tags": rows.tag_bits([creature.type, *creature.tags]),
            "scores": [*(getattr(creature, each) for each in ABILITIES), creature.proficiency],
            "ac": total(defense.full),
            "touch_ac": total(defense.touch),
            "dexterity_ac": max(0, defense.dexterity),
            "armor": defense.armor,
            "shield": creature.shield,
            "dexterity": creature.dexterity,
            "might": max(0, creature.strength),
            "saves": saves_of(rules, creature),
            "always_ready": bits(arm.slot for arm in arms if arm.always_ready),
            "weapon_count": len(arms),
            "weapons": [arm.row(numbers[OptionKey(arm.name)]) | {"entry": rows.weapon(arm.name)} for arm in arms],
            "off_hand": next((arm.slot for arm in arms if arm.is_off_hand), NONE),
            "hands": max(2, sum(part.zone == "arm" for part in arms[0].body.parts.values())),
            "reach": arms[0].natural_reach,
            "type": CREATURE_TYPES.index(creature.type),
            "is_object": creature.type == "object",
            "blocks": creature.type == "object" and creature.blocks,
            "opens": creature.opens,
            "cover": creature.cover,
        }
    )
    if creature.type != "object":
        row["speed"] = [creature.speed, creature.fly, creature.swim]
        row |= {"sight": cells(creature.sight or 0), "has_hand": has_hand(arms[0].body)}
        row["death_saves"] = creature.death_saves
        for points in ("action_points", "reaction_points"):
            row[points] = getattr(rules if getattr(creature, points) is None else creature, points)
    rows.add("kinds", row)
    return KindNames(
        name=name,
        creature=creature,
        weapons=tuple(arm.name for arm in arms),
        parts=tuple(PartNames(name, tuple(part.details)) for name, part in arms[0].body.parts.items()),
        first_part=rows.tables["bodies"][body]["first_part"],
        options=tuple(keys),
        first_option=first_option,
        further_count=len(further) + len(paid),
        option_numbers=numbers,
        counters=ledger.keys,
        limited=tuple(name for _, name in ledger.counters),
        ac=defense.full,
        touch_ac=defense.touch,
    )


def find_option(scenario: spec.Scenario, kind: KindNames, key: OptionKey) -> int:
    """The option that a key means, however its names are spelled. Raises AffrayError, saying why there is none.

    A technique that is a reaction, or that only a thrown weapon allows, need not say so.
    """
    if key in kind.option_numbers:
        return kind.option_numbers[key]
    creature = kind.creature
    passives = [each.ability for each in kind.options if each.ability and each.reaction]
    paid = find(key.ability, passives) if isinstance(key.ability, str) else None
    if paid and (key.reaction or not find(paid, creature.abilities)):
        return kind.option_numbers[OptionKey(ability=paid, reaction=True)]
    key = key._replace(
        weapon=_spelled(kind, key.weapon, kind.weapons, "weapon"),
        off_hand=_spelled(kind, key.off_hand, kind.weapons, "weapon"),
        technique=_spelled(kind, key.technique, tuple(creature.techniques), "technique"),
        ability=_spelled(kind, key.ability, tuple(creature.abilities), "ability"),
    )
    arms, reason = {arm.name: arm for arm in arms_of(scenario, creature)}, ""
    if key.technique:
        technique, arm = scenario.techniques[key.technique], arms.get(key.weapon or "")
        key = key._replace(reaction=key.reaction or technique.trigger != "none")
        usual = key._replace(lethal=None)
        if usual not in kind.option_numbers and usual._replace(thrown=True) in kind.option_numbers:
            key = key._replace(thrown=True)
        if arm and (why := objection(Wielding(arm, thrown=key.thrown and arm.melee, technique=technique))):
            reason = f": {why}"
    used = creature.multiattack if key.multiattack else (key.weapon, key.off_hand)
    if key not in kind.option_numbers and any(name in used and arm.lethal == key.lethal for name, arm in arms.items()):
        key = key._replace(lethal=None)
    if key not in kind.option_numbers:
        raise AffrayError(f"{quote(kind.name)} cannot use {quote(str(key))}{reason}")
    return kind.option_numbers[key]


def find_part(kind: KindNames, name: str) -> tuple[int, int]:
    """The part of a name and, if the name is one of its details, that detail from 1. Raises AffrayError."""
    places = {
        each: (index, detail)
        for index, part in enumerate(kind.parts)
        for detail, each in enumerate((part.name, *part.details))
    }
    return places[_spelled(kind, name, tuple(places), "part") or name]


def _spelled(kind: KindNames, name: str | None, names: tuple[str, ...], noun: str) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise AffrayError(f"the {noun} must be a name, not {quote(name)}")
    if (known := find(name, names)) is None:
        raise AffrayError(f"{quote(kind.name)} has no {noun} {quote(name)}{suggest(name, names)}")
    return known
