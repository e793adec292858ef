"""The host game's changes to a battle."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from itertools import count
from typing import Any

import esper

from affray import spec
from affray._battle import exports, refitting
from affray._battle.combatant import Combatant
from affray._battle.core import Who
from affray._battle.decoding import take_sightings_by
from affray._battle.ground import terrain_changes
from affray._battle.history import History
from affray._battle.lexicon import index_of, lexicon_of
from affray._battle.user_data import UserData
from affray._spec.ais import ai_number, read_ai
from affray._spec.map import TERRAIN_LETTERS
from affray._spec.names import find, printable, quote
from affray.ecs import BodyPartHP, Component, Position, Size, Team
from affray.ecs._saved import copied
from affray.ecs._user_state import by_name, user_state_of
from affray.ecs._worlds import Visit, adopt, adoptable, built_on, listed
from affray.events import Spawned
from affray.fastcore.bindings.rollback import all_or_nothing
from affray.fastcore.core import NONE, Ai, Editor, Status, change_team, roll, spawn
from affray.fastcore.dice.notation import parse_dice
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

_GROUNDS = ("open", "wall", "difficult", "water", "glass", "smoke", "cover")  # By Ground.
_PLENTY = 2**31


class Hosting(UserData):
    _history: History | None = None

    @property
    def ask_reactions(self) -> bool:
        """Whether a human is asked about reactions. Otherwise the tactical AI answers. It can be assigned."""
        return self._engine.asks

    @ask_reactions.setter
    def ask_reactions(self, asks: bool) -> None:
        self._engine.asks = bool(asks)

    def set_ai(self, team: str, ai: str) -> None:
        """Hand a team to "human", "tactical", "brute", "random" or "search", at any time. Raises AffrayError."""
        engine, index = self._engine, self._lexicon.team_index(team)
        ai_index = ai_number(read_ai(ai))
        engine.set_ai(index, ai_index)
        if engine.question and ai_index != Ai.HUMAN and (reactor := Editor(engine, engine.question[0])).team == index:
            reactor.answer(engine.suggest(reactor.id, ai_index))

    def reseed(self, seed: int) -> None:
        """Replace the dice to come. Do this to a clone, so that a search does not see the real ones."""
        self._engine.reseed(whole_number("seed", seed, 0, 2**64 - 1))

    def roll(self, dice: str | int) -> int:
        """Roll dice such as "2d6+3" from the battle's own, and return the total. Raises AffrayError.

        Clones, undo and saves carry these dice as they do the rest, and no creature's dice are disturbed.
        """
        return roll(self._engine, refitting.row_of_dice(parse_dice(dice)))

    def spawn(
        self,
        kind: str | Mapping[str, Any],
        team: str | None,
        at: Sequence[int] | None = None,
        *,
        name: str | None = None,
        entry: spec.Creature | None = None,
        entries: Mapping[str, Mapping[str, Any]] | None = None,
        meta: Mapping[str, Any] | None = None,
        components: Iterable[object] = (),
    ) -> Combatant:
        """Add a creature on a cell, or by default somewhere in its team's zone. It rolls initiative as it comes.

        `kind` names a creature of the scenario or the stock, or the new kind that `entry` defines; or it is what
        `Combatant.export` gave. `entries` brings whatever else is new: {"weapons": {"fork": spec.Weapon(...)}}. The
        team None is the scenery's, in a scenario that has objects. `components` are those of `affray.ecs` and saved
        ones. Raises AffrayError, having changed nothing.
        """
        given = listed(components)
        built, own = adoptable(given), by_name(given)
        for saved_name, each in own.items():
            copied(each, saved_name)
        exported = exports.check(kind) if isinstance(kind, Mapping) else {}
        name, meta = name or exported.get("name"), meta or exported.get("meta")
        individual = spec.Individual(name=name, meta=meta or {}) if name is not None or meta else None
        self._reconcile()
        self._publish()
        kind = exported.get("kind", kind)
        if not isinstance(kind, str):
            raise AffrayError(f"a kind is given by its name, not by {quote(kind)}; define a new one with entry=")
        brought = _merged(
            exports.missing_entries(self._lexicon, exported) if exported else {},
            {} if entries is None else entries,
            {} if entry is None else {"creatures": {kind: entry}},
        )
        editor = self._make(kind, team, at, built, brought, exported, individual)
        if own := exported.get("components", {}) | own:
            user_state_of(self._engine).change(editor.id, own)
        self._welcome(editor, built)
        self._publish()
        return Combatant(editor)

    def _enlist(self, entity: int) -> None:
        built = adoptable(built_on(entity))
        hp = esper.try_component(entity, BodyPartHP)
        if hp is None or not hp._given.keys() & {"total", "maximum"}:
            raise AffrayError(f"entity {entity} has a Team, and needs hit points to be a creature: add BodyPartHP(10)")
        if self._feed:
            self._feed.collect()
        kind, entries = self._blank_kind()
        self._welcome(self._make(kind, None, None, built, entries, {}, None), built, entity)

    def _blank_kind(self) -> tuple[str, dict[str, dict[str, Any]]]:
        """The name of a kind that has a scenario's defaults, and its entry if that is new."""
        creatures, blank = self.scenario.creatures, spec.Creature(hp=1)
        names = ("creature" if number == 1 else f"creature_{number}" for number in count(1))
        name = next(name for name in names if (key := find(name, creatures)) is None or creatures[key] == blank)
        return name, {} if find(name, creatures) else {"creatures": {name: blank}}

    def _make(
        self,
        kind: str,
        team: str | None,
        at: Sequence[int] | None,
        components: list[Component],
        entries: Mapping[str, Mapping[str, Any]],
        exported: Mapping[str, Any],
        individual: spec.Individual | None,
    ) -> Editor:
        """Add a creature to the engine. A component's team, cell or size stands in place of any other."""
        engine = self._engine
        if engine.is_over:
            raise AffrayError('the battle is over; for waves of your own, set rules.victory = "host"')
        team = next((each.name for each in components if isinstance(each, Team)), team)
        at = next((each.cell for each in components if isinstance(each, Position)), at)
        at = None if at is None else engine.checked_cell(at)
        size = next((each.name for each in components if isinstance(each, Size)), exported.get("size"))
        points, changes = exported.get("action_points"), exported.get("changes")
        compiled, index = self._compiled.with_kind(kind, size, entries, points, changes)
        number, zone = self._post(team, compiled.kinds[index].creature)
        with all_or_nothing(engine) if exported or components or compiled is not self._compiled else nullcontext():
            if compiled is not self._compiled:
                engine.extend(compiled.rulebook, lexicon_of(compiled))
            editor = Editor(engine, spawn(engine, index, number, at, zone))
            if individual:
                engine.individuals = engine.individuals | {editor.id: individual}
            if exported:
                exports.reinstate(self._lexicon, editor, exported)
            adopt(editor, components)
        return editor

    def _post(self, team: str | None, creature: spec.Creature) -> tuple[int, tuple[int, int, int, int]]:
        """The index and the zone of a newcomer's team."""
        compiled = self._compiled
        if team is not None:
            index = self._lexicon.team_index(team)
            return index, compiled.teams[index].zone
        if creature.type != "object" or compiled.scenery is None:
            raise AffrayError("name a team: only an object can have none, and only in a scenario that places objects")
        return compiled.scenery, (0, 0, compiled.scenario.map.width, compiled.scenario.map.height)

    def _welcome(self, editor: Editor, components: list[Component], entity: int | None = None) -> None:
        if self._history:
            self._history.trim()
        if self._entity_map:
            with Visit(self._entity_map.world):
                self._entity_map.join(editor.id, entity or esper.create_entity(), components)
                self._entity_map.filled += self._entity_map.filled == editor.id
        if self._feed:
            self._feed.post([Spawned(Combatant(editor).figure()), *take_sightings_by(self._engine, editor.id)])

    def modify(
        self, creature: Who, /, *, entries: Mapping[str, Mapping[str, Any]] | None = None, **keys: object
    ) -> None:
        """Change any keys of one creature's entry, such as `weapons` or `hp`. `entries` is as for `spawn`.

        It keeps its id, name, kind's name, entity, place, turn, AP, conditions, wounds and the damage that it has
        taken; and the ammunition and uses of whatever it still has. Raises AffrayError, having changed nothing.
        """
        brought = _merged({} if entries is None else entries)
        self._publish()
        refitting.modify(self._editor(creature), keys, brought)
        if self._history:
            self._history.trim()
        self._publish()

    def set_team(self, creature: Who, team: str) -> None:
        """Move a creature to another team. If its turn is under way, that ends. Raises AffrayError."""
        change_team(self._editor(creature), self._lexicon.team_index(team))
        self._publish()

    def restock(self, creature: Who, name: str | None = None, amount: int | None = None) -> int:
        """Give back a creature's spent ammunition and uses, and return how many. Raises AffrayError.

        `name` picks one weapon, technique, ability, passive or counter, and `amount` limits what each gets back. Spare
        rounds come back before loaded ones.
        """
        most = _PLENTY if amount is None else whole_number("amount", amount, 0, _PLENTY)
        given = refitting.restock(self._lexicon, self._editor(creature), name, most)
        self._publish()
        return given

    def remove(self, creature: Who) -> None:
        """Take a creature out of the battle for good. It keeps its id, with the status "removed"."""
        self._editor(creature).remove()
        self._publish()

    def place(self, creature: Who, cell: Sequence[int]) -> None:
        """Put a creature on a cell, at no cost and provoking nothing. Raises AffrayError if there is no room."""
        self._editor(creature).place(cell)
        self._publish()

    def damage(
        self,
        creature: Who,
        amount: int,
        damage_type: str | None = None,
        *,
        part: str | None = None,
        nonlethal: bool = False,
    ) -> int:
        """Harm an active creature, and return what it took. Raises AffrayError.

        With a `damage_type` the damage meets resistance and Soak; without, it is exact. A `part` loses it too.
        """
        editor, types = self._active(creature), self._compiled.damage_types
        if damage_type is not None and not isinstance(damage_type, str):
            raise AffrayError(f"a damage type is given by its name, not by {quote(damage_type)}")
        known = None if damage_type is None else find(damage_type, types)  # If not, nothing here resists it.
        struck = NONE if part is None else self._lexicon.part_index(editor.kind, part)
        sort = NONE if known is None else types.index(known)
        taken = editor.harm(amount, sort, damage_type is not None, struck, bool(nonlethal))
        self._publish()
        return taken

    def heal(self, creature: Who, amount: int) -> int:
        """Heal a creature and its parts, and return by how much. One that has fallen gets up. Raises AffrayError."""
        editor = self._editor(creature)
        if editor.status == Status.REMOVED:
            raise AffrayError(printable(f"{self._lexicon.label(editor)} was removed"))
        healed = editor.heal(amount)
        self._publish()
        return healed

    def apply_condition(
        self,
        creature: Who,
        condition: str,
        *,
        rounds: int | None = None,
        value: int | None = None,
        lasting: bool = False,
    ) -> bool:
        """Give a creature a condition, and say whether it took hold: it may be immune. Raises AffrayError.

        It ends as the condition usually does; or after `rounds` of the creature's turns; or, if `lasting`, only when it
        is removed. `value` is the n of Off-Guard n.
        """
        index = self._lexicon.condition_index(condition)
        took_hold = self._editor(creature).afflict(index, self._lexicon.terms(index, rounds, value, lasting))
        self._publish()
        return took_hold

    def remove_condition(self, creature: Who, condition: str) -> bool:
        """End a condition, and say whether the creature had it. One that a wound imposes stays. Raises AffrayError."""
        had = self._editor(creature).recover(self._lexicon.condition_index(condition))
        self._publish()
        return had

    def spend(self, creature: Who, points: int = 1) -> None:
        """Take AP for an action of your own, such as pulling a lever. Raises AffrayError if it has too few."""
        editor, cost = self._active(creature), whole_number("points", points, 0, 255)
        if not editor.acting or cost > editor.ap:
            why = f"it has {editor.ap}" if editor.acting else "it is not its turn"
            raise AffrayError(printable(f"{self._lexicon.label(editor)} cannot spend {cost} AP: {why}"))
        editor.set_ap(editor.ap - cost)
        self._publish()

    def set_open(self, door: Who, is_open: bool) -> None:
        """Open or close a door, at no cost. Raises AffrayError if it is no door, or something is in the way."""
        editor = self._active(door)
        if not self._compiled.kinds[editor.kind].creature.opens:
            raise AffrayError(printable(f"{self._lexicon.label(editor)} is not something that opens"))
        editor.set_open(bool(is_open))
        self._publish()

    def set_asleep(self, creature: Who, asleep: bool) -> None:
        """Wake a creature, or put it to sleep until the usual things wake it. Raises AffrayError."""
        editor = self._active(creature)
        if self._compiled.kinds[editor.kind].creature.type == "object":
            raise AffrayError(printable(f"{self._lexicon.label(editor)} is an object, and does not sleep"))
        editor.set_asleep(bool(asleep))
        self._publish()

    def set_terrain(self, cells: Sequence[int] | Iterable[Sequence[int]], terrain: str | int) -> None:
        """Change a cell, or many, to "open", "wall", "difficult", "water", "glass", "smoke" or "cover".

        A letter or a code will do too. Raises AffrayError, having changed nothing, if that would leave a creature where
        it cannot be.
        """
        engine, width, code = self._engine, self.scenario.map.width, _ground(terrain)
        given = list(cells) if isinstance(cells, Iterable) else [cells]
        changed = tuple(
            map(engine.checked_cell, given if all(isinstance(each, Iterable) for each in given) else [given])
        )
        ground = bytearray(engine.ground())
        for x, y in changed:
            ground[y * width + x] = code
        if (stranded := engine.change_ground(bytes(ground))) != NONE:
            victim = self.creature(stranded)
            raise AffrayError(printable(f"{victim.label} is at {victim.cell}, and cannot be in {_GROUNDS[code]}"))
        if self._history:
            self._history.trim()
        for event in terrain_changes(engine, changed) if self._feed else ():
            self._announce(event)
        self._publish()

    def end(self, winner: str | None = None) -> None:
        """Declare the battle over, with a winning team or as a draw. Raises AffrayError if it is over already."""
        if self._engine.is_over:
            raise AffrayError("the battle is over already")
        self._engine.end(NONE if winner is None else self._lexicon.team_index(winner))
        self._publish()

    def _active(self, creature: Who) -> Editor:
        editor = self._editor(creature)
        if editor.status != Status.ACTIVE:
            raise AffrayError(printable(f"{self._lexicon.label(editor)} is {Combatant(editor).status}"))
        return editor


def _merged(*sources: object) -> dict[str, dict[str, Any]]:
    merged: dict[str, dict[str, Any]] = {}
    for source in sources:
        if not (isinstance(source, Mapping) and all(isinstance(table, Mapping) for table in source.values())):
            raise AffrayError('entries are tables by section and name, such as {"weapons": {"fork": ...}}')
        for section, table in source.items():
            merged.setdefault(section, {}).update(table)
    return merged


def _ground(terrain: object) -> int:
    if not isinstance(terrain, str):
        return whole_number("a terrain code", terrain, 0, len(_GROUNDS) - 1)
    is_letter = len(terrain) == 1 and terrain in TERRAIN_LETTERS
    return TERRAIN_LETTERS.index(terrain) if is_letter else index_of("terrain", terrain, _GROUNDS)
