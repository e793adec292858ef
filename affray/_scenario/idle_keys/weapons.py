"""The idle keys of weapons, and of the techniques that are made with them."""

from collections.abc import Iterator

from affray._scenario.idle_keys.effects import effects
from affray._scenario.idle_keys.keys import allows_melee, allows_range, harmless, idle, is_harmless, unless, unmet
from affray._spec.problems import Problem
from affray._spec.scenario import ScenarioFields
from affray._spec.techniques import Technique
from affray._spec.weapons import FLOTTO_ROUNDS, Weapon
from affray.fastcore.dice.notation import parse_dice

_OF_AN_ATTACK = "advantage to_hit bonus_damage nonlethal max_distance max_increments empties damage_rolls"


def weapon(scenario: ScenarioFields, entry: Weapon) -> Iterator[Problem]:
    yield from _damage(entry)
    yield from _distances(entry)
    yield from unless(entry.capacity, entry, "reload", "a weapon with no capacity is never reloaded")
    if entry.fire == "flotto" and entry.count and entry.count < FLOTTO_ROUNDS:
        yield Problem(("count",), f"is less than the {FLOTTO_ROUNDS} rounds of a Flotto burst, so it never fires one")
    if entry.ammunition and entry.count and entry.count <= (entry.capacity or 0):
        yield idle(("ammunition",), "count limits all its rounds, and they are all loaded")
    if area := entry.area:
        yield from unless(not area._automatic, entry, "to_hit", "an aerosol that is not targeted makes no roll")
        yield from harmless(area.damage, "area", "damage")
        for problem in unless(not area.mask, area, "size", "the mask gives the size"):
            yield problem._under("area")
    yield from effects(scenario, "on_hit", entry.on_hit)


def _damage(entry: Weapon) -> Iterator[Problem]:
    harmful = entry.damage or entry.extra_damage or entry.bonus_damage
    if not (harmful or entry.on_hit or (entry.area.damage if entry.area else "touch" in entry.traits)):
        yield Problem(("damage",), "is left out, and there is no on_hit effect, so a hit does nothing")
    if isinstance(entry.damage, str) and parse_dice(entry.damage).maximum < 0:  # 0 leaves the modifiers to deal it.
        yield Problem(("damage",), f"{entry.damage} is always below 0, and damage never heals")
    for name, dice in entry.extra_damage.items():
        yield from harmless(dice, "extra_damage", name)
    yield from harmless(entry.bonus_damage, "bonus_damage")
    yield from unless(entry.bonus_damage, entry, "bonus_damage_type", "the weapon has no bonus_damage")
    yield from unless(harmful or entry.damage_ability == "none", entry, "damage_ability", "the weapon has no damage")
    yield from unless(harmful or entry.to_hit is None, entry, "magic", "to_hit is printed, and there is no damage")
    adds = entry.magic > 0 or entry.extra_damage or entry.bonus_damage or entry.damage_ability not in (None, "none")
    adds = adds or (entry.kind == "strike" and entry.damage_ability is None)
    if isinstance(entry.damage, str) and is_harmless(entry.damage) and not adds:
        for index in (index for index, effect in enumerate(entry.on_hit) if effect.needs_damage):
            yield idle(("on_hit", index), "it needs damage, and the weapon deals none; write needs_damage = false")


def _distances(entry: Weapon) -> Iterator[Problem]:
    if entry.kind == "strike":
        if entry.range and "thrown" not in entry.traits:
            hint = 'add the trait "thrown", or kind = "fling" or "shoot"'
            yield Problem(("range",), f"a strike weapon ignores it; {hint}")
        if "thrown" in entry.traits and not entry.range:
            yield Problem(("traits",), "it cannot be thrown until it has a range")
    else:
        yield from unless(False, entry, "reach", "only a strike weapon has a reach")
        if "reach" in entry.traits:
            yield idle(("traits",), "only a strike weapon has a reach")
    if entry.area and entry.area._automatic:
        yield from unless(False, entry, "range max_range", "an aerosol that is not targeted starts at its user")
    elif entry._attacks.get("ranged") == "fling" and entry._farthest < 10:
        yield Problem(("max_range",), "leaves it no target, since nothing is flung at an adjacent one")


def needs_melee(entry: Technique) -> str | None:
    """The key for which a technique must be a melee attack, if there is one."""
    if entry.trigger in ("leaves_reach", "moves_in_reach"):
        return "trigger"
    return "area" if entry.area == "arc" else "rush" if entry.rush else None


def technique(scenario: ScenarioFields, entry: Technique) -> Iterator[Problem]:
    key = needs_melee(entry)
    if key and not allows_melee(entry.requires):
        yield Problem((key,), "needs a melee attack, and `requires` allows none, so the technique can never be used")
    yield from unless(entry.target != "self", entry, _OF_AN_ATTACK, "a technique on oneself makes no attack")
    yield from unless(
        not entry.glancing,
        entry,
        "advantage to_hit damage_rolls",
        "a glancing blow has no attack roll, and one of damage",
    )
    yield from unless(allows_range(entry.requires) and not key, entry, "max_increments", "it is a melee attack")
    yield from unless(key in (None, "trigger"), entry, "max_distance", "it strikes only beside the attacker")
    if entry.push_cost is not None and entry.push_cost > entry.cost:
        yield from unless(False, entry, "push_cost", f"it is more than the cost of {entry.cost} without Pushing")
    yield from harmless(entry.bonus_damage, "bonus_damage")
    yield from unmet(scenario, entry.requires)
    yield from effects(scenario, "effects", entry.effects)
