"""The idle keys of a kind of creature, given what it carries and knows."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from affray._scenario.checks import COMMON_DAMAGE
from affray._scenario.idle_keys.keys import harmless, idle, unless
from affray._scenario.idle_keys.weapons import needs_melee
from affray._scenario.mentions import all_effects, damage_dealt
from affray._scenario.units import individuals
from affray._spec.creatures import Creature
from affray._spec.names import fold, nearest, quote
from affray._spec.problems import Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.techniques import Technique
from affray._spec.weapons import Weapon

_OF_THE_LIVING = "weapons techniques abilities conditions fly swim sight death_saves"
_MOST_GUESSES = 100  # A guess is dear.


class Check:
    """For the creatures of one scenario, whose entries it looks through once."""

    def __init__(self, scenario: ScenarioFields) -> None:
        self._scenario = scenario
        self._guesses = 0

    def __call__(self, scenario: ScenarioFields, creature: Creature) -> Iterator[Problem]:
        yield from self._guards(creature)
        printed = "is not added to ac, which is the whole AC"
        if creature.ac is not None:
            yield from (Problem((key,), printed) for key in ("defense", "ac_bonus") if getattr(creature, key))
        if creature.type == "object":
            acts = {key for key in _OF_THE_LIVING.split() if getattr(creature, key)}
            yield from (idle((key,), "an object never acts, and has no conditions") for key in sorted(acts))
            return
        yield from unless(False, creature, "blocks", 'only a creature of type "object" blocks')
        yield from immune_to(creature, creature.conditions)
        weapons = [scenario.weapons[name] for name in creature.weapons or ["unarmed"]]
        yield from _skills(scenario, creature, weapons)
        for name in creature.techniques:
            technique = scenario.techniques[name]
            if why := _unsuited(creature, technique, weapons) or self._too_dear(creature, technique):
                yield Problem(("techniques",), f"it cannot use {quote(name)}: {why}")
        for name in creature.abilities:
            if why := self._beyond_points(creature, scenario.abilities[name].cost):
                yield Problem(("abilities",), f"it cannot use {quote(name)}: {why}")

    def _guards(self, creature: Creature) -> Iterator[Problem]:
        immune = set(map(fold, creature.immune))
        for key in ("resist", "vulnerable", "immune"):
            known = self._immunities if key == "immune" else self._damage_types
            for name in getattr(creature, key):
                if fold(name) not in known:
                    self._guesses += 1
                    guess = self._guesses <= _MOST_GUESSES and nearest(name, known.values())
                    what = "no condition, and no damage type" if key == "immune" else "no damage type"
                    hint = f"; did you mean {quote(guess)}?" if guess else ""
                    yield idle((key,), f"{quote(name)} is {what} that anything deals{hint}")
                elif key != "immune" and fold(name) in immune:
                    yield idle((key,), f"it is immune to {quote(name)}")

    def _too_dear(self, creature: Creature, technique: Technique) -> str | None:
        cost = min(technique.cost, technique.cost if technique.push_cost is None else technique.push_cost)
        if technique.trigger == "none":
            return self._beyond_points(creature, cost)
        points = self._scenario.rules.reaction_points if creature.reaction_points is None else creature.reaction_points
        return f"it costs {cost} RP, and the creature has {points}" if cost > points else None

    def _beyond_points(self, creature: Creature, cost: int) -> str | None:
        points = self._scenario.rules.action_points if creature.action_points is None else creature.action_points
        is_beyond = cost > points and cost > points + self._extra_points
        return f"it costs {cost} AP, and the creature has {points}" if is_beyond else None

    @cached_property
    def _damage_types(self) -> dict[str, str]:
        return {fold(name): name for name in (*COMMON_DAMAGE, *(name for _, name in damage_dealt(self._scenario)))}

    @cached_property
    def _immunities(self) -> dict[str, str]:
        return self._damage_types | {fold(name): name for name in self._scenario.conditions}

    @cached_property
    def _extra_points(self) -> int:
        """The most AP that the conditions which anything gives could add."""
        scenario = self._scenario
        given = {effect.condition for _, effect in all_effects(scenario)}
        given.update(name for creature in scenario.creatures.values() for name in creature.conditions)
        given.update(name for _, _, unit in individuals(scenario) for name in unit.conditions)
        return sum(max(0, each.action_points) for name, each in scenario.conditions.items() if name in given)


def immune_to(creature: Creature, conditions: Sequence[str]) -> Iterator[Problem]:
    for name in conditions:
        if name in creature.immune:
            yield idle(("conditions",), f"it is immune to {quote(name)}")


def _skills(scenario: ScenarioFields, creature: Creature, weapons: Sequence[Weapon]) -> Iterator[Problem]:
    """They are judged by the weapons that it lists, although anybody can also strike unarmed."""
    rolled = [each for each in weapons if each.to_hit is None]
    spells = [each for each in weapons if "spell" in each.traits]
    single = [each for each in rolled if each not in spells and each.attacks == 1 and not each.area]
    yield from unless(rolled, creature, "attack_bonus", "each of its weapons has a printed to_hit")
    yield from unless(spells, creature, "spell_proficiency casting_ability", 'no weapon of its has the trait "spell"')
    yield from unless(creature.weapon_proficiencies is not None, creature, "raw", "it is proficient with every weapon")
    for key, kind in (("split", "strike"), ("split_fling", "fling")):
        splits = any(kind in each._attacks.values() for each in single)
        yield from unless(splits, creature, key, f"it has no {kind} weapon whose one roll adds its proficiency")
    paired = creature.off_hand or any({"natural", "unarmed", "gauntlet"} & set(each.traits) for each in weapons)
    yield from unless(paired, creature, "two_weapon_training", "it has no off_hand")
    if creature.off_hand:
        mains = [scenario.weapons[name] for name in creature.weapons if name != creature.off_hand]
        is_free = not mains or any(not (each.area or {"two_handed", "spell"} & set(each.traits)) for each in mains)
        is_free = is_free or creature.off_hand == creature.weapons[0] or bool(scenario.weapons[creature.off_hand].limb)
        yield from unless(is_free, creature, "off_hand", "none of its other weapons can be used beside a second")
    adding = any(map(_adds_ability, weapons))
    yield from unless(adding, creature, "damage_abilities", "its weapons add no modifier for them to replace")
    for index, bonus in enumerate(creature.bonus_damage):
        yield from harmless(bonus.damage, "bonus_damage", index)


def _adds_ability(weapon: Weapon) -> bool:
    if weapon.damage_ability:
        return weapon.damage_ability != "none"
    return weapon.kind == "strike" and not {"spell", "touch"} & set(weapon.traits)


def _unsuited(creature: Creature, technique: Technique, weapons: Sequence[Weapon]) -> str | None:
    """Why no weapon that the technique's `requires` allows will do, if none will."""
    left = [each for each in weapons if technique.requires._allows(each)]
    simple = technique.area == "none" and technique.trigger == "none"
    for why, suits in (
        (
            "its abilities are below what the weapon requires",
            lambda each: all(getattr(creature, key) >= least for key, least in each.requires.items()),
        ),
        ("an area weapon does not allow it", lambda each: not each.area or (each.area.type == "splash" and simple)),
        ("it needs a melee weapon", lambda each: not needs_melee(technique) or each.kind == "strike"),
    ):
        if left and not (left := list(filter(suits, left))):
            return why
    return None
