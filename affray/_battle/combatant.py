"""The live view of one creature."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from affray import spec
from affray._battle.exports import export
from affray._battle.lexicon import Lexicon
from affray._compile import KindNames
from affray._spec.model import EMPTY
from affray.events._figures import ConditionState, Figure, PartState, StatusName, TechniqueState, WeaponState
from affray.fastcore.actions import Cell
from affray.fastcore.core import CELL_FEET, NONE, Aim, Reader

STATUSES: tuple[StatusName, ...] = get_args(StatusName)

_AIMS = {Aim.AT_ENEMY: "enemy", Aim.AT_CELL: "cell", Aim.AT_ALLY: "ally", Aim.AT_SELF: "self"}


class Combatant:
    """One creature or object of a battle, always as it is now. It serves wherever an id does.

    It is for reading: changes go through the battle or through components. Distances are in feet. If an undo unmakes
    the creature, reading raises AffrayError.
    """

    __slots__ = ("_reader",)

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def __index__(self) -> int:
        return self._reader.checked_id()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Combatant):
            return False
        mine, theirs = self._reader, other._reader
        return (mine.arena, mine.id, mine.generation) == (theirs.arena, theirs.id, theirs.generation)

    def __hash__(self) -> int:
        return self._reader.id

    def __repr__(self) -> str:
        if self._reader.is_undone:
            return f"<Combatant {self.id}: undone>"
        return f"<Combatant {self.id}: {self.label!r}, {self.status}, {self.hp}/{self.max_hp} HP at {self.cell}>"

    @property
    def _lexicon(self) -> Lexicon:
        lexicon: Lexicon = self._reader.arena.lexicon
        return lexicon

    @property
    def _names(self) -> KindNames:
        return self._lexicon.compiled.kinds[self._reader.kind]

    @property
    def id(self) -> int:
        """Its number in events, arrays, clones and saves."""
        return self._reader.id

    @property
    def name(self) -> str | None:
        """Its own name, if it is a named unit."""
        return self._lexicon.name(self._reader)

    @property
    def label(self) -> str:
        """What to call it: its name, or its kind and id."""
        return self._lexicon.label(self._reader)

    @property
    def team(self) -> str | None:
        """None for scenery."""
        return self._lexicon.team_name(self._reader.team)

    @property
    def kind(self) -> str:
        """The name of its entry among the creatures."""
        return self._names.name

    @property
    def entry(self) -> spec.Creature:
        """That entry, with its abilities, saves and body plan."""
        return self._names.creature

    @property
    def meta(self) -> Mapping[str, Any]:
        """Your own data: its kind's, and over that the individual's."""
        return self._lexicon.meta(self._reader)

    @property
    def size(self) -> str:
        """From "fine" to "colossal"."""
        return self._names.creature.size

    @property
    def status(self) -> StatusName:
        """One of "active", "waiting" (to arrive), "dying", "dead", "unconscious" and "removed"."""
        return STATUSES[self._reader.status]

    @property
    def cell(self) -> Cell | None:
        """Its anchor, the left cell of its top row; where it fell, if it has. None until it arrives."""
        return self._reader.cell

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Its whole footprint."""
        return self._lexicon.footprint(self._reader)

    @property
    def initiative(self) -> int:
        """Its initiative total."""
        return self._reader.initiative

    @property
    def acting(self) -> bool:
        """Whether its turn has begun and not ended."""
        return self._reader.acting

    @property
    def hp(self) -> int:
        """Its hit points."""
        return self._reader.hp

    @property
    def max_hp(self) -> int:
        """Its hit points when unhurt."""
        return self._reader.max_hp

    @property
    def nonlethal(self) -> int:
        """Its tally of nonlethal damage."""
        return self._reader.nonlethal

    @property
    def ac(self) -> int:
        """Its AC, with conditions and the Defensive Action."""
        return self._reader.ac

    @property
    def touch_ac(self) -> int:
        """The same without armor and shield."""
        return self._reader.touch_ac

    @property
    def action_points(self) -> int:
        """AP left from its latest turn."""
        return self._reader.ap

    @property
    def max_action_points(self) -> int:
        """The AP that a turn would give it now."""
        return self._reader.full_ap

    @property
    def reaction_points(self) -> int:
        """RP left."""
        return self._reader.rp

    @property
    def strain(self) -> int:
        """Strain taken by Pushing."""
        return self._reader.strain

    @property
    def speed(self) -> int:
        """Its Speed, with conditions and wounds."""
        return self._reader.speed

    @property
    def movement(self) -> int:
        """Movement left this turn; 0 out of its turn."""
        return self._reader.feet_left

    @property
    def reach(self) -> int:
        """Its natural reach."""
        return self._reader.reach * CELL_FEET

    @property
    def defending(self) -> bool:
        """Whether its Defensive Action holds."""
        return self._reader.defending

    @property
    def parts(self) -> tuple[PartState, ...]:
        """Its body, in the order of its body plan."""
        reader = self._reader
        return self._lexicon.recall(_parts, reader.kind, reader.pools(), reader.full_pools(), reader.wounds)

    @property
    def weapons(self) -> tuple[WeaponState, ...]:
        """Its weapons, the unarmed strike among them."""
        return self._lexicon.recall(_weapons, self._reader.kind, self._reader.hand, self._reader.gear())

    @property
    def conditions(self) -> tuple[ConditionState, ...]:
        """Its conditions, with those that wounds impose."""
        found = []
        for condition, value, terms in self._reader.conditions():
            rounds, dc, checks, cost = terms or (0, 0, 0, 0)
            name = self._lexicon.conditions[condition]
            found.append(ConditionState(name, value, rounds or None, dc if checks else None, cost or None, not terms))
        return tuple(found)

    @property
    def techniques(self) -> tuple[TechniqueState, ...]:
        """Its techniques, reactions too."""
        return self._known("technique", self.entry.techniques)

    @property
    def abilities(self) -> tuple[TechniqueState, ...]:
        """Its abilities."""
        return self._known("ability", self.entry.abilities)

    @property
    def temporary_hp(self) -> int:
        """Hit points that are lost before its own, and are never healed."""
        return self._reader.temporary_hp

    @property
    def counters(self) -> dict[str, int]:
        """What is left of each of its counters."""
        return dict(zip(self.entry.counters, self._reader.stocks(), strict=True))

    @property
    def is_summoned(self) -> bool:
        """Whether an effect brought it into the battle."""
        return self._reader.is_summoned

    @property
    def is_open(self) -> bool:
        """Whether it is a door that stands open."""
        return self._reader.is_open

    @property
    def asleep(self) -> bool:
        """Whether it sleeps, and so does nothing until it is woken."""
        return self._reader.asleep

    def _known(self, field: str, known: Sequence[str]) -> tuple[TechniqueState, ...]:
        keys, used, found = self._names.options, self._reader.uses(), []
        for name in known:
            if options := [number for number, key in enumerate(keys) if getattr(key, field) == name]:
                row = self._lexicon.option_row(self._reader.kind, options[0])
                push_cost = None if row["push_cost"] == NONE else row["push_cost"]
                most = row["uses"] or self._lexicon.compiled.rows["limits"][row.get("limit", 0)].get("uses")
                left = max(0, most - used[row["counter"]]) if most else None
                weapons = tuple(dict.fromkeys(filter(None, (keys[number].weapon for number in options))))
                reaction = keys[options[0]].reaction
                found.append(TechniqueState(name, row["cost"], push_cost, left, reaction, _AIMS[row["aim"]], weapons))
        return tuple(found)

    def figure(self) -> Figure:
        """How it is now, frozen."""
        reader, lexicon = self._reader, self._lexicon
        kind = lexicon.compiled.kinds[reader.kind]
        return Figure(
            id=reader.id,
            name=lexicon.name(reader),
            label=lexicon.label(reader),
            team=lexicon.team_name(reader.team),
            kind=kind.name,
            size=kind.creature.size,
            status=STATUSES[reader.status],
            cell=reader.cell,
            cells=lexicon.footprint(reader),
            initiative=reader.initiative,
            acting=reader.acting,
            hp=reader.hp,
            max_hp=reader.max_hp,
            nonlethal=reader.nonlethal,
            ac=reader.ac,
            action_points=reader.ap,
            reaction_points=reader.rp,
            strain=reader.strain,
            movement=reader.feet_left,
            parts=self.parts,
            weapons=self.weapons,
            conditions=self.conditions,
            meta=lexicon.meta(reader),
            is_open=reader.is_open,
            asleep=reader.asleep,
            temporary_hp=reader.temporary_hp,
            counters=self.counters if kind.creature.counters else EMPTY,
        )

    def export(self) -> dict[str, Any]:
        """All that it takes away from this battle, as data that JSON can hold and that `Battle.spawn` takes."""
        return export(self._lexicon, self._reader)


