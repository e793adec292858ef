"""Battles in which every number is at one of its limits, played by each AI.

An overflow or a stray read seldom shows by itself, so `.ci/sanitize` runs these too. AFFRAY_SEEDS=500 plays more.
"""

import os
import random

import pytest

from affray import Battle, Scenario, events
from affray._scenario import stock
from affray._spec import limits

SEEDS = range(int(os.environ.get("AFFRAY_SEEDS", "6")))
AIS = ("random", "brute", "tactical")
GRIDS = ("square", "hex")
SAVES = ("fortitude", "reflex", "will")
TYPES = ("bludgeoning", "piercing", "slashing", "fire")
OWN_CONDITIONS = [f"c{number}" for number in range(limits.CONDITIONS - len(stock.tables("conditions")))]
CONDITIONS = [*stock.tables("conditions"), *OWN_CONDITIONS]
LONG = limits.MAP_SIDE
TICKS = 400  # Of each battle. With 100 AP a turn, playing them out would take long and show no more.
LOGGED_TICKS = 3


class Extremist(random.Random):
    """Makes up entries whose numbers are each the least or the greatest allowed."""

    def some(self, chance=0.5, **keys):
        return {key: value for key, value in keys.items() if self.random() < chance}

    def signed(self, limit, *keys):
        return {key: self.choice([-limit, limit]) for key in keys}

    def points(self):
        return self.choice([0, 1, limits.POINTS])

    def dice(self):
        return self.choice(["1", str(limits.DAMAGE), "1d10000+990000", "100d10000"])

    def condition(self):
        numbers = self.signed(limits.BONUS, "ac", "ac_per_value", "saves", "to_hit", "action_points")
        numbers |= self.signed(limits.ADVANTAGE, "advantage", "melee_advantage", "advantage_against")
        numbers |= self.signed(limits.DAMAGE, "soak") | dict.fromkeys(("value", "armor", "bonus_might"), limits.BONUS)
        numbers |= {"damage_taken": limits.DAMAGE, "bonus_damage": self.dice()}
        rare = self.some(0.05, prone=True, damage=self.dice(), stops_chosen_speed=True, ends="never")
        return self.some(**numbers, speed_percent=limits.SPEED_PERCENT) | rare

    def effect(self):
        worse = {"flat_checks": limits.REPEATED_ROLLS, "end_cost": limits.POINTS, "stand_cost": self.points()}
        save = {"save": self.choice(SAVES), **self.some(dc=self.choice([1, limits.AC]), critical=worse)}
        terms = self.some(rounds=limits.SUPPLY, value=limits.BONUS, end_cost=limits.POINTS, flat_check=20, disarm=True)
        extras = self.some(0.3, damage=self.dice()) | self.choice([{}, save])
        return {"condition": self.choice(CONDITIONS), "needs_damage": False, **terms, **extras}

    def effects(self):
        return [self.effect() for _ in range(limits.EFFECTS)]

    def weapon(self, form):
        weapon = {"damage": self.dice(), "extra_damage": {name: self.dice() for name in TYPES[1:]}}
        weapon |= self.some(on_hit=self.effects(), bonus_damage=self.dice(), **self.signed(limits.BONUS, "magic"))
        if form == "strike":
            return weapon | self.some(attacks=limits.INNATE_ROLLS, reach=limits.REACH_FEET, traits=["reach"])
        weapon |= {"range": self.choice([5, limits.RANGE_FEET]), "capacity": self.choice([15, limits.SUPPLY])}
        weapon |= {"kind": "shoot", "reload": self.points(), **self.some(ammunition=limits.SUPPLY)}
        if form == "flotto":
            return weapon | {"fire": "flotto"}
        area = {"type": form, "shape": self.choice(["burst", "stream", "cone", "blob"]), "size": limits.AREA_FEET}
        area |= self.choice([{}, {"save": self.choice(SAVES), "dc": self.choice([1, limits.AC])}])
        return weapon | {"area": area | ({"damage": self.dice()} if form == "splash" else {})}

    def technique(self):
        trigger = {"trigger": self.choice(["moves_in_reach", "leaves_reach", "own_miss"])}
        form = self.choice([{}, trigger, {"area": self.choice(["arc", "block"])}, {"rush": True}, {"target": "self"}])
        numbers = self.signed(limits.BONUS, "to_hit") | self.signed(limits.ADVANTAGE, "advantage")
        extras = self.some(**numbers, damage_rolls=limits.REPEATED_ROLLS, bonus_damage=self.dice(), nonlethal=True)
        price = {"cost": self.points(), "push_cost": self.points(), **self.some(0.1, uses=limits.SUPPLY)}
        return form | extras | price | {"effects": self.effects()}

    def ability(self):
        reach = self.some(target="ally", range=limits.RANGE_FEET)
        return {"cost": self.points(), "heal": self.dice(), "effects": self.effects(), **reach}

    def creature(self, tables, sizes):
        weapons = self.sample(list(tables["weapons"]), limits.WEAPONS)
        plain = [name for name in weapons if "area" not in tables["weapons"][name]]
        numbers = self.signed(limits.BONUS, "strength", "dexterity", "proficiency", "attack_bonus", *SAVES)
        numbers |= self.signed(limits.AC, "ac") | {"fly": limits.SPEED_FEET}
        guards = {"soak": limits.DAMAGE, "resist": {"fire": limits.DAMAGE}, "vulnerable": TYPES}
        learned = {section: list(tables[section]) for section in ("techniques", "abilities")}
        return {
            "size": self.choice(sizes),
            "body": self.choice(["humanoid", "myriad"]),
            "hp": limits.HP,
            "speed": self.choice([0, limits.SPEED_FEET, limits.SPEED_FEET]),
            "action_points": self.choice([0, 1, limits.POINTS, limits.POINTS]),
            "reaction_points": self.points(),
            "weapons": weapons,
            **self.some(**numbers, **guards, reach=limits.REACH_FEET, split=limits.SPLIT),
            **self.some(multiattack=self.choices(plain, k=limits.MULTIATTACK)),
            **self.some(0.3, **learned, conditions=self.choice([CONDITIONS, OWN_CONDITIONS])),
        }

    def body(self):
        shares = [0.1] * (limits.PARTS - 1) + [round(100 - 0.1 * (limits.PARTS - 1), 1)]
        zones = ["head", "torso", "arm", "leg", "wing", "tail"]
        parts = [{"share": share, "zone": self.choice(zones), "wound": self.choice(CONDITIONS)} for share in shares]
        return {"parts": {f"p{number}": part for number, part in enumerate(parts)}}

    def tables(self, sizes):
        forms = ["strike"] * 7 + ["flotto"] * 5 + ["splash", "grenade", "aerosol"]
        tables = {
            "bodies": {"myriad": self.body()},
            "conditions": {name: self.condition() for name in OWN_CONDITIONS},
            "weapons": {f"w{number}": self.weapon(form) for number, form in enumerate(forms)},
            "techniques": {f"t{number}": self.technique() for number in range(56)},
            "abilities": {f"a{number}": self.ability() for number in range(8)},
        }
        return tables | {"creatures": {f"k{number}": self.creature(tables, sizes) for number in range(3)}}


