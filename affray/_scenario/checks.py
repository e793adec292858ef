"""Faults that show only when entries are seen together."""

from collections import Counter
from collections.abc import Iterator, Sequence

from affray._placement import sides_of
from affray._scenario.mentions import damage_dealt
from affray._scenario.rule_checks import faults_of_holder, faults_of_rules
from affray._scenario.stock import SECTIONS
from affray._scenario.units import groups, headcount, individuals
from affray._spec import limits
from affray._spec.creatures import Creature
from affray._spec.map import DOOR, DOOR_LETTER
from affray._spec.names import fold, quote
from affray._spec.problems import KeyPath, Problem, refusal
from affray._spec.scenario import ScenarioFields
from affray._spec.weapons import WeaponFilter

COMMON_DAMAGE = (
    *("bludgeoning", "piercing", "slashing", "acid", "bleed", "cold", "electricity", "energy", "fire", "force"),
    *("lightning", "necrotic", "poison", "psychic", "radiant", "sonic", "thunder"),
)


def faults(scenario: ScenarioFields, earlier: Sequence[Problem]) -> list[Problem]:
    """The faults of a linked scenario. Entries with `earlier` problems are stand-ins, and are not judged."""
    unsound = {tuple(fold(str(key)) for key in problem.path[:2]) for problem in earlier}
    sections = {path[0] for path in unsound if path}
    found = list(_beyond_limits(scenario))
    for name, creature in scenario.creatures.items():
        parts = [("creatures", name), *(("weapons", each) for each in creature.weapons)]
        parts += [("techniques", each) for each in creature.techniques]
        if all(key in getattr(scenario, section) and (section, fold(key)) not in unsound for section, key in parts):
            found += [problem._under("creatures", name) for problem in _creature(scenario, creature)]
    if not unsound:
        found += faults_of_rules(scenario)
    for group in groups(scenario):
        kind = scenario.creatures.get(group.kind)
        if group.team is None and kind and kind.type != "object" and ("creatures", fold(group.kind)) not in unsound:
            what = f"{DOOR_LETTER} places a {quote(DOOR)}, which " * (group.path[0] == "map")
            found.append(Problem(group.path, f'{what}is {kind.type}; a creature of no team needs type = "object"'))
    # A misspelt section may be the teams, so only a sound top level can be said to lack them.
    if not any(len(path) == 1 for path in unsound) and "rules" not in sections:
        found += _sides(scenario)
    if not sections & {"teams", "map"}:
        found += _goals(scenario)
        found += _beyond_cells(scenario)
    return found


def demand_round_limit(scenario: ScenarioFields, player: str) -> None:
    """For what plays many battles with nobody to stop one. Raises ScenarioError."""
    if scenario.rules.max_rounds == "none":
        raise refusal(f'is "none", and {player} needs every battle to end; give it a number', "rules", "max_rounds")


def _beyond_limits(scenario: ScenarioFields) -> Iterator[Problem]:
    units = sum(headcount(group.units) for group in groups(scenario))
    damage_types = {fold(name) for _, name in damage_dealt(scenario)}
    for key, what, count, limit in (
        ("teams", "creatures", units, limits.CREATURES),
        *((key, f"{key}, with the stock ones", len(getattr(scenario, key)), limits.KINDS) for key in SECTIONS),
        ("conditions", "conditions, with the stock ones", len(scenario.conditions), limits.CONDITIONS),
        ("weapons", "damage types", len(damage_types), limits.DAMAGE_TYPES),
    ):
        if count > limit:
            yield Problem((key,), f"there are {count:,} {what}; the limit is {limit:,}")


def _beyond_cells(scenario: ScenarioFields) -> Iterator[Problem]:
    """The limits on what a battle keeps for every cell."""
    cells = scenario.map.width * scenario.map.height
    if (count := len(scenario.hazards)) * cells > limits.HAZARD_CELLS:
        limit = f"the limit on hazards times cells is {limits.HAZARD_CELLS:,}"
        yield Problem(("hazards",), f"there are {count} hazards on {cells:,} cells; {limit}")
    hiding: list[KeyPath] = [("rules", "fog")] * scenario.rules.fog
    hiding += (("conditions", name, "unseen") for name, each in scenario.conditions.items() if each.unseen)
    if hiding and (count := len(set(sides_of(scenario.teams)))) * cells > limits.VIEW_CELLS:
        limit = f"the limit on sides times cells is {limits.VIEW_CELLS:,}"
        yield Problem(hiding[0], f"needs a view of {cells:,} cells for each of {count} sides; {limit}")


