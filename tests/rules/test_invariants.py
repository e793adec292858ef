"""Random scenarios, played by each AI, with what must always hold checked after every tick.

AFFRAY_SEEDS=2000 plays more of them. On a build with AFFRAY_CHECKED=1 they also try the kernels' bounds.
"""

import os
import random

import pytest

from affray import Battle, Scenario, ScenarioError, events
from affray._scenario import stock

QUICK = 36
SEEDS = range(int(os.environ.get("AFFRAY_SEEDS", QUICK)))
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
SAVES = ("fortitude", "reflex", "will")
TYPES = ("bludgeoning", "piercing", "slashing", "fire", "poison")
TRAITS = ("reach", "two_handed", "light", "touch", "natural", "nonlethal", "agile", "deadly", "backswing", "trip")
STOCK = {section: list(stock.tables(section)) for section in stock.SECTIONS}
SOLID = (1, 4)  # Wall and glass.


class Author(random.Random):
    """Makes up scenarios. Entries of its own are "w0" and so on, beside the stock ones."""

    def some(self, chance=0.3, **keys):
        return {key: value for key, value in keys.items() if self.random() < chance}

    def few(self, names, most):
        return self.sample(names, self.randint(0, most))

    def dice(self):
        return self.choice(["1", "1d4", "2d6", "1d8-3", "3d6kh2", "1d12+4"])

    def effect(self):
        terms = self.some(rounds=self.randint(1, 3), value=self.randint(1, 4), needs_damage=False, disarm=True)
        save = self.choice([{}, {"save": self.choice(SAVES)}, {"save": self.choice(SAVES), "dc": self.randint(5, 25)}])
        worse = {"stand_cost": self.randint(0, 4), "stand_takes_all": True}
        extras = self.some(0.2, damage=self.dice(), critical=worse, flat_check=self.randint(1, 20), end_cost=2)
        return {"condition": self.choice([*STOCK["conditions"], "c0", "prone"]), **terms, **save, **extras}

    def condition(self):
        keys = ("action_points", "ac", "soak", "advantage", "advantage_against", "to_hit", "damage_taken")
        numbers = {key: self.randint(-3 * (key != "damage_taken"), 3) for key in keys}
        flags = self.some(0.15, reactions=False, focus=False, immobile=True, aided=True, stops_chosen_speed=True)
        return self.some(**numbers, damage=self.dice(), speed_percent=self.choice([0, 30, 300])) | flags

    def weapon(self):
        weapon = {"kind": self.choice(["strike", "strike", "fling", "shoot"]), "traits": self.few(TRAITS, 3)}
        weapon |= {"damage": self.dice(), "damage_type": self.sample(TYPES, self.randint(1, 2))}
        weapon |= self.some(
            on_hit=[self.effect()], extra_damage={"fire": self.dice()}, magic=1, count=self.randint(1, 4)
        )
        if weapon["kind"] == "strike":
            return weapon | self.some(0.2, attacks=self.randint(2, 4), reach=self.choice([5, 15, 60]))
        weapon["range"] = self.choice([10, 30, 100])
        if self.random() < 0.3:
            weapon |= {
                "capacity": self.choice([15, 20, 31]),
                "reload": self.randint(0, 3),
                "ammunition": self.randint(0, 20),
            }
        if self.random() < 0.5:
            area = {"type": self.choice(["splash", "grenade", "aerosol"]), "size": self.choice([5, 10, 30])}
            area |= self.choice([{}, {"shape": self.choice(["burst", "stream", "cone", "blob"])}, {"mask": "#.#\n.@#"}])
            area |= self.choice([{}, {"save": self.choice(SAVES), "dc": 14}])
            extras = {"splash": {"damage": self.dice()}, "aerosol": self.some(0.5, targeted=True)}
            return weapon | {"area": area | extras.get(area["type"], {})}
        return weapon | ({"fire": self.choice(["sotto-2", "sotto-3", "flotto"])} if weapon["kind"] == "shoot" else {})

    def technique(self):
        trigger = {"trigger": self.choice(["moves_in_reach", "leaves_reach", "own_miss"])}
        price = self.some(cost=self.randint(0, 3), push_cost=0, uses=2, taxing=True, concentrate=True)
        if self.random() < 0.15:
            return price | trigger | {"glancing": True}
        form = self.choice([{}, trigger, {"area": self.choice(["arc", "block"])}, {"rush": True}, {"target": "self"}])
        extras = self.some(0.2, advantage=-2, damage_rolls=3, nonlethal=True, max_distance=15, empties=True)
        return price | form | extras | {"effects": [self.effect() for _ in range(self.randint(1, 2))]}

    def ability(self):
        effects = self.choice([{"heal": self.dice()}, {"effects": [self.effect()]}])
        return effects | self.some(0.5, target="ally", range=30, uses=2, cost=self.randint(0, 2))

    def creature(self, own_weapons, number):
        """Successive numbers carry each stock weapon in turn, beside some others."""
        names = [
            self.choice([*own_weapons] if self.random() < 0.4 else STOCK["weapons"]) for _ in range(self.randint(0, 3))
        ]
        names.insert(self.randint(0, len(names)), STOCK["weapons"][number % len(STOCK["weapons"])])
        entries = {name: own_weapons.get(name) or stock.tables("weapons")[name] for name in names}
        plain = [name for name, entry in entries.items() if "area" not in entry]
        one_handed = [name for name in plain if "two_handed" not in entries[name].get("traits", ())]
        carried = [stock.entry("weapons", name) for name in entries if name not in own_weapons]
        suited = [
            name for name in STOCK["techniques"] if any(map(stock.entry("techniques", name).requires._allows, carried))
        ]
        return {
            "size": self.choices(SIZES, (1, 1, 1, 4, 16, 5, 3, 1, 1))[0],
            "body": self.choice(STOCK["bodies"]),
            "type": self.choice(["living", "living", "undead", "construct"]),
            "hp": self.choice([1, 12, 30, "4d10"]),
            "weapons": list(entries),
            "techniques": self.sample(suited, min(len(suited), 6)) + self.few(["t0", "t1"], 2),
            "abilities": self.few([*STOCK["abilities"], "a0"], 2),
            **{key: self.randint(-1, 4) for key in ("strength", "dexterity", "proficiency", *SAVES)},
            **self.some(armor=self.choice(STOCK["armors"]), soak=2, resist={"fire": "half"}, bonus_damage="1d4"),
            **self.some(0.15, speed=self.choice([0, 5, 90]), fly=self.choice([10, 60]), swim=self.choice([10, 40])),
            **self.some(0.15, split=3, split_fling=True, reach=self.choice([5, 25]), action_points=self.randint(0, 6)),
            **self.some(0.1, conditions=[self.choice(STOCK["conditions"])], weapon_proficiencies=["simple"]),
            **(self.some(multiattack=self.choices(plain, k=3)) if plain else {}),
            **(self.some(off_hand=self.choice(one_handed)) if one_handed else {}),
        }

    def team(self, name, kinds, most, zone):
        units = {kind: self.randint(1, most) for kind in self.sample(kinds, 2)}
        chief = {"name": f"{name} chief", **self.some(current_hp=1, arrives=2, conditions=["prone", "bleeding"])}
        units[self.choice([kind for kind in kinds if kind not in units])] = [chief]
        wave = {"round": self.randint(2, 5), "units": {self.choice(kinds): self.randint(1, most)}}
        goals = [{"survive": self.randint(3, 9)}, {"reach": zone, "count": 2}, {"reach": zone, "unit": chief["name"]}]
        goals += [{"defeat": "red chief"}] * (name == "blue")
        return {"units": units, **self.some(0.2, waves=[wave], goal=self.choice(goals), stance="hold")}

    def scenario(self, serial):
        crowded = self.random() < 0.3
        width, height = self.randint(10, 70 if crowded else 22), self.randint(10, 24 if crowded else 16)
        clutter = self.choice([0, 0.03, 0.1, 0.25])
        rows = [
            "".join(self.choice("###=%::~") if self.random() < clutter else "." for _ in range(width))
            for _ in range(height)
        ]
        weapons = {f"w{number}": self.weapon() for number in range(3)}
        creatures = {f"k{number}": self.creature(weapons, 4 * serial + number) for number in range(4)}
        kinds = [*creatures, self.choice(STOCK["creatures"])]
        zone = [self.randrange(width - 2), self.randrange(height - 2), 2, 2]
        names = ["red", "blue", "green"][: self.choice([2, 2, 3])]
        teams = {name: self.team(name, kinds, 16 if crowded else 3, zone) for name in names}
        teams.get("green", {}).update(self.some(0.5, allies=["red"]))
        settings = self.some(0.4, grid="hex", initiative="side", critical_hits=True, aiming="square", wounds=False)
        return {
            "rules": {
                "max_rounds": self.randint(4, 12),
                **settings,
                **self.some(0.1, victory="host", roll_for_objects=False),
            },
            "map": {"rows": "\n".join(rows)},
            "conditions": {"c0": self.condition()},
            "weapons": weapons,
            "techniques": {"t0": self.technique(), "t1": self.technique()},
            "abilities": {"a0": self.ability()},
            "creatures": creatures,
            "teams": teams,
            **self.some(objects={"barrel": self.randint(1, 5), "barricade": 1}),
        }


