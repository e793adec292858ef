"""Between names and the kernels' indices."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, TypeVar, get_args
from weakref import WeakValueDictionary

from affray import spec
from affray._compile import Compiled, OptionKey
from affray._compile.conditions import affliction
from affray._compile.rows import Row
from affray._compile.variants import changes_of
from affray._spec.names import find, fold, quote, suggest
from affray.events._scene import footprint
from affray.fastcore.actions import Action, Cell, Order, SpeedName, VerbName, spoken
from affray.fastcore.core import (
    CELL_FEET,
    MAX_WAYPOINTS,
    NONE,
    Aim,
    Arena,
    Delivery,
    Editor,
    Query,
    Reader,
    Status,
    Subject,
    Verb,
    subject_of,
)
from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

SPEEDS: tuple[SpeedName, ...] = get_args(SpeedName)
_KERNEL_VERBS = {"attack": "USE", "open": "OPEN_DOOR", "close": "CLOSE_DOOR"}
VERBS: dict[VerbName, int] = {name: int(Verb[_KERNEL_VERBS.get(name, name.upper())]) for name in get_args(VerbName)}

_VERB_NAMES = {number: name for name, number in VERBS.items()}
_NO_MEANS = OptionKey()
_MOVE = VERBS["move"]
_MOST_KEPT = 1 << 14

T = TypeVar("T")


def index_of(noun: str, name: object, names: tuple[str, ...]) -> int:
    """The place of a name, however it is spelled. Raises AffrayError."""
    if not isinstance(name, str):
        raise AffrayError(f"a {noun} is given by its name, not by {quote(name)}")
    known = name if name in names else find(name, names)
    if known is None:
        raise AffrayError(f"there is no {noun} {quote(name)}{suggest(name, names)}")
    return names.index(known)


class Lexicon:
    """The names of one set of tables. An arena carries it, so that components need no Battle."""

    def __init__(self, compiled: Compiled) -> None:
        self.compiled = compiled
        self.conditions = compiled.conditions
        self.teams = tuple(team.name for team in compiled.teams)
        fielded = Counter(kind for kind, _ in {(squad.kind, squad.team) for squad in compiled.squads})
        self._shared_kinds = {compiled.kinds[kind].name for kind, teams in fielded.items() if teams > 1}
        self._actions: dict[tuple[int, int, Order], Action] = {}
        self._made: dict[Hashable, Any] = {}

    def recall(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(self, *arguments)`, remembered while this lexicon lives: an army's creatures share few states."""
        key = (make, arguments)
        if key not in self._made:
            if len(self._made) >= _MOST_KEPT:
                self._made.clear()
            self._made[key] = make(self, *arguments)
        made: T = self._made[key]
        return made

    def team_name(self, team: int) -> str | None:
        """None for the scenery."""
        return self.teams[team] if 0 <= team < len(self.teams) else None

    def team_index(self, name: object) -> int:
        return index_of("team", name, self.teams)

    def side_of(self, team: int) -> int:
        """NONE for the scenery."""
        return self.compiled.teams[team].side if 0 <= team < len(self.teams) else NONE

    def side_named(self, team: object) -> int:
        return self.compiled.teams[self.team_index(team)].side

    def teams_of(self, side: int) -> tuple[str, ...]:
        return tuple(team.name for team in self.compiled.teams if team.side == side)

    def condition_index(self, name: object) -> int:
        return index_of("condition", name, self.conditions)

    def part_index(self, kind: int, name: str) -> int:
        return self._part(kind, name)[0]

    def _part(self, kind: int, name: object) -> tuple[int, int]:
        if not isinstance(name, str):
            raise AffrayError(f"a part is given by its name, not by {quote(name)}")
        return self.recall(_find_part, kind, name)

    def part_names(self, kind: int) -> tuple[str, ...]:
        return tuple(part.name for part in self.compiled.kinds[kind].parts)

    def kind_name(self, kind: int) -> str:
        return self.compiled.kinds[kind].name

    def size_name(self, kind: int) -> str:
        return self.compiled.kinds[kind].creature.size

    def innate_conditions(self, kind: int) -> tuple[str, ...]:
        return tuple(self.compiled.kinds[kind].creature.conditions)

    def option_row(self, kind: int, option: int) -> Row:
        row: Row = self.compiled.rows["options"][self.compiled.kinds[kind].first_option + option]
        return row

    def individual(self, reader: Reader) -> spec.Individual | None:
        squad = self.compiled.squad_of(reader.checked_id())
        return squad.individual if squad else reader.arena.individuals.get(reader.id)

    def name(self, reader: Reader) -> str | None:
        individual = self.individual(reader)
        return individual.name if individual else None

    def names(self, arena: Arena) -> dict[int, str]:
        """Of the named units, by id."""
        return {**self.compiled.names, **{id: each.name for id, each in arena.individuals.items() if each.name}}

    def id_named(self, arena: Arena, name: str) -> int:
        """Of namesakes, one that is in the fight comes before one that has fallen, and that before the last removed."""
        folded = fold(name)
        spawned = (id for id, each in arena.individuals.items() if each.name and fold(each.name) == folded)
        ids = [*self.compiled.ids_named(name), *spawned]
        if not ids:
            raise AffrayError(f"no unit is named {quote(name)}{suggest(name, self.names(arena).values())}")
        if len(ids) > 1:
            present = [id for id in ids if Reader(arena, id).status != Status.REMOVED]
            fighting = [id for id in present if Reader(arena, id).status in (Status.ACTIVE, Status.WAITING)]
            ids = fighting or present or [max(ids)]
        if len(ids) > 1:
            raise AffrayError(f"{len(ids)} units are named {quote(name)}; give an id, such as {ids[0]}")
        return ids[0]

    def label(self, reader: Reader) -> str:
        """Its name; or its kind and id, after its team if others field that kind too."""
        kind = self.kind_name(reader.kind)
        team = self.team_name(reader.team) if kind in self._shared_kinds else None
        return self.name(reader) or spoken(f"{team} {kind} {reader.id}" if team else f"{kind} {reader.id}")

    def meta(self, reader: Reader) -> Mapping[str, Any]:
        meta, individual = self.compiled.kinds[reader.kind].creature.meta, self.individual(reader)
        return {**meta, **individual.meta} if individual and individual.meta else meta

    def footprint(self, reader: Reader) -> tuple[Cell, ...]:
        return footprint(self.compiled.scenario.rules.grid, self.size_name(reader.kind), reader.cell)

    def terms(self, condition: int, rounds: int | None, value: int | None, lasting: bool) -> dict[str, object]:
        """An Affliction's fields, as an effect with these keys would have them. Raises ScenarioError."""
        name = self.conditions[condition]
        effect = spec.Effect(condition=name, rounds=rounds, value=value)
        terms = affliction(self.compiled.scenario.conditions[name], effect)
        return terms | {"flat_dc": 0, "flat_checks": 0, "end_cost": 0} if lasting else terms

    def vary(self, editor: Editor, size: str | None = None, action_points: int | None = None) -> None:
        """Change the creature to a variant of its kind."""
        names = self.compiled.kinds[editor.kind]
        size = names.creature.size if size is None else size
        points = names.creature.action_points if action_points is None else action_points
        changes = changes_of(self.compiled.scenario, names)
        compiled, kind = self.compiled.with_kind(names.name, size, None, points, changes)
        if compiled is not self.compiled:
            editor.arena.extend(compiled.rulebook, lexicon_of(compiled))
        if kind != editor.kind:
            editor.become_variant(kind)

    def shift_name(self, arena: Arena, number: int) -> str:
        """Of a passive; or for an inverted number, that which one of the host's rules gave."""
        return self.compiled.passives[number] if number >= 0 else arena.names[~number]

    def action(self, reader: Reader, order: Order) -> Action:
        """What an order to the creature says."""
        target_kind = NONE if order[5] == NONE or order[2] == NONE else Reader(reader.arena, order[2]).kind
        key = (reader.kind, target_kind, order)
        if key not in self._actions:
            if len(self._actions) >= _MOST_KEPT:
                self._actions.clear()
            self._actions[key] = self._read(*key)
        return self._actions[key]

    def actions(self, reader: Reader, orders: list[Order]) -> list[Action]:
        """For orders that call no shot."""
        kind, known = reader.kind, self._actions.get
        return [known((kind, NONE, order)) or self.action(reader, order) for order in orders]

    def moves(self, query: Query) -> list[Action]:
        return self.actions(query, [(_MOVE, NONE, NONE, cell, 0, NONE, 0, NONE, 0) for cell in query.reachable()])

    def _read(self, kind: int, target_kind: int, order: Order) -> Action:
        verb, option, target, cell, push, part, detail, facing, speed = order[:9]
        names = self.compiled.kinds[kind]
        aim = None if target == NONE else target
        subject = subject_of(verb)
        if subject == Subject.A_WEAPON:
            return Action(_VERB_NAMES[verb], weapon=names.weapons[option])
        if subject == Subject.A_CONDITION:
            return Action(_VERB_NAMES[verb], aim, condition=self.conditions[option])
        if subject == Subject.A_DOOR:
            return Action(_VERB_NAMES[verb], aim)
        if subject == Subject.A_CELL:
            return Action(_VERB_NAMES[verb], cell=cell, via=order[-1] if isinstance(order[-1], tuple) else ())
        if subject != Subject.AN_OPTION:
            return Action(_VERB_NAMES[verb])
        key = OptionKey() if option == NONE else names.options[option]
        means: dict[str, Any] = {field: value for field, value in key._asdict().items() if field != "reaction"}
        if verb == Verb.APPROACH:
            return Action("approach", aim, cell if aim is None else None, within=detail * CELL_FEET or None, **means)
        row = self.option_row(kind, option)
        if row["strike_count"] == 0:
            aim = None if row["aim"] == Aim.AT_SELF else aim
            return Action.use(key.ability or key.technique or "", aim, weapon=key.weapon, push=bool(push))
        if target_kind != NONE:
            called = self.compiled.kinds[target_kind].parts[part]
            means["part"] = (called.name, *called.details)[detail]
        turned = None if facing == NONE else facing
        if key.ability is not None:
            means = {field: means[field] for field in ("ability", "lethal", "part") if field in means}
            return Action("use", aim, cell, facing=turned, speed=SPEEDS[speed], **means)
        return Action("attack", aim, cell, push=bool(push), facing=turned, speed=SPEEDS[speed], **means)

    def order(self, query: Query, action: Action, judge: Callable[[Order], int] | None = None) -> Order:
        """An action as an order to the creature, legal or not. Raises AffrayError if it names what is not there.

        `judge` gives an order's Refusal, to choose among weapons. By default it is the query's.
        """
        if not isinstance(action, Action):
            raise AffrayError(f"expected an Action, such as Action.end_turn(), not {quote(action)}")
        if not isinstance(action.verb, str) or action.verb not in VERBS:
            raise AffrayError(f"there is no verb {quote(action.verb)}; choose from {', '.join(VERBS)}")
        verb, arena = VERBS[action.verb], query.arena
        subject = subject_of(verb)
        if subject == Subject.A_CELL:
            move = verb, NONE, NONE, arena.checked_cell(action.cell), 0, NONE, 0, NONE, 0
            return (*move, _waypoints(arena, action)) if action.via else move
        if subject == Subject.A_WEAPON:
            return verb, self._slot(query, action), NONE, None, 0, NONE, 0, NONE, 0
        if subject == Subject.NO_SUBJECT:
            return verb, NONE, NONE, None, 0, NONE, 0, NONE, 0
        who = self.id_named(arena, action.target) if isinstance(action.target, str) else action.target
        target = NONE if who is None else whole_number("the target's id", who, 0, arena.count - 1)
        if subject == Subject.A_CONDITION:
            ally = NONE if target == query.id else target
            return verb, self.condition_index(action.condition), ally, None, 0, NONE, 0, NONE, 0
        if subject == Subject.A_DOOR:
            return verb, NONE, target, None, 0, NONE, 0, NONE, 0
        if verb == Verb.USE:
            return self._use(query, action, target, judge or query.refusal)
        within = 0 if action.within is None else whole_number("within", action.within, CELL_FEET, 255 * CELL_FEET)
        key = _key(action, reaction=False)
        cell = None if target != NONE or action.cell is None else arena.checked_cell(action.cell)
        if cell and key != _NO_MEANS:
            raise AffrayError("an approach to a cell takes no weapon or technique; say how near with `within`")
        option = NONE if key == _NO_MEANS else next(self._options(query, key))
        return verb, option, target, cell, 0, NONE, within // CELL_FEET, NONE, 0

    def _slot(self, reader: Reader, action: Action) -> int:
        if action.weapon is not None or action.verb == "draw":
            return index_of("weapon", action.weapon, self.compiled.kinds[reader.kind].weapons)
        dropped = [slot for slot, gear in enumerate(reader.gear()) if gear[3]]
        return dropped[0] if dropped and action.verb == "pick_up" else max(reader.hand, 0)

    def _use(self, query: Query, action: Action, target: int, judge: Callable[[Order], int]) -> Order:
        """Of several weapons that suit the action, the first with which it is legal."""
        arena, kind = query.arena, query.kind
        question = arena.question
        key = _key(action, reaction=question is not None and question[0] == query.id)
        if key.ability is not None and find(key.ability, self.compiled.kinds[kind].creature.techniques):
            key = key._replace(ability=None, technique=key.ability)
        cell = None if action.cell is None else arena.checked_cell(action.cell)
        facing = NONE if action.facing is None else whole_number("facing", action.facing, 0, 7)
        speed = index_of("speed", action.speed, SPEEDS)
        usual, first = key == _NO_MEANS and not cell, None
        for option in [query.usual_attack] if usual else self._options(query, key):
            aim, at = self._aim(query, option, target, cell)
            part, detail = NONE, 0
            if action.part is not None:
                if aim == NONE:
                    raise AffrayError("a called shot needs a creature as its target")
                part, detail = self._part(Reader(arena, aim).kind, action.part)
            order = (VERBS["use"], option, aim, at, int(bool(action.push)), part, detail, facing, speed)
            if key.weapon or usual or not judge(order):
                return order
            first = first or order
        assert first
        return first

    def _aim(self, query: Query, option: int, target: int, cell: tuple[int, int] | None) -> tuple[int, Any]:
        """An ability falls to its user, and a plain attack on a cell to whoever is known to stand there."""
        row = self.option_row(query.kind, option)
        if row["strike_count"] == 0:
            return query.id if target == NONE else target, None
        if cell and self.compiled.rows["strikes"][row["first_strike"]]["delivery"] in (
            Delivery.DIRECT,
            Delivery.GLANCE,
        ):
            return query.known_occupant(cell) if target == NONE else target, None
        return target, cell

    def _options(self, reader: Reader, key: OptionKey) -> Iterator[int]:
        """At least one. If the key needs a weapon and names none, the one in hand comes first, then those ready."""
        if key.weapon or key.ability or key.multiattack:
            yield self.compiled.find_option(reader.kind, key)
            return
        weapons, gear, hand = self.compiled.kinds[reader.kind].weapons, reader.gear(), reader.hand
        errors = []
        for slot in sorted(range(len(weapons)), key=lambda slot: (slot != hand, not gear[slot][0])):
            try:
                option = self.compiled.find_option(reader.kind, key._replace(weapon=weapons[slot]))
            except AffrayError as error:
                errors.append(error)
            else:
                yield option
        if len(errors) == len(weapons):
            raise errors[0]


