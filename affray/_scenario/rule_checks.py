"""Faults in passives, formulas, counters and multiattacks that show only when entries are seen together."""

from collections.abc import Iterator, Sequence

from affray._scenario.mentions import EFFECT_KEYS, all_effects, all_names, effects_in, rules_of
from affray._scenario.stock import noun
from affray._spec import limits
from affray._spec.creatures import Creature
from affray._spec.names import find, fold, quote, suggest
from affray._spec.passives import RESCUES
from affray._spec.problems import KeyPath, Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.techniques import Ability
from affray._spec.values import ABILITIES
from affray._spec.weapons import ANY_WEAPON, WeaponFilter

_STOCK_MODIFIERS = (
    *ABILITIES,
    *("proficiency", "spell_proficiency", "not_proficient", "raw", "printed", "magic", "attack_bonus", "technique"),
    *("two_weapons", "lethal", "range", "into_melee", "threatened", "conditions", "bonus"),
)


def tags_in(scenario: ScenarioFields) -> list[str | WeaponFilter]:
    """All that `has`, `tagged` and passives' `requires` ask about, each once. Names are folded."""
    asked = (fold(str(name.argument)) for _, name in all_names(scenario) if name.what in ("has", "tagged"))
    filters = [each.requires for each in scenario.passives.values()]
    filters += [each.requires for each in scenario.conditions.values() if each.extra_damage]
    return list(dict.fromkeys([*asked, *(each for each in filters if each != ANY_WEAPON)]))


def faults_of_rules(scenario: ScenarioFields) -> Iterator[Problem]:
    for name in scenario.passives:
        if find(name, _STOCK_MODIFIERS):
            yield Problem(("passives", name), "has the name of a stock modifier, beside which it would be shown")
    if (count := len(tags_in(scenario))) > limits.TAGS:
        yield Problem(("passives",), f"has, tagged and requires ask about {count} things; the limit is {limits.TAGS}")
    counters = list(dict.fromkeys(name for each in scenario.creatures.values() for name in each.counters))
    folded = set(map(fold, counters))
    mentions = [(path, str(name.argument)) for path, name in all_names(scenario) if name.what == "counter"]
    for path, effect in all_effects(scenario):
        mentions += [((*path, "counters"), name) for name in effect.counters]
        if effect.succeed and not (path[0] == "passives" and scenario.passives[str(path[1])].on in RESCUES):
            yield Problem((*path, "succeed"), 'is for a passive with on = "save_failed" or "would_be_hit"')
    for path, name in mentions:
        if fold(name) not in folded:
            hint = suggest(name, counters) or f"; give one counters = {{ {name} = 0 }}"
            yield Problem(path, f"no creature has the counter {quote(name)}{hint}")
    for path, asked in all_names(scenario):
        if asked.what == "tied" and not find(word := str(asked.argument), scenario.conditions):
            yield Problem(path, f"there is no condition {quote(word)}{suggest(word, scenario.conditions)}")
    for name, ability in scenario.abilities.items():
        yield from _strikers(scenario, ability.attacks, ("abilities", name, "attacks"))


def _strikers(scenario: ScenarioFields, names: Sequence[str], path: KeyPath) -> Iterator[Problem]:
    for index, name in enumerate(names):
        entry = scenario.weapons.get(name) or scenario.abilities.get(name)
        if entry and (entry.area or getattr(entry, "target", "") in ("ally", "cell")):
            yield Problem((*path, index), f"{quote(name)} is not aimed at one enemy, and takes an action of its own")
        elif isinstance(entry, Ability) and entry.attacks:
            yield Problem((*path, index), f"{quote(name)} is a multiattack itself")


def faults_of_holder(scenario: ScenarioFields, creature: Creature) -> Iterator[Problem]:
    """What its rules need and it lacks. The paths start within it."""
    abilities = [name if name not in creature.weapons else "" for name in creature.multiattack]
    yield from _strikers(scenario, abilities, ("multiattack",))
    carried = (*creature.weapons, "unarmed")
    for section, name in rules_of(scenario, creature):
        entry, its = getattr(scenario, section)[name], f"its {noun(section)} {quote(name)}"
        for counter in entry.spends:
            if not find(counter, creature.counters):
                hint = suggest(counter, creature.counters) if creature.counters else ""
                yield Problem(("counters",), f"lack {quote(counter)}, which {its} spends{hint}")
        used = [effect.attack for _, effect in effects_in(getattr(entry, EFFECT_KEYS[section])) if effect.attack]
        for weapon in dict.fromkeys([*used, *(entry.attacks if section == "abilities" else ())]):
            if weapon in scenario.weapons and weapon not in carried:
                yield Problem(("weapons",), f"lack {quote(weapon)}, with which {its} attacks")
