"""Seeded random scenarios that are full of passives, limits and every kind of effect."""

import tomllib
from typing import get_args

from random_scenarios import OPEN_STOCK, SAVES, STOCK, TYPES, Author, random_scenario

from affray._scenario.files import rule_sets
from affray._spec.passives import RESCUES, MomentName

MOMENTS = get_args(MomentName)
PASSIVES = [f"p{number}" for number in range(8)]
NUMBERS = (
    *("self.hp", "other.hp", "bearer.max_hp", "self.strength", "self.moved", "other.size", "self.counter(mana)"),
    *("allies_near(other, 5)", "enemies_near(self, 15)", "damage", "overkill", "distance", "round", "3", "-2"),
)
FLAGS = ("melee", "ranged", "critical", "tagged(fire)", "other.has(prone)", "self.has(undead)", "bearer.has(beast)")


class OpenAuthor(Author):
    def number(self):
        one, other = self.choices(NUMBERS, k=2)
        return self.choice([one, f"min({one}, 4)", f"{one} / {other}", f"{one} * {other}", self.randint(1, 3)])

    def formula(self):
        number = self.number()
        return number if number != "-2" and not str(number).startswith(("-2 ", "3 ", "min(-2")) else 2

    def roll(self):
        return self.choice([self.dice(), f"1d4 + {self.formula()}", self.formula()])

    def test(self):
        return self.choice([self.choice(FLAGS), f"not {self.choice(FLAGS)}", f"{self.formula()} > 2", "round > 0"])

    def limits(self):
        return self.some(0.15, when=self.test(), per_turn=1, recharge=self.randint(1, 6), spends={"mana": 1})

    def deeds(self):
        ending = self.choice([{}, {"tied": "source"}, {"tied": "reach", "escape_dc": 12}, {"rounds": 1}])
        deeds = [
            {"damage": self.roll(), **self.some(damage_type=self.choice(TYPES))},
            {"damage": self.roll()},
            {"heal": self.roll()},
            {"temporary_hp": self.roll()},
            {"max_hp": self.choice([-5, 5, "1d4 - damage"])},
            {"action_points": self.choice([-1, 1, 2, "round"])},
            {"movement": self.choice([-10, 15, "self.hp"])},
            {"counters": {"mana": self.choice([1, -1, "1d2"])}},
            {"cure": self.sample(STOCK["conditions"], 3)},
            {self.choice(["push", "pull", "teleport"]): self.choice([5, 20, "5 * 1d4"])},
            {"summon": self.choice(["k0", "k1", "rat"]), **self.some(0.5, count=3, rounds=2)},
            {"attack": "unarmed"},
            {"disarm": True},
            {"condition": self.choice([*STOCK["conditions"], "c0", "c0", "c0"]), **ending},
        ]
        return self.choice(deeds) | (self.choice(deeds[2:]) if self.random() < 0.2 else {})

    def effect(self, whom=("target", "target", "self", "other", "allies", "enemies", "all")):
        effect = self.deeds() | {"to": self.choice(whom)} | self.some(0.15, when=self.test())
        if effect["to"] in ("allies", "enemies", "all"):
            effect["within"] = self.choice([5, 10, 40])
        if self.random() < 0.3:
            effect |= {"save": self.choice(SAVES), **self.some(0.5, dc="12 + self.strength", on_save=[self.deeds()])}
            effect |= self.some(repeat_save=True) if "condition" in effect else {}
        return effect

    def standing(self):
        numbers = ("to_hit", "ac", "advantage", "advantage_against", "soak", "saves", "save_advantage", "damage_taken")
        keys = [
            *({key: self.formula()} for key in (*numbers, "armor", "action_points", "bonus_might", "speed_percent")),
            *({key: self.roll()} for key in ("extra_damage", "bonus_damage", "damage")),
            {"extra_damage": {"fire": self.roll(), "poison": 2}},
            {"resist": {"slashing": "half", "piercing": 3}},
            {"immune": ["bludgeoning", "prone"]},
            {"action_points": -3},
            {"max_speed": {"land": 10}},
            self.choice([{"immobile": True}, {"reactions": False}, {"focus": False}, {"dexterity_to_ac": False}]),
        ]
        aura = {"aura": self.choice([5, 30]), "to": self.choice(["allies", "enemies", "all"])}
        reach = aura if self.random() < 0.3 else {}
        return self.choice(keys) | self.choice(keys) | reach | self.some(0.5, when=self.test())

    def passive(self):
        if self.random() < 0.35:
            return self.standing()
        on = self.choice(MOMENTS)
        whom = ["self", "allies", "enemies", "all"] + ["other"] * 3 * (MOMENTS.index(on) > 2 and on != "dying")
        effects = [self.effect(whom) for _ in range(self.randint(1, 3))]
        effects += [{"succeed": True}] * (on in RESCUES)
        return {"on": on, "effects": effects, **self.limits(), **self.some(0.25, chance=50, uses=2, cost=1)}

    def condition(self):
        gained = self.some(resist={"fire": 2}, save_advantage=1, extra_damage="1d4", immune=["poison"])
        return super().condition() | gained | {"passives": self.few(PASSIVES, 2)}

    def weapon(self):
        return super().weapon() | self.limits() | {"passives": self.few(PASSIVES, 1)}

    def technique(self):
        return super().technique() | self.limits()

    def ability(self):
        aim = {"target": self.choice(["self", "ally", "enemy", "cell"]), "range": 30}
        area = {"shape": self.choice(["burst", "cone"]), "size": 10, **self.some(0.5, spares_allies=True)}
        area |= self.choice([{}, {"save": "reflex", "dc": 12}])
        harm = self.choice([{}, {"area": area}, {"area": area, "damage": self.dice()}])
        return aim | harm | self.limits() | self.some(uses=2, cost=0) | {"effects": [self.effect(), self.effect()]}

    def creature(self, own_weapons, number):
        entry = super().creature(own_weapons, number)
        entry["abilities"] = self.few([*OPEN_STOCK["abilities"], "a0", "a1", "flurry"], 3)
        entry["passives"] = self.few(PASSIVES, 4) + self.few(OPEN_STOCK["passives"], 2)
        return entry | {"counters": {"mana": self.randint(0, 3)}, "tags": self.few(["beast"], 1)}

    def scenario(self, serial, count=None):
        draft = super().scenario(serial, count)
        draft["passives"] = {name: self.passive() for name in PASSIVES}
        draft["abilities"] |= {"a1": self.ability(), "flurry": {"attacks": ["unarmed", "shove", "unarmed", "rally"]}}
        draft["rules"]["max_summons"] = self.choice([0, 5, 70])
        draft["creatures"]["rat"] = {"hp": 3, "size": "tiny", "weapons": ["bite"], "counters": {"mana": 1}}
        if "objects" in draft:
            draft["objects"]["powder_keg"] = draft["objects"].pop("barrel")
        return draft


