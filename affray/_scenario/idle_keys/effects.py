"""The idle keys of effects, and of the conditions, abilities, hazards and bodies that go with them."""

from collections.abc import Iterator, Sequence
from typing import get_args

from affray._scenario.idle_keys.keys import allows_melee, harmless, idle, unless, unmet
from affray._spec.bodies import Body
from affray._spec.conditions import Condition
from affray._spec.effects import Effect
from affray._spec.formulas import names_in
from affray._spec.hazards import Hazard
from affray._spec.names import quote
from affray._spec.passives import Passive
from affray._spec.problems import Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.techniques import Ability
from affray._spec.values import TypeName

_UNSHARED = "it has no uses, per_turn or recharge"
_OF_BLOWS = ("damage", "overkill", "tagged", "melee", "ranged", "critical", "advantage", "flanking")
_OF_SOURCES = ("distance", "melee", "ranged", "critical", "advantage", "cover", "flanking")
_LACKING: dict[str | None, tuple[str, ...]] = {  # By moment: the names and parties that it never has.
    None: ("overkill",),
    **dict.fromkeys(("battle_start", "turn_start", "turn_end", "dying"), (*_OF_BLOWS, "other", "distance", "cover")),
    **dict.fromkeys(("other_turn_start", "other_turn_end"), _OF_BLOWS),
    **dict.fromkeys(("miss", "was_missed", "would_be_hit"), ("damage", "overkill")),
}


def effects(scenario: ScenarioFields, key: str, listed: Sequence[Effect]) -> Iterator[Problem]:
    for index, effect in enumerate(listed):
        yield from (problem._under(key, index) for problem in _effect(scenario, effect))


def _effect(scenario: ScenarioFields, effect: Effect) -> Iterator[Problem]:
    yield from harmless(effect.damage, "damage")
    yield from unless(effect.damage, effect, "damage_type", "the effect has no damage")
    terms = "value flat_check end_cost critical tied escape_dc"
    stays = effect.summon or effect.hazard
    yield from unless(effect.condition, effect, terms if stays else f"rounds {terms}", "it gives no condition")
    yield from unless(effect.summon, effect, "count", "it summons nothing")
    on_objects = set(effect._deeds) - {"condition", "disarm"}
    if set(effect.immune) >= set(get_args(TypeName)) - (set() if on_objects else {"object"}):
        yield Problem(("immune",), "names every type of creature, so the effect does nothing")
    if effect.condition:
        yield from _terms(scenario, effect, quote(effect.condition), scenario.conditions[effect.condition])


def _terms(scenario: ScenarioFields, effect: Effect, name: str, given: Condition) -> Iterator[Problem]:
    yield from unless(given.ac_per_value, effect, "value", f"{name} has no ac_per_value")
    if given.ac_per_value and not (given.value if effect.value is None else effect.value):
        yield Problem(("value",), f"{name} changes AC by its value, which is 0")
    stands = f"{name} ends by standing up"
    ways = [key for key in ("flat_check", "end_cost") if getattr(effect, key) != "none"]
    yield from unless(not given.prone, effect, " ".join(ways), stands)
    yield from unless(effect.save != "none", effect, "critical", "there is no save to fail")
    can_fail_badly = scenario.rules.save_degrees == 4 or effect.critical.margin or effect.save == "none"
    if not can_fail_badly and effect.critical.condition:
        yield idle(("critical",), "with two degrees no save fails critically, unless this has a margin")
    worse, flat_dc = effect.critical, effect._ending(given.ends == "check")[0]
    for problem in (
        *unless(given.prone, worse, "stand_cost stand_takes_all", f"{name} is not prone"),
        *unless(not given.prone, worse, "flat_checks end_cost", stands),
        *unless(given.prone or flat_dc, worse, "flat_checks", "no flat check ends the condition"),
    ):
        yield problem._under("critical")