def _parts(
    lexicon: Lexicon, kind: int, pools: tuple[int, ...], full: tuple[int, ...], wounds: int
) -> tuple[PartState, ...]:
    body = lexicon.compiled.scenario.bodies[lexicon.compiled.kinds[kind].creature.body]
    return tuple(
        PartState(name, part.zone, pools[index], full[index], bool(wounds >> index & 1), tuple(part.details))
        for index, (name, part) in enumerate(body.parts.items())
    )


def _weapons(
    lexicon: Lexicon, kind: int, hand: int, gear: tuple[tuple[bool, int, int, Cell | None, int], ...]
) -> tuple[WeaponState, ...]:
    compiled, found = lexicon.compiled, []
    for slot, (ready, fired, drawn, lies, reach) in enumerate(gear):
        name, row = compiled.kinds[kind].weapons[slot], compiled.rows["kinds"][kind]["weapons"][slot]
        loaded, capacity = (row["capacity"] - fired, row["capacity"]) if row["capacity"] else (None, None)
        spare = None if row["spare"] == NONE else row["spare"] - drawn
        sort = compiled.scenario.weapons[name].kind
        found.append(WeaponState(name, sort, slot == hand, ready, reach * CELL_FEET, loaded, capacity, spare, lies))
    return tuple(found)
