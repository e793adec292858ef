"""A creature's weapons: their slots, what it can do with each, and the limbs that deliver them."""

from dataclasses import dataclass
from functools import cached_property

from affray import spec
from affray._compile.bodies import stature
from affray._compile.rows import Row, cells
from affray._spec.names import find
from affray._spec.weapons import ANY_WEAPON, Attack
from affray.fastcore.core import NONE

UNARMED = "unarmed"

Grip = tuple[int | str, ...]
"""The limbs of one attack: each the index of a part, or a name for a limb that the body plan does not show."""


@dataclass(frozen=True, eq=False)
class Arm:
    """One weapon of one kind of creature."""

    slot: int
    name: str
    weapon: spec.Weapon
    creature: spec.Creature
    body: spec.Body
    listed: bool
    rules: spec.Rules

    def has(self, trait: str) -> bool:
        return trait in self.weapon.traits

    @property
    def melee(self) -> bool:
        return self.weapon.kind == "strike"

    @property
    def is_touch(self) -> bool:
        """A bare melee touch, as against a held weapon that aims at touch AC."""
        return self.melee and self.has("touch")

    @property
    def is_unarmed(self) -> bool:
        return (self.has("unarmed") or self.has("gauntlet")) and not self.is_touch

    @property
    def is_bodily(self) -> bool:
        return self.has("natural") or self.is_unarmed or self.name == UNARMED

    @property
    def always_ready(self) -> bool:
        """Ruling: a gauntlet is worn, so it is neither drawn nor dropped."""
        return self.is_bodily or self.is_touch or self.has("spell") or self.has("consumable")

    @property
    def is_off_hand(self) -> bool:
        return self.creature.off_hand == self.name

    @cached_property
    def proficient(self) -> bool:
        """Ruling: everybody is proficient with spells that they have, as with natural weapons and touches."""
        known = self.creature.weapon_proficiencies
        if known is None or self.has("natural") or self.has("spell") or self.is_touch:
            return True
        splash = self.weapon.area is not None and self.weapon.area.type == "splash"
        return any(find(name, known) for name in (self.name, "simple" if splash else self.weapon.category))

    @property
    def gauntleted(self) -> bool:
        return self.has("gauntlet") and self.proficient

    @property
    def provokes(self) -> bool:
        return self.is_unarmed and self.melee and not self.gauntleted

    @property
    def can_spare(self) -> bool:
        """Whether it can deal both lethal and nonlethal damage."""
        return self.harmful and (self.is_unarmed or self.has("nonlethal"))

    @property
    def lethal(self) -> bool:
        """Ruling: whoever can make an unarmed strike lethal without a penalty does so, unless told otherwise."""
        return not self.can_spare or self.gauntleted or (self.is_unarmed and self.creature.lethal_unarmed)

    @property
    def harmful(self) -> bool:
        return bool(self.weapon.damage or self.weapon.extra_damage or self.weapon.bonus_damage)

    @property
    def threatens(self) -> bool:
        """Ruling: a listed touch threatens if it delivers something."""
        acts = self.harmful or bool(self.weapon.on_hit)
        return self.melee and self.listed and acts and self.creature.type != "object"

    @property
    def capacity(self) -> int:
        """0 if it never runs out."""
        return min(filter(None, (self.weapon.capacity, self.weapon.count)), default=0)

    def meets(self, wanted: spec.WeaponFilter, attack: Attack | None) -> bool:
        """A gauntlet and a melee touch pass for unarmed strikes."""
        return wanted is ANY_WEAPON or wanted._allows(self._as_filtered, attack)

    @cached_property
    def _as_filtered(self) -> spec.Weapon:
        unarmed = self.is_unarmed or self.is_touch
        return self.weapon._with(traits=(*self.weapon.traits, "unarmed")) if unarmed else self.weapon

    @cached_property
    def grips(self) -> tuple[Grip, ...]:
        """The limbs that can deliver it, the usual ones first.

        Ruling: a natural weapon uses the limb of its zone that reaches farthest; with no arms, the torso stands in for
        one. A spell uses no limb. The off-hand weapon stays in the off hand, unless it is one of a pair.
        """
        parts = list(self.body.parts.values())
        zone = self.weapon.limb or ("other" if self.has("natural") or self.has("spell") else None)
        if zone is None:
            main, off = (
                next((index for index, part in enumerate(parts) if part.wields == hand), hand)
                for hand in ("main", "off")
            )
            if self.has("two_handed"):
                return ((main, off),)
            if self.is_off_hand and self.slot > 0:
                return ((off,),)
            return ((main,), (off,)) if self.is_off_hand or self.is_bodily else ((main,),)
        if zone == "arm" and not any(part.zone == "arm" for part in parts):
            zone = "torso"
        limbs = [index for index, part in enumerate(parts) if part.zone == zone]
        limbs.sort(key=lambda index: (-(parts[index].reach or 0), ("main", "off", "none").index(parts[index].wields)))
        return tuple((limb,) for limb in limbs) or ((f"own {self.name}" if zone == "other" else zone,),)

    @cached_property
    def all_grips(self) -> tuple[Grip, ...]:
        """`grips`, and then the other limbs that will do.

        Ruling: an unarmed strike may be a kick or a headbutt, though not with a gauntlet. A body with no arms has its
        claws, and any other weapon of the hand that does not bludgeon, on its first two legs.
        """
        zones = [part.zone for part in self.body.parts.values()]
        legs, heads = ([index for index, each in enumerate(zones) if each == zone] for zone in ("leg", "head"))
        spare: list[int | str] = []
        if self.has("paired") and self.grips == ((f"own {self.name}",),):
            spare = [f"second {self.name}"]
        elif self.weapon.limb is None and self.is_unarmed and not (self.has("gauntlet") or self.has("two_handed")):
            spare = [*legs, *heads, *(index for index, zone in enumerate(zones) if zone == "arm")]
        elif self.weapon.limb == "arm" and "arm" not in zones and tuple(self.weapon.damage_type) != ("bludgeoning",):
            spare = [*legs[:2]]
        return tuple(dict.fromkeys([*self.grips, *((limb,) for limb in spare if self.is_bodily)]))

    def limb_reach(self, limb: int | str) -> int:
        """Its own in cells, or 0 for the creature's."""
        return cells(list(self.body.parts.values())[limb].reach or 0) if isinstance(limb, int) else 0

    @property
    def natural_reach(self) -> int:
        by_size = stature(self.creature.size).reach if self.rules.reach_by_size else 1
        return cells(self.creature.reach or 0) or by_size

    def stand_ins(self, grip: Grip) -> list[int]:
        """The parts that can take the place of a grip, and reach as far."""
        if not self.is_bodily or len(grip) > 1:
            return []
        reach = self.limb_reach(grip[0]) or self.natural_reach
        limbs = (limb for other in self.all_grips if other != grip for limb in other if isinstance(limb, int))
        return [limb for limb in limbs if (self.limb_reach(limb) or self.natural_reach) >= reach]

    def row(self, attack: int) -> Row:
        """Ruling: a count limits all the rounds of a weapon that also reloads."""
        weapon = self.weapon
        beyond = None if not weapon.count else weapon.count - self.capacity
        spares = [rounds for rounds in (weapon.ammunition, beyond) if rounds is not None]
        return {
            "capacity": self.capacity,
            "spare": min(spares, default=NONE),
            "attack": attack,
            "reload_cost": weapon.reload,
            "two_handed": self.has("two_handed"),
            "threatens": self.threatens,
            "arms": self.threatens and not self.provokes and self.name != UNARMED,
        }


def arms_of(scenario: spec.Scenario, creature: spec.Creature) -> list[Arm]:
    """By slot: the listed weapons, and then the unarmed strike. Ruling: a weapon whose count is 0 is not carried."""
    carried = dict.fromkeys((*(name for name in creature.weapons if scenario.weapons[name].count != 0), UNARMED))
    body = scenario.bodies[creature.body]
    return [
        Arm(slot, name, scenario.weapons[name], creature, body, name in creature.weapons, scenario.rules)
        for slot, name in enumerate(carried)
    ]