def _changes_rolls(condition: Condition) -> bool:
    return bool(condition.advantage or condition.melee_advantage or condition.to_hit)


def condition(scenario: ScenarioFields, entry: Condition) -> Iterator[Problem]:
    bonus = entry.bonus_damage or entry.bonus_might
    yield from harmless(entry.damage, "damage")
    yield from harmless(None if entry.bonus_might else entry.bonus_damage, "bonus_damage")
    yield from unless(entry.damage, entry, "damage_type", "the condition has no damage")
    yield from unless(bonus, entry, "bonus_damage_type", "the condition has no bonus damage")
    yield from unless(entry.ac_per_value, entry, "value", "the condition has no ac_per_value")
    yield from unless(
        bonus or entry.extra_damage or _changes_rolls(entry),
        entry,
        "requires",
        "it has no advantage, to_hit or bonus damage",
    )
    yield from unless(allows_melee(entry.requires), entry, "melee_advantage", "`requires` allows no melee attack")
    yield from unless(not entry.immobile, entry, "speed_percent max_speed stops_chosen_speed", "its bearer is immobile")
    if entry.ends == "stand" and not entry.prone:
        yield idle(("ends",), "only a condition with prone = true ends by standing up")
    yield from unmet(scenario, entry.requires)


def ability(scenario: ScenarioFields, entry: Ability) -> Iterator[Problem]:
    yield from harmless(entry.heal, "heal")
    yield from unless(entry.uses or entry.per_turn or entry.recharge, entry, "shares", _UNSHARED)
    yield from unless(entry.target != "self", entry, "range", 'the target is "self", and not "ally"')
    yield from unless(not entry.attacks, entry, "range", "each of its attacks has its own")
    if entry.target != "self" and entry.range == 0:
        yield idle(("target",), f"no {entry.target} is within a range of 0")
    yield from effects(scenario, "effects", entry.effects)


def passive(scenario: ScenarioFields, entry: Passive) -> Iterator[Problem]:
    yield from unless(entry.damage, entry, "damage_type", "the passive has no damage")
    yield from unless(entry.bonus_damage or entry.bonus_might, entry, "bonus_damage_type", "it has no bonus damage")
    lacking = _LACKING.get(entry.on, ()) + ("margin",) * (entry.on != "would_be_hit")
    yield from unless(entry.uses or entry.per_turn or entry.recharge, entry, "shares", _UNSHARED)
    for name in names_in(entry.when):
        if name.what in lacking or name.party in lacking:
            yield idle(("when",), f"{entry.on or 'a standing passive'} has no {name}, so the test is never true")
    yield from unmet(scenario, entry.requires)
    yield from effects(scenario, "effects", entry.effects)


def hazard(scenario: ScenarioFields, entry: Hazard) -> Iterator[Problem]:
    if not (entry.effects or entry.terrain):
        yield idle((), "it has no effects or terrain")
    yield from unless(entry.effects, entry, "spares_fliers", "the hazard has no effects")
    for index, effect in enumerate(entry.effects):
        for key, value in vars(effect).items():
            for name in names_in(value):
                if name.what in _OF_SOURCES or name.party == "other":
                    why = f"a hazard has no source, and so no {name}; self is the creature that it meets"
                    yield Problem(("effects", index, key), why)
    yield from effects(scenario, "effects", entry.effects)


def body(scenario: ScenarioFields, entry: Body) -> Iterator[Problem]:
    yield from unless(any(part.zone == "leg" for part in entry.parts.values()), entry, "all_legs", "no part is a leg")
    for name, part in entry.parts.items():
        if part.wound_is_local and not part.wound:
            yield idle(("parts", name, "wound_is_local"), "the part has no wound")
        elif part.wound_is_local and part.wound and not _changes_rolls(scenario.conditions[part.wound]):
            why = f"a local wound changes only attack rolls, and {quote(part.wound)} has no advantage or to_hit"
            yield idle(("parts", name, "wound"), why)
