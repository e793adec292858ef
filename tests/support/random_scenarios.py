"""Seeded random scenarios, for property tests. AFFRAY_SEEDS=2000 makes those tests play more of them."""

import os
import random

from affray import Battle, Scenario, ScenarioError
from affray._scenario import stock

QUICK = 36
SEEDS = range(int(os.environ.get("AFFRAY_SEEDS", QUICK)))
SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
SAVES = ("fortitude", "reflex", "will")
TYPES = ("bludgeoning", "piercing", "slashing", "fire", "poison")
TRAITS = ("reach", "two_handed", "light", "touch", "natural", "nonlethal", "agile", "deadly", "backswing", "trip")
OPEN_STOCK = {
    "abilities": ["shove", "grapple", "rally", "call_the_dead", "cinder_breath", "blink"],
    "creatures": [name for name, entry in stock.tables("creatures").items() if "passives" in entry] + ["grave_caller"],
    "passives": list(stock.tables("passives")),
}
"""The entries that give a battle the feature PASSIVES, and so keep it from the specialised loops."""
STOCK = {
    section: [name for name in stock.tables(section) if name not in OPEN_STOCK.get(section, ())]
    for section in stock.SECTIONS
}


class Author(random.Random):
    """Makes up scenarios. Entries of its own are "w0" and so on, beside the stock ones."""

    def some(self, chance=0.3, /, **keys):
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
            **self.some(0.2, shield=2),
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

    def exactly(self, count, teams, objects):
        """Each team keeps its chief, and the rest of `count` are dealt out at random among its units and waves."""
        teams = dict(list(teams.items())[:count])
        tables = [force["units"] for team in teams.values() for force in (team, *team.get("waves", ()))]
        places = [(units, kind) for units in tables for kind in units if isinstance(units[kind], int)]
        for units, kind in places:
            units[kind] = 0
        for units, kind in self.choices(places, k=count - len(teams) - sum(objects.get("objects", {}).values())):
            units[kind] += 1
        return teams, objects

    def scenario(self, serial, count=None):
        crowded = self.random() < 0.3 if count is None else count > 16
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
        objects = self.some(objects={"barrel": self.randint(1, 5), "barricade": 1, "door": self.randint(1, 4)})
        if count is not None:
            creatures["k0"]["size"] = SIZES[serial // 2 % len(SIZES)]  # Left to chance, the extremes are rare.
            teams, objects = self.exactly(count, teams, objects if count > 8 else {})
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
            **objects,
        }


def without_features(draft):
    """So that a specialised loop plays it: on squares, with creatures of one cell, and no objects or goals."""
    for kind in {kind for team in draft["teams"].values() for kind in kinds_in(team)}:
        entry = draft["creatures"].pop(kind, {"extends": kind})
        size = min(entry.get("size", "medium"), "medium", key=SIZES.index)
        draft["creatures"][kind] = entry | {"size": size}
    for team in draft["teams"].values():
        team.pop("goal", None)
    return draft | {"rules": draft["rules"] | {"grid": "square"}, "objects": {}}


def kinds_in(team):
    return [kind for force in (team, *team.get("waves", ())) for kind in force["units"]]


def random_scenario(seed, count=None, features=True, author=Author):
    """The first of the seed's drafts whose units all find room. It has `count` creatures, if that is given."""
    author = author(seed)
    while True:
        try:
            draft = author.scenario(seed, count)
            scenario = Scenario.from_dict(draft if features else without_features(draft))
            Battle(scenario, 0)
        except ScenarioError as error:
            if any(problem.path[0] not in ("teams", "objects") for problem in error.problems):
                raise
        else:
            return scenario
