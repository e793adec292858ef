"""Each creature's derived numbers, for checking a scenario against what its author meant."""

from itertools import count
from typing import NamedTuple

from affray import spec
from affray._compile import OptionKey
from affray._compile.defenses import BASE_AC, armor_class
from affray._compile.names import Modifiers, total
from affray._compile.rows import Row
from affray._odds.duel import Duel
from affray._scenario import resolve
from affray._scenario.spares import spare_entries
from affray._scenario.units import groups, headcount
from affray._spec.model import FrozenDict
from affray._spec.names import find, fold
from affray.fastcore.core import NONE
from affray.fastcore.dice.notation import Dice
from affray.fastcore.errors import AffrayError


class Attack(NamedTuple):
    name: str
    to_hit: tuple[int, ...]  # For each roll; none for an automatic area.
    damage: str  # Of a hit, in dice.
    mean_damage: float | None  # Of one action. None if it cannot be made, or has too many dice to work out.
    damage_a_turn: float | None


class Sheet(NamedTuple):
    hp: int | str
    ac: Modifiers
    touch_ac: int
    action_points: int
    against_ac: int  # The mean AC of its enemies, against which its damage is reckoned.
    attacks: tuple[Attack, ...]  # The one that it uses unless told otherwise comes first.


def sheets(scenario: spec.Scenario) -> dict[str, Sheet]:
    """For every kind of creature that a scenario fields, or defines in its own file. Raises ScenarioError."""
    resolved = resolve(scenario)
    spare = spare_entries(scenario._document, resolved) if scenario._document else set()
    acs = _enemy_acs(resolved).items()
    return {name: _sheet(resolved, name, ac) for name, ac in acs if ("creatures", fold(name)) not in spare}


def _enemy_acs(scenario: spec.Scenario) -> dict[str, int]:
    """By kind: the mean AC of the enemies of the first team that fields it, or else of everybody."""
    acs = {name: total(armor_class(scenario, creature).full) for name, creature in scenario.creatures.items()}
    fielded = [(group.team, group.kind, headcount(group.units)) for group in groups(scenario) if group.team]

    def mean_ac(kind: str) -> int:
        own = next(((team, *scenario.teams[team].allies) for team, each, _ in fielded if each == kind), ())
        enemies = [(acs[each], n) for team, each, n in fielded if team not in own and n]
        return round(sum(ac * n for ac, n in enemies) / sum(n for _, n in enemies)) if enemies else BASE_AC

    return {name: mean_ac(name) for name in scenario.creatures}


def _sheet(scenario: spec.Scenario, name: str, against: int) -> Sheet:
    dummy = next(each for number in count() if not find(each := f"dummy {number}", scenario.creatures))
    target = spec.Creature._unchecked(hp=1, ac=against, touch_ac=against)
    arena = scenario._with(creatures=FrozenDict({**scenario.creatures, dummy: target}))
    duel = Duel(arena, name, dummy)
    kind, row = duel.attacker, duel.compiled.rows["kinds"][0]
    shown = [number for number, key in enumerate(kind.options) if _is_shown(kind.creature, key)]
    shown.sort(key=lambda number: number != row["multiattack"])
    attacks = tuple(_attack(duel, number) for number in shown)
    return Sheet(kind.creature.hp, kind.ac, row["touch_ac"], row.get("action_points", 0), against, attacks)


def _is_shown(creature: spec.Creature, key: OptionKey) -> bool:
    """Plain attacks with what it lists. Pairs of natural weapons would be many, and say little."""
    if creature.type == "object" or key.weapon not in (None, *(creature.weapons or ["unarmed"])):
        return False
    plain = OptionKey(key.weapon, off_hand=key.off_hand, thrown=key.thrown, multiattack=key.multiattack)
    return key == plain and key.off_hand in (None, creature.off_hand)


def _attack(duel: Duel, number: int) -> Attack:
    """At the least distance that all its weapons allow, against a medium target with no Soak and saves of +0."""
    compiled = duel.compiled
    option = compiled.rows["options"][number]
    strikes = compiled.rows["strikes"][option["first_strike"] :][: option["strike_count"]]
    damage = ", ".join(dict.fromkeys(_dice(duel, strike) for strike in strikes))
    name = str(duel.attacker.options[number])
    try:
        odds = duel.odds(number, 1 if any(s["melee"] for s in strikes) else max(s["nearest"] for s in strikes))
    except AffrayError:
        return Attack(name, tuple(s["to_hit"] for s in strikes for _ in range(s["rolls"])), damage, None, None)
    to_hit = tuple(sum(roll.modifiers.values()) for roll in odds.rolls for _ in range(roll.count))
    actions = min(_actions_a_turn(compiled.rows["kinds"][0], slot, strikes) for slot in {s["weapon"] for s in strikes})
    return Attack(name, to_hit, damage, odds.mean_damage, odds.mean_damage * actions)


def _dice(duel: Duel, strike: Row) -> str:
    portions = [*strike.get("damage", ()), *filter(None, [strike.get("bonus")])]
    words = []
    for index, portion in enumerate(portions):
        dice = duel.compiled.dice[portion["dice"]]
        modified = Dice(dice.terms, dice.constant + (0 if index else strike["damage_modifier"]))
        words.append(
            f"{modified} {'bonus' if portion['type'] == NONE else duel.compiled.damage_types[portion['type']]}"
        )
    return " + ".join(words) or "none"


def _actions_a_turn(kind: Row, slot: int, strikes: list[Row]) -> float:
    """Kept up over many turns, with reloading; or in the first, for a weapon that cannot be reloaded."""
    weapon, points = kind["weapons"][slot], kind["action_points"]
    spent = sum(s.get("spends", 0) + s.get("spends_each_roll", 0) * s["rolls"] for s in strikes if s["weapon"] == slot)
    if not spent:
        return float(points)
    actions = max(1, weapon["capacity"] // spent)
    return float(min(points, actions) if weapon["spare"] == 0 else points * actions / (actions + weapon["reload_cost"]))
