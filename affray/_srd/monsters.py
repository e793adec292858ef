"""A record as a creature: its numbers, its defenses, and each of its features in turn."""

import re

from affray._spec.names import printable, snake
from affray._spec.values import ABILITIES
from affray._srd.aims import NONHUMANOID
from affray._srd.drafts import HELD, Draft, Shelf, Table
from affray._srd.effects import replaced
from affray._srd.features import LEGENDARY, LEGENDARY_ACTIONS, add_feature, cost_of, is_multiattack
from affray._srd.records import Record
from affray._srd.wording import DAMAGE_TYPES, words_in

_HIT_DICE = re.compile(r"(\d{1,3})d(\d{1,3})([+-]\d{1,4})?", re.ASCII)
_MUNDANE = re.compile(
    r"from nonmagical (?:weapons|attacks)(?: (?:that aren't|not made with) (silvered|adamantine)(?: weapons)?)?"
)
_WITH_HANDS = ("humanoid", "giant", "fey", "fiend", "celestial", "undead")
_LEAST_SCORE = 8  # A modifier so high is taken for a score, unless a save bears it out.


def translate(record: Record, shelf: Shelf) -> Draft:
    draft = Draft(record, shelf)
    shelf.source = (record.index, "")
    _add_numbers(draft)
    _add_defenses(draft)
    for feature in sorted(record.actions, key=lambda each: "to hit" not in each.desc):  # Others may name the attacks.
        if not is_multiattack(feature):
            add_feature(draft, feature, "action")
    for role, features in (
        ("trait", record.special_abilities),
        ("action", filter(is_multiattack, record.actions)),
        ("reaction", record.reactions),
        ("legendary", sorted(record.legendary_actions, key=cost_of, reverse=True)),  # The first of use is taken.
    ):
        for feature in features:
            add_feature(draft, feature, role)
    draft.dropped += (
        printable(each.name) for each in record.bonus_actions + record.lair_actions + record.mythic_actions
    )
    if any(LEGENDARY in entry.get("spends", ()) for entry in draft.entries.values()):
        refill = {"counters": draft.rolled(LEGENDARY, str(LEGENDARY_ACTIONS), LEGENDARY_ACTIONS)}
        entry = {"on": "turn_start", "when": f"self.counter({LEGENDARY}) < {LEGENDARY_ACTIONS}", "effects": [refill]}
        draft.give("passives", LEGENDARY, entry, shared=True)
    _hasten_riders(draft)
    held = " or ".join(f"other.tied({name})" for name in dict.fromkeys(draft.grapples)) or "false"
    for key, each in draft.entries.items():
        draft.entries[key] = replaced(each, HELD, f"({held})" if " or " in held else held)
    draft.creature |= {"dropped": draft.dropped} if draft.dropped else {}
    return draft


def _add_numbers(draft: Draft) -> None:
    record = draft.record
    modifiers = {name: (getattr(record, name) - 10) // 2 for name in ABILITIES}
    printed = {each.proficiency.index: each.value for each in record.proficiencies}
    saves = {
        name: printed.get(f"saving-throw-{name[:3]}", modifier)
        for name, modifier in modifiers.items()
        if f"saving-throw-{name[:3]}" in printed or modifier >= _LEAST_SCORE
    }
    worn = [each for each in record.armor_class if each.type not in ("spell", "condition")] or record.armor_class
    ac = max(each.value for each in worn)
    kind = record.type.strip().lower()
    sorts = ["beast", "swarm"] if kind.startswith("swarm") else [kind, *record.subtype.lower().split(",")]
    tags = [snake(name) for name in sorts if words_in(name) and name.isprintable() and name != "any race"]
    keys: Table = {
        "size": record.size,
        "type": kind if kind in ("undead", "construct") else None,
        "body": None if kind in _WITH_HANDS else "solid",
        "hp": _hit_points(record),
        "ac": ac,
        "speed": record.speed.walk,
        "fly": record.speed.fly or None,
        "swim": record.speed.swim or None,
        **{name: modifier or None for name, modifier in modifiers.items()},
        "proficiency": record.proficiency_bonus or None,
        "saves": saves or None,
        "tags": [*dict.fromkeys(tags), *[NONHUMANOID] * (kind != "humanoid")],
    }
    draft.creature = {key: value for key, value in keys.items() if value is not None}
    for each in record.armor_class:
        if each not in worn and each.condition and each.condition.index == "prone":
            draft.give("passives", "underside", {"when": "self.has(prone)", "ac": each.value - ac})
        elif each not in worn:
            draft.dropped.append(f"AC {each.value}, by a {each.type}")


def _hit_points(record: Record) -> int | str:
    """Its dice, unless the printed number is not their average."""
    if dice := _HIT_DICE.fullmatch(record.hit_points_roll.replace(" ", "")):
        count, sides, constant = (int(each or 0) for each in dice.groups())
        if count and sides and max(count * (sides + 1) // 2 + constant, 1) == record.hit_points:
            return dice[0]
    return record.hit_points


def _add_defenses(draft: Draft) -> None:
    record, creature = draft.record, draft.creature
    for key, phrases, title in (
        ("immune", record.damage_immunities, "Immunity"),
        ("resist", record.damage_resistances, "Resistance"),
        ("vulnerable", record.damage_vulnerabilities, "Vulnerability"),
    ):
        for phrase in phrases:
            words = [word for word in words_in(phrase) if word not in ("and", "damage")]
            types = [word for word in words if word in DAMAGE_TYPES]
            rest = " ".join(words[len(types) :])
            if types and not rest:
                draft.list(key, *(name for name in types if name not in creature.get("immune", ())))
            elif types and key != "vulnerable" and (found := _MUNDANE.fullmatch(rest)):
                unless = ["magical", *filter(None, found.groups())]
                entry: Table = {"when": " and ".join(f"not tagged({name})" for name in unless)}
                entry[key] = types if key == "immune" else dict.fromkeys(types, "half")
                some = types if len(types) != 3 else []
                draft.give("passives", "_".join([key, *some, "unless", *unless]), entry, shared=True)
            else:
                draft.dropped.append(f"{title} to {printable(phrase)}")
    if "resist" in creature:
        creature["resist"] = dict.fromkeys(creature["resist"], "half")
    for each in record.condition_immunities:
        if each.index in draft.shelf.rules.conditions:
            draft.list("immune", each.index)
        else:
            draft.dropped.append(f"Immunity to {printable(each.index)}")


def _hasten_riders(draft: Draft) -> None:
    """A weapon's conditions wait for the end of the action. Where more follows at once, a passive gives them."""
    lists = [draft.creature.get("multiattack", []), *(entry.get("attacks", []) for entry in draft.entries.values())]
    followed = {name for names in lists for name in names[:-1]}
    for name, weapon in draft.weapons.items():
        riders = [each for each in weapon.get("on_hit", ()) if "condition" in each]
        if riders and "damage" in weapon and (name in followed or len(riders) > 1):
            effects = [{"to": "other", **each} for each in riders]
            for each in effects:
                each.pop("needs_damage", None)
            passive = draft.define("passives", f"{name.removeprefix(snake(draft.record.index))} hit", {"on": "hit"})
            draft.entries["passives", passive]["effects"] = effects
            draft.shelf.sources[passive] = draft.shelf.sources[name]
            weapon["passives"] = [*weapon.get("passives", ()), passive]
            weapon["on_hit"] = [each for each in weapon["on_hit"] if each not in riders]
            if not weapon["on_hit"]:
                del weapon["on_hit"]