def _creature(scenario: ScenarioFields, creature: Creature) -> Iterator[Problem]:
    if len(creature.weapons) > limits.WEAPONS:
        count = len(creature.weapons)
        yield Problem(("weapons",), f"with its off hand and multiattack it has {count}; the limit is {limits.WEAPONS}")
    for index, name in enumerate(creature.multiattack):
        if name in creature.weapons and scenario.weapons[name].area:
            yield Problem(("multiattack", index), f"{quote(name)} is an area weapon, which takes an action of its own")
    yield from faults_of_holder(scenario, creature)
    if creature.off_hand:
        weapon = scenario.weapons[creature.off_hand]
        if weapon.area or "two_handed" in weapon.traits:
            yield Problem(
                ("off_hand",), f"{quote(creature.off_hand)} is {'an area weapon' if weapon.area else 'two-handed'}"
            )
    carried = creature.weapons or ("unarmed",)
    for index, name in enumerate(creature.techniques):
        wanted = scenario.techniques[name].requires
        if not any(wanted._allows(scenario.weapons[each]) for each in carried):
            message = f"none of its weapons ({', '.join(map(quote, carried))}) allows {quote(name)}"
            yield Problem(("techniques", index), f"{message}, which needs {described(wanted)}")
    if ranks := creature.ranks:
        known = Counter(scenario.techniques[name].skill for name in creature.techniques)
        for skill, paid in (
            ("melee", ranks.melee_weapons // 2 + ranks.martial_arts // 2),
            ("ranged", ranks.missile_weapons // 2 + ranks.firearms // 2),
            ("shield", ranks.shields // 2),
        ):
            if (count := sum(number for each, number in known.items() if each == skill)) > paid:
                yield Problem(("ranks",), f"pay for {paid} of its {count} {skill} techniques; each takes 2 Ranks")


def described(wanted: WeaponFilter) -> str:
    """The weapon that a filter asks for, in words."""
    clauses = [
        wanted.kinds and f"is of kind {' or '.join(wanted.kinds)}",
        wanted.damage_types and f"deals {' or '.join(map(quote, wanted.damage_types))} damage",
        wanted.traits and f"has the trait {' and '.join(map(quote, wanted.traits))}",
        wanted.without and f"is not {' or '.join(map(quote, wanted.without))}",
        wanted.min_capacity and f"has a capacity of {wanted.min_capacity} or more",
    ]
    details = ", and ".join(str(clause) for clause in clauses if clause)
    return f"a {wanted.attack + ' ' if wanted.attack else ''}weapon{' that ' if details else ''}{details}"


def _sides(scenario: ScenarioFields) -> Iterator[Problem]:
    teams = scenario.teams
    if scenario.rules.victory != "auto" and teams:
        return
    if len(teams) < 2:
        present = f"there is only one team, {quote(next(iter(teams)))}" if teams else "there are none"
        yield Problem(("teams",), f"a battle needs at least two teams, and {present}")
    elif all(len(team.allies) == len(teams) - 1 for team in teams.values()):
        yield Problem(("teams",), "every team is allied with every other, so nobody would fight")


def _goals(scenario: ScenarioFields) -> Iterator[Problem]:
    goals = (team.goal for team in scenario.teams.values() if team.goal)
    if scenario.rules.victory == "goals" and not any(goal.survive or goal.reach or goal.defeat for goal in goals):
        yield Problem(("rules", "victory"), 'is "goals", and no team has a goal')
    owners: dict[str, list[str | None]] = {}
    for group, _, unit in individuals(scenario):
        if unit.name:
            owners.setdefault(fold(unit.name), []).append(group.team)
    for name, team in scenario.teams.items():
        if (goal := team.goal) is None:
            continue
        path = ("teams", name, "goal")
        friends = (name, *team.allies)
        for key, target in [*(("defeat", each) for each in goal.defeat), *([("unit", goal.unit)] if goal.unit else [])]:
            [owner, *others] = owners[fold(target)]
            if others:
                yield Problem((*path, key), f"{len(others) + 1} units are named {quote(target)}")
            elif key == "defeat" and owner in friends:
                yield Problem((*path, key), f"{quote(target)} is on this team's own side")
            elif key == "unit" and owner != name:
                yield Problem((*path, key), f"{quote(target)} is not in this team")
        if goal.reach:
            x, y, width, height = goal.reach
            if x + width > scenario.map.width or y + height > scenario.map.height:
                size = f"{scenario.map.width} by {scenario.map.height}"
                yield Problem((*path, "reach"), f"x, y, width, height = {list(goal.reach)} leaves the {size} map")
            elif goal.count > width * height:
                yield Problem((*path, "count"), f"{goal.count} units do not fit in the zone's {width * height} cells")