def made_plain(draft):
    """So that an express loop plays it: on squares, with creatures of one cell, and no objects or goals."""
    for kind in {kind for team in draft["teams"].values() for kind in kinds_in(team)}:
        entry = draft["creatures"].pop(kind, {"extends": kind})
        size = min(entry.get("size", "medium"), "medium", key=SIZES.index)
        draft["creatures"][kind] = entry | {"size": size}
    for team in draft["teams"].values():
        team.pop("goal", None)
    return draft | {"rules": draft["rules"] | {"grid": "square"}, "objects": {}}


def kinds_in(team):
    return [kind for force in (team, *team.get("waves", ())) for kind in force["units"]]


def random_scenario(seed, plain=False):
    """The first of the seed's drafts whose units all find room."""
    author = Author(seed)
    while True:
        try:
            draft = author.scenario(seed)
            scenario = Scenario.from_dict(made_plain(draft) if plain else draft)
            Battle(scenario, 0)
        except ScenarioError as error:
            if any(problem.path[0] not in ("teams", "objects") for problem in error.problems):
                raise
        else:
            return scenario


def check_creature(creature, rules):
    assert 0 <= creature.hp <= creature.max_hp
    assert (creature.hp > creature.nonlethal) == (creature.status in ("active", "waiting"))
    assert creature.strain <= rules.strain_limit
    # Points are unsigned in the store, where a debt would show as a fortune.
    assert creature.action_points <= 10
    assert creature.reaction_points <= rules.reaction_points
    assert all(0 <= part.hp <= part.max_hp and not (part.wounded and part.hp) for part in creature.parts)
    for weapon in creature.weapons:
        assert 0 <= (weapon.loaded or 0) <= (weapon.capacity or 0)
        assert (weapon.spare or 0) >= 0
        assert not (weapon.ready and weapon.dropped_at)


