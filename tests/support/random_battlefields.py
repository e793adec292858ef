"""Seeded random scenarios with rooms, doors, cover, fog, sleepers, overwatch and hazards."""

from functools import cache

from random_passives import OpenAuthor
from random_scenarios import SAVES, STOCK, Author, random_scenario

from affray import Battle

HAZARDS = ("h0", "h1", "h2")
COUNTS = (2, 4, 7, 70, 12, 20, 5, 90, 9)
DRILLS = [(gun, "overwatch") for gun in ("shortbow", "pistol", "rifle", "javelin")] + [
    ("shortsword", "rush_attack")
] * 2


class FieldAuthor(Author):
    """The condition "veiled" makes its bearer unseen, in the scenarios that have it."""

    veils = ()

    def effect(self, *whom):
        if self.random() < 0.6:
            return super().effect(*whom)
        laid = {
            "hazard": self.choice(HAZARDS),
            **self.some(0.6, within=self.choice([5, 10]), rounds=self.randint(1, 3)),
        }
        veils = [{"condition": veil, "rounds": 2} for veil in self.veils]
        effect = self.choice([laid, laid, {self.choice(["push", "pull", "teleport"]): self.choice([5, 20])}, *veils])
        to = self.choice(whom[0]) if whom else "target"
        return effect | {"to": to} | ({"within": 10} if to in ("allies", "enemies", "all") else {})

    def hazard(self, floor):
        harms = [
            {"damage": self.dice(), "damage_type": "fire"},
            {"damage": self.dice(), "save": "reflex", "dc": 12, "half_on_save": True},
            {
                "condition": self.choice([*STOCK["conditions"], "prone", *self.veils]),
                "save": self.choice(SAVES),
                "dc": 12,
            },
            {"heal": 2},
            {"hazard": self.choice(HAZARDS), "within": 5, "rounds": 1},
        ]
        ground = self.some(0.6, terrain=self.choice(["smoke", "smoke", "difficult", "cover"]))
        effects = self.sample(harms, self.randint(0 if ground else 1, 2))
        cells = self.sample(floor, self.choice([0, 3, len(floor) // 12]))
        return {"cells": cells, "effects": effects, **ground, **self.some(spares_fliers=True)}

    def creature(self, own_weapons, number):
        entry = super().creature(own_weapons, number) | self.some(0.4, sight=self.choice([5, 15, 30, 60, 200]))
        if self.random() < 0.6:
            weapon, technique = self.choice(DRILLS)
            entry["weapons"] = list(dict.fromkeys([weapon, *entry["weapons"]]))
            entry["techniques"] = list(dict.fromkeys([technique, *entry["techniques"]]))
        return entry | ({"conditions": list(self.veils)} if self.random() < 0.25 else {})

    def team(self, name, kinds, most, zone):
        team = super().team(name, kinds, most, zone)
        for [chief] in (units for units in team["units"].values() if isinstance(units, list)):
            chief |= self.some(0.2, stance="asleep")
        return team | self.some(0.2, stance="asleep")

    def furnish(self, rows):
        """Adds low cover, and walls from side to side with doors and gaps in them."""
        cover = self.choice([0, 0.04, 0.12])
        cells = [["o" if self.random() < cover else letter for letter in row] for row in rows]
        width, height = len(cells[0]), len(cells)
        walls = [[(x, y) for y in range(height)] for x in self.sample(range(3, width - 3), self.randint(0, 2))]
        walls += [[(x, y) for x in range(width)] for y in self.sample(range(3, height - 3), self.randint(0, 1))]
        for wall in walls:
            for x, y in wall:
                cells[y][x] = "#"
            for start in self.sample(range(len(wall)), 3):
                for (x, y), letter in zip(wall[start:], self.choice(["+", "+", "++", ".", "..."]), strict=False):
                    cells[y][x] = letter
        return ["".join(row) for row in cells]

    def scenario(self, serial, count=None):
        self.veils = ("veiled",) if self.random() < 0.4 else ()
        draft = super().scenario(serial, count)
        rows = self.furnish(draft["map"]["rows"].split())
        floor = [[x, y] for y, row in enumerate(rows) for x, letter in enumerate(row) if letter in ".:o"]
        draft["conditions"] |= {veil: {"unseen": True} for veil in self.veils}
        draft["rules"] |= {"grid": ("square", "hex")[serial % 2], "fog": serial % 5 != 4}
        draft["rules"] |= self.some(0.5, flanking=True, cover=True, corner_cover=self.randint(1, 4))
        return draft | {"map": {"rows": "\n".join(rows)}, "hazards": {name: self.hazard(floor) for name in HAZARDS}}


class OpenFieldAuthor(FieldAuthor, OpenAuthor):
    def test(self):
        return self.choice([super().test(), super().test(), "cover > 0", "flanking"])


@cache
def random_battlefield(seed, passives=None):
    """Unless `passives` says, every fourth has them. Its doors are on top of its count of creatures."""
    passives = seed % 8 in (2, 7) if passives is None else passives
    return random_scenario(seed, COUNTS[seed % len(COUNTS)], author=OpenFieldAuthor if passives else FieldAuthor)


def battle_of(scenario, seed, ai, **keywords):
    battle = Battle(scenario, seed, **keywords)
    for team in battle.teams:
        battle.set_ai(team.name, ai)
    return battle


def side_of(battle, team):
    """The names of the team and its allies."""
    return {team, *next(each.allies for each in battle.teams if each.name == team)}


def hidden_from(battle, team):
    """The ids of those in the fight whom the team's scene does not show."""
    shown = battle.scene(team=team).figures
    return {each.id for each in battle.creatures(active=True) if each.id >= len(shown) or not shown[each.id].seen}
