"""A trait, an action, a reaction or a legendary action, as weapons, abilities and passives."""

import re

from affray._spec.names import printable
from affray._srd.aims import AIMS
from affray._srd.attacks import ATTACKS
from affray._srd.drafts import HELD, Draft, Table, require
from affray._srd.effects import aimed, effects_of, tests_of
from affray._srd.multiattacks import add_multiattack
from affray._srd.outcomes import OUTCOMES
from affray._srd.reading import Outcome, Part, Reading
from affray._srd.records import Feature
from affray._srd.traits import TRAITS

LEGENDARY = "legendary_actions"  # A counter.
LEGENDARY_ACTIONS = 3  # In a round. The records do not say, and no monster of the SRD has another number.

_OF_ACTIONS = [*ATTACKS, *AIMS, *OUTCOMES, *TRAITS]
_MOST_DOUBTS = 3
_REMARK = re.compile(r"\([^()]*\)")
_KNOWN_REMARK = re.compile(
    r"\((recharge [1-6](.6)?|recharges after [a-z ]{1,20} rest|[1-9]/day|1/turn"
    r"|costs [1-9] actions|[a-z ]+ forms?( only)?)\)"
)
_CHOICE = re.compile(r"The [\w' -]{1,80} uses one of the following \w+( \w+)?[.:]\s*\n")
_AIMED_KEYS = {"damage", "condition", "push", "pull", "attack", "kill"}
_WEAPON_KEYS = ("kind", "to_hit", "reach", "range", "max_range", "damage", "damage_type", "extra_damage")  # In order.


def is_multiattack(feature: Feature) -> bool:
    return bool(feature.actions or feature.action_options) or feature.name.lower().startswith("multiattack")


def cost_of(feature: Feature) -> int:
    """In legendary actions."""
    return int(found[1]) if (found := re.search(r"costs ([1-9]) actions", feature.name.lower())) else 1


def add_feature(draft: Draft, feature: Feature, role: str) -> None:
    """`role` is "trait", "action", "reaction" or "legendary"."""
    limits = _limits(feature)
    if role == "legendary":
        limits |= {"cost": 0, "per_turn": 1, "shares": "legendary", "spends": {LEGENDARY: cost_of(feature)}}
    elif role == "reaction":
        limits |= {"cost": 1}
    choices = [(feature.name, feature.desc)]
    if role == "action" and (found := _CHOICE.match(feature.desc)):
        lines = filter(str.strip, feature.desc[found.end() :].splitlines())
        choices = [(name[:80], text) for name, _, text in (line.partition(". ") for line in lines)] or choices
        limits |= {"shares": "breath" if "breath" in found[0] else "choice"} if limits else {}
    for name, text in choices:
        reading = Reading(draft, " ".join(_REMARK.sub("", name).split()) or "unnamed", limits)
        title = printable(reading.title) + " (legendary)" * (role == "legendary")
        draft.shelf.source = (draft.record.index, title)
        if why := draft.shelf.refused.get(draft.shelf.source):
            draft.dropped.append(f"{title}: {why}")
            continue
        remarks = (each for each in _REMARK.findall(name) if not _KNOWN_REMARK.fullmatch(each.lower()))
        if "spellcasting" in name.lower() or not text.strip():
            reading.counts = True
        elif role == "action" and is_multiattack(feature):
            add_multiattack(reading, feature, text)
        else:
            _add_rules(reading, text, role)
        reading.doubts += (f"'{printable(each)}'" for each in remarks)
        _account(reading, title)


def _limits(feature: Feature) -> Table:
    """A battle has no rest, and lasts less than a day."""
    usage, name = feature.usage, feature.name.lower()
    if usage and usage.type == "recharge on roll":
        return {"recharge": usage.min_value}
    if found := re.search(r"recharge ([1-6])", name):
        return {"recharge": int(found[1])}
    if found := re.search(r"([1-9])/day", name):
        return {"uses": int(found[1])}
    if "1/turn" in name:
        return {"per_turn": 1}
    return {"uses": usage.times if usage else 1} if usage or "recharges after" in name else {}


def _account(reading: Reading, title: str) -> None:
    draft, doubts = reading.draft, [*dict.fromkeys(reading.doubts)]
    if not reading.counts:
        draft.passed_over.append(title)
    elif doubts and reading.is_kept:
        more = [f"and {len(doubts) - _MOST_DOUBTS} more"] * (len(doubts) > _MOST_DOUBTS)
        draft.dropped.append(f"{title}, in part: {'; '.join(doubts[:_MOST_DOUBTS] + more)}")
    elif doubts or not (reading.is_kept or reading.is_implied):
        draft.dropped.append(title)
    elif reading.has_aside or any(each.is_idle for part in reading.parts for each in part.outcomes):
        draft.passed_over.append(f"part of {title}")