def rim(width, height, side):
    """Anchors of footprints `side` cells across: in the corners, and then along the edges."""
    right, bottom = width - side, height - side
    columns, rows = range(0, right - side + 1, side), range(0, bottom - side + 1, side)
    edges = [(x, y) for x in columns for y in (0, bottom)] + [(x, y) for y in rows for x in (0, right)]
    return list(dict.fromkeys([(0, 0), (right, bottom), (right, 0), (0, bottom), *edges]))


def start(scenario, ai, seed=0):
    battle = Battle(scenario, seed)
    for team in battle.teams:
        battle.set_ai(team.name, ai)
    return battle


def tick(battle, times):
    for _ in range(times):
        if not battle.is_over:
            battle.tick()


def check_each_ai(data):
    """A logged battle takes longer ways through the kernels, and must agree. Returns the last battle."""
    scenario = Scenario.from_dict(data)
    for ai in AIS:
        battle = start(scenario, ai)
        logged = battle.clone()
        logged.events = True
        tick(battle, LOGGED_TICKS)
        tick(logged, LOGGED_TICKS)
        assert battle.digest == logged.digest, ai
        tick(battle, TICKS)
        for creature in battle.creatures():
            assert 0 <= creature.hp <= creature.max_hp
            assert (creature.hp > creature.nonlethal >= 0) == (creature.status == "active")
            assert creature.strain <= limits.POINTS
            assert all(0 <= part.hp <= part.max_hp for part in creature.parts)
    return battle


def duel(red, blue, grid="square", **tables):
    teams = {name: {"units": {name: [{"name": name, "at": [x, 1]}]}} for x, name in enumerate(("red", "blue"))}
    rules = {"grid": grid, "max_rounds": 2, "critical_hits": True}
    creatures = {"red": red, "blue": blue}
    return Scenario.from_dict(
        {"rules": rules, "map": {"width": 9, "height": 3}, "teams": teams, "creatures": creatures, **tables}
    )