def check_places(battle, terrain):
    cells = [(cell, creature) for creature in battle.creatures(active=True) for cell in creature.cells]
    for (x, y), creature in cells:
        assert min(x, y) >= 0
        assert terrain[y][x] not in SOLID
        assert terrain[y][x] != 3 or creature.entry.swim or creature.entry.fly
        assert battle.creature_at((x, y)) == creature
    assert len(dict(cells)) == len(cells)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_scenarios(seed):
    scenario = random_scenario(seed)
    for ai in ("random", "brute", "tactical"):
        battle = Battle(scenario, seed)
        for team in battle.teams:
            battle.set_ai(team.name, ai)
        headless, twin = battle.clone(), None
        terrain, rules = battle.terrain().tolist(), battle.scenario.rules
        battle.events = True
        check_places(battle, terrain)
        for tick in range(200_000):
            battle.tick()
            log = battle.drain()
            for figure in (event.figure for event in log if isinstance(event, events.Updated)):
                check_creature(figure, rules)
            if any(isinstance(event, events.Moved | events.Placed) for event in log):
                check_places(battle, terrain)
            if tick == seed % 40:
                twin = battle.clone()
            if battle.is_over:
                break
        assert battle.result.rounds <= rules.max_rounds
        assert headless.run() == battle.result == (twin or battle).run(), ai


@pytest.mark.parametrize("seed", SEEDS)
def test_the_express_loops_play_as_the_systems_do(seed):
    scenario = random_scenario(seed, plain=True)
    for ai in ("random", "brute", "tactical"):
        battle = Battle(scenario, seed)
        for team in battle.teams:
            battle.set_ai(team.name, ai)
        ticked = battle.clone()
        while not ticked.is_over:
            ticked.tick()
        assert battle.run() == ticked.result, ai


def test_the_plain_scenarios_suit_both_express_loops():
    fielded = [Battle(random_scenario(seed, plain=True), 0).creatures() for seed in range(QUICK)]
    assert max(len(creature.cells) for creatures in fielded for creature in creatures) == 1
    assert {len(creatures) > 32 for creatures in fielded} == {True, False}


def test_the_scenarios_use_every_stock_weapon_and_technique_on_both_grids_and_in_crowds():
    battles = [Battle(random_scenario(seed), 0) for seed in range(QUICK)]
    entries = [creature.entry for battle in battles for creature in battle.creatures()]
    for section in ("weapons", "techniques"):
        assert set(STOCK[section]) - {name for entry in entries for name in getattr(entry, section)} == set()
    assert {entry.size for entry in entries} == set(SIZES)
    assert len({(battle.scenario.rules.grid, len(battle.creatures()) > 32) for battle in battles}) == 4