def _add_rules(reading: Reading, text: str, role: str) -> None:
    reading.read(text, _OF_ACTIONS)
    for part in reading.parts:
        if part.keys.get("on") == "never" or not (effects := effects_of(reading, part)):
            continue
        if reading.weapon and not (part.keys or part.aim):
            reading.weapon["on_hit"] = [
                each | {"needs_damage": False} for each in aimed(effects, *tests_of(reading, part))
            ]
        elif not (_add_ability if role == "action" else _add_passive)(reading, part, effects):
            reading.doubts.append("when or whom it affects")
    if reading.weapon:
        _add_weapons(reading, role)


def _add_weapons(reading: Reading, role: str) -> None:
    weapon = reading.weapon | {"count" if key == "uses" else key: value for key, value in reading.limits.items()}
    if role != "action" or not (weapon.keys() & {"damage", "on_hit"} and weapon.keys() & {"reach", "range"}):
        reading.is_kept = False
        return
    if reading.variants and reading.limits:
        reading.doubts.append("each way to use it has a limit of its own")
    for variant, keys in {"": {}, **reading.variants}.items():
        entry = dict.fromkeys(_WEAPON_KEYS) | weapon | keys
        entry = {key: value.copy() if isinstance(value, list) else value for key, value in entry.items()}
        entry = {key: value for key, value in entry.items() if value not in (None, {})}
        reading.draft.give("weapons", f"{reading.title} {variant}", entry)
    reading.is_kept = True


def _add_ability(reading: Reading, part: Part, effects: list[Table]) -> bool:
    entry, tests = reading.limits | part.keys, tests_of(reading, part)
    is_aimed = part.aim or "area" in entry or entry.get("target") == "enemy"
    if "on" in entry or not (is_aimed or all(map(_needs_no_aim, part.outcomes))):
        return False
    if entry.get("target") == "enemy":
        require(entry, *tests)
    else:
        effects = aimed(effects, *tests)
    first = effects[0]
    if "area" in entry and first.keys() == {"save", "dc", "damage", "damage_type", "half_on_save"}:
        entry["area"] = entry["area"] | {"save": first["save"], "dc": first["dc"]}  # Its damage is rolled once for all.
        entry |= {"damage": first["damage"], "damage_type": first["damage_type"]}
        effects = effects[1:]
    reading.draft.give("abilities", reading.title, entry | ({"effects": effects} if effects else {}))
    reading.is_kept = True
    return True


def _needs_no_aim(outcome: Outcome) -> bool:
    return bool(outcome.is_own or outcome.keys.keys() & {"heal", "teleport"})


def _add_passive(reading: Reading, part: Part, effects: list[Table]) -> bool:
    entry, tests = part.keys | reading.limits, tests_of(reading, part)
    if "spends" in entry and "on" not in entry:
        entry, effects = _as_legendary(entry, part, effects)
    if "on" not in entry or entry.keys() & {"area", "target"}:
        return False
    if any(each.keys() & _AIMED_KEYS and "to" not in each for each in effects):
        return False
    if part.aim.get("to") == "other":
        require(entry, *tests)
    else:
        effects = aimed(effects, *tests)
    entry = {"on": entry["on"], **entry, "effects": effects}
    if part.weapon is None:
        reading.give(entry)
    else:
        part.weapon["passives"] = [
            *part.weapon.get("passives", ()),
            reading.draft.define("passives", reading.title, entry),
        ]
        reading.is_kept = True
    return True


def _as_legendary(entry: Table, part: Part, effects: list[Table]) -> tuple[Table, list[Table]]:
    """It is taken as another's turn ends, once it would be of use. A burst that is dear waits for two enemies."""
    entry, aim = {"on": "other_turn_end", **entry}, part.aim
    if entry.get("target") == "enemy":
        aim = {"to": "nearest", "within": entry.pop("range")}
        effects = [aim | each for each in effects]
        del entry["target"]
    if aim:
        least = 2 if aim["to"] != "nearest" and entry["spends"][LEGENDARY] > 1 else 1
        require(
            entry, f"enemies_near(self, {aim['within']}) >= {least}", "self.holding >= 1" * (HELD in str(part.tests))
        )
    else:
        require(entry, effects[0].get("when"), "self.hp <= self.max_hp / 2" * ("heal" in effects[0]))
    return entry, effects