def extreme_scenario(seed):
    author = Extremist(seed)
    grid, count = GRIDS[seed % 2], (4, 40)[seed // 2 % 2]
    width, height = author.choice([[(12, 12)], [(96, 96), (LONG, 48)], [(LONG, 1), (1, LONG)]][seed % 3])
    vast = seed % 3 == 1
    tables = author.tables(["fine", "colossal", "colossal"] if vast else ["fine", "medium"])
    teams = {f"team {number}": {"units": {}} for number in range(author.choice([2, limits.TEAMS]))}
    for number, cell in enumerate(rim(width, height, 1)[:count]):
        units = teams[f"team {number % len(teams)}"]["units"]
        individual = {**({} if vast else {"at": cell}), **author.some(0.25, current_hp=1)}
        units.setdefault(author.choice(list(tables["creatures"])), []).append(individual)
    rules = {"grid": grid, "critical_hits": True, "strain_limit": limits.POINTS, "max_rounds": limits.ROUNDS}
    rules |= author.some(initiative="side", aiming="square")
    return {"rules": rules, "map": {"width": width, "height": height}, "teams": teams, **tables}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_number_at_a_limit(seed, tmp_path):
    battle = check_each_ai(extreme_scenario(seed))
    battle.save(tmp_path / "battle")
    assert Battle.load(tmp_path / "battle").digest == battle.digest


@pytest.mark.parametrize("size", ["medium", "colossal"])
@pytest.mark.parametrize("shape", [(72, 72), (LONG, 6), (6, LONG)])
def test_a_crowd_with_the_longest_reach_on_every_edge(grid, shape, size):
    width, height = shape
    kind = {"hp": 60, "size": size, "reach": limits.REACH_FEET, "speed": limits.SPEED_FEET, "weapons": ["pike"]}
    # On hexes a colossal footprint is five cells each way, and begins a cell to the left of its anchor.
    side, indent = (1, 0) if size == "medium" else (6, 0) if grid == "square" else (6, 1)
    cells = [(x + indent, y) for x, y in rim(width, height, side)]
    cells = cells[:4] + cells[4 :: max(1, len(cells) // 40)]
    teams = {name: {"units": {"kind": cells[first::2]}} for first, name in enumerate(("red", "blue"))}
    assert len(cells) > 32
    field = {"width": width, "height": height}
    check_each_ai({"rules": {"grid": grid}, "map": field, "creatures": {"kind": kind}, "teams": teams})


def test_the_heaviest_hit_is_dealt_in_full(fight):
    most = limits.DAMAGE
    weapon = {"damage": most, "damage_type": TYPES[0], "extra_damage": dict.fromkeys(TYPES[1:], most)}
    hero, foe = fight(
        {"weapons": ["doom"]},
        {"hp": limits.HP, "vulnerable": TYPES, "conditions": OWN_CONDITIONS},
        weapons={"doom": weapon},
        conditions={name: {"damage_taken": most} for name in OWN_CONDITIONS},
        rules={"critical_hits": True},
    )
    assert hero.attack(foe, rolls=[20]).damage == [(2 * 2 * len(TYPES) + len(OWN_CONDITIONS)) * most]


@pytest.mark.parametrize("rider", [{"disarm": True}, {"condition": "ruin"}, {"condition": "ruin", "end_cost": 100}])
@pytest.mark.parametrize("points", [1, 3, limits.POINTS])
def test_the_tactical_ai_attacks_when_the_stakes_are_highest(rider, points):
    """With one hit point, and the most menace on both sides, what it stands to prevent is at its greatest."""
    curse = {"damage": 1, "on_hit": [rider] * limits.EFFECTS}
    red = {"hp": 1, "weapons": ["curse", "doom"], "multiattack": ["curse"] * limits.MULTIATTACK}
    doom = {"damage": limits.DAMAGE, "attacks": limits.INNATE_ROLLS}
    scenario = duel(
        red | {"action_points": points, "dexterity": limits.BONUS, "attack_bonus": limits.BONUS},
        {"hp": limits.HP, "weapons": ["doom"], "soak": limits.DAMAGE - 1, "reaction_points": 0},
        weapons={"curse": curse | {"damage": limits.DAMAGE}, "doom": doom},
        conditions={"ruin": {"to_hit": -limits.BONUS, "ends": "never"}},
    )
    battle = start(scenario, "tactical")
    battle.events = True
    battle.tick()
    assert len([event for event in battle.drain() if isinstance(event, events.AttackRolled)]) == limits.MULTIATTACK


@pytest.mark.parametrize("ai", AIS)
@pytest.mark.parametrize("speed", [0, 1, 5])
def test_what_costs_nothing_cannot_keep_a_turn_going(ai, speed):
    fall = {"cost": 0, "effects": [{"condition": "prone"}]}
    kind = {"hp": limits.HP, "speed": speed, "action_points": 0, "abilities": ["fall"], "weapons": ["club"]}
    scenario = duel(kind, kind | {"conditions": ["prone"]}, abilities={"fall": fall})
    for seed in range(40):
        battle = start(scenario, ai, seed)
        tick(battle, 200)
        assert battle.is_over


def test_a_very_long_turn_can_be_interrupted():
    """Free uses are only limited by their number, and `run` must look at signals between them."""
    free = {"cost": 0, "push_cost": "none", "uses": limits.SUPPLY, "to_hit": limits.BONUS}
    names = [f"t{number}" for number in range(8)]
    red = {"hp": 1, "weapons": ["maul"], "techniques": names, "dexterity": limits.BONUS}
    scenario = duel(red, {"hp": limits.HP}, weapons={"maul": {"damage": 100}}, techniques=dict.fromkeys(names, free))
    seen = []
    start(scenario, "tactical").run(progress=lambda battle: seen.append(battle.creature("red").acting))
    assert sum(seen) >= 3