class VariantAuthor(OpenAuthor):
    """With death saves, and any of the settings of which `srd5` is made."""

    def test(self):
        own = ("self.acting", "not other.acted", "self.holding < 1", "other.tied(c0)", "advantage >= 0", "margin < 5")
        return self.choice([super().test(), super().test(), self.choice(own)])

    def limits(self):
        return super().limits() | self.some(0.2, shares="one")

    def deeds(self):
        own = [
            {"kill": True},
            {"stabilize": True},
            {"advance": 20},
            {"damage": self.dice(), **self.some(0.5, drain=True, leech=True, stabilize=True)},
            {"condition": "c0", "critical": {"margin": 3, "condition": "c1"}},
        ]
        return self.choice(own) if self.random() < 0.25 else super().deeds()

    def effect(self, whom=("target", "target", "self", "other", "allies", "enemies", "all")):
        effect = super().effect(whom)
        effect |= self.some(0.5, to="nearest") if effect["to"] == "enemies" else {}
        return effect | (self.some(0.5, save="dexterity") if "save" in effect else {})

    def quirks(self):
        lost = self.some(0.15, provokes=False, healing=False, extra_attacks=False)
        return lost | self.some(0.15, evasion=True, critical=True, critical_against=True)

    def standing(self):
        return super().standing() | self.quirks()

    def creature(self, own_weapons, number):
        entry = super().creature(own_weapons, number)
        entry["abilities"] += self.few(["heal", "first_aid"], 2)
        entry["abilities"] = list(dict.fromkeys(entry["abilities"]))
        return entry | self.some(0.7, death_saves=True, saves={"dexterity": 3})

    def scenario(self, serial, count=None):
        draft = super().scenario(serial, count)
        draft["conditions"]["c1"] = {"action_points": -100, "aid_cost": 1, "counts_as": "c0", **self.quirks()}
        settings = self.some(0.6, **tomllib.loads(rule_sets()["srd5"].read_text("utf-8"))["rules"])
        return draft | {"rules": draft["rules"] | settings}


def random_open_scenario(seed, count=None):
    return random_scenario(seed, count, author=VariantAuthor if seed % 3 == 1 else OpenAuthor)