def _find_part(lexicon: Lexicon, kind: int, name: str) -> tuple[int, int]:
    return lexicon.compiled.find_part(kind, name)


def _waypoints(arena: Arena, action: Action) -> tuple[Cell, ...]:
    if action.verb != "move":
        raise AffrayError("only a move has waypoints")
    if not isinstance(action.via, tuple | list):
        raise AffrayError(f"`via` is a list of cells, not {quote(action.via)}")
    if len(action.via) > MAX_WAYPOINTS:
        raise AffrayError(f"a move has at most {MAX_WAYPOINTS} waypoints, not {len(action.via):,}")
    return tuple(map(arena.checked_cell, action.via))


def _key(action: Action, reaction: bool) -> OptionKey:
    names = action.weapon, action.technique, action.ability, action.off_hand
    for name in names:
        if name is not None and not isinstance(name, str):
            raise AffrayError(f"weapons, techniques and abilities are given by name, not by {quote(name)}")
    split = 1 if action.split == 1 else whole_number("split", action.split, 1, 100)
    lethal = None if action.lethal is None else bool(action.lethal)
    return OptionKey(*names, split, lethal, bool(action.thrown), bool(action.multiattack), reaction)


_lexicons: WeakValueDictionary[Compiled, Lexicon] = WeakValueDictionary()


def lexicon_of(compiled: Compiled) -> Lexicon:
    """The same one for all the battles that are alive, so that each action is made once."""
    return _lexicons.get(compiled) or _lexicons.setdefault(compiled, Lexicon(compiled))
