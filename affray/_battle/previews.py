"""Questions to a battle. None of them changes it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from affray import spec
from affray._battle import encoding, fog, ground
from affray._battle.combatant import STATUSES, Combatant
from affray._battle.core import Core, Who
from affray._battle.decoding import REASONS
from affray._battle.refusals import IllegalAction, aims_at_hidden, checked_order, supposed_order
from affray._battle.reports import Columns, Coverage, Fate, Group, Question, Result, TeamState, Turn
from affray._spec.ais import ai_name
from affray.events import BattleEnded, Event, Scene
from affray.events._prose import describe
from affray.fastcore.actions import Action, Cell
from affray.fastcore.core import CELL_FEET, NONE, Editor, Status, Stop, Trigger, Verb
from affray.fastcore.errors import AffrayError
from affray.systems.engine import Forecast

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from affray._odds import Odds


class Previews(Core):
    @property
    def scenario(self) -> spec.Scenario:
        """The scenario, with every stock entry that it uses and any that `spawn` has brought. Its map is the first."""
        return self._compiled.scenario

    @property
    def seed(self) -> int:
        """The seed that it began with, given or drawn."""
        return self._engine.seed

    @property
    def number(self) -> int:
        """Which battle of that seed it is, from 0."""
        return self._engine.number

    @property
    def round(self) -> int:
        """From 1; 0 before the first tick."""
        return self._engine.round

    @property
    def actions(self) -> int:
        """How many moves have been made, and actions that cost AP or RP."""
        return self._engine.actions

    @property
    def digest(self) -> str:
        """A fingerprint of the state."""
        return f"{self._engine.digest:016x}"

    @property
    def is_over(self) -> bool:
        """Whether it has a result."""
        return self._engine.is_over

    @property
    def result(self) -> Result | None:
        """How it ended; None while it goes on."""
        engine, lexicon = self._engine, self._lexicon
        if not engine.is_over:
            return None
        teams, winner = lexicon.compiled.teams, lexicon.team_name(engine.winner)
        winners = tuple(team.name for team in teams if winner is not None and team.side == teams[engine.winner].side)
        units = ((Editor(engine, id), name) for id, name in lexicon.names(engine).items())
        named = tuple(
            Fate(unit.id, name, lexicon.team_name(unit.team), STATUSES[unit.status], unit.hp, unit.max_hp)
            for unit, name in units
        )
        survivors = dict(zip(lexicon.teams, engine.standing, strict=False))
        reason = REASONS[engine.ending - 1]
        return Result(winner, winners, reason, engine.round, engine.actions, self.digest, survivors, named)

    @property
    def decision(self) -> Turn | Question | None:
        """What the battle waits for from a human, if anything."""
        engine, teams = self._engine, self._lexicon.teams
        stop = engine.stop()
        if stop == Stop.AWAITS_INTENT:
            acting = engine.acting()
            return Turn(teams[Editor(engine, acting[0]).team], tuple(acting))
        if stop == Stop.AWAITS_ANSWER and engine.question:
            reactor, target, bits = engine.question
            triggers = tuple(trigger.name.lower() for trigger in Trigger if bits >> trigger & 1)
            options = tuple(self.legal_actions(reactor))
            return Question(teams[Editor(engine, reactor).team], reactor, target, triggers, options)
        return None

    @property
    def acting(self) -> tuple[int, ...]:
        """The creatures whose turns have begun and not ended."""
        return () if self._engine.is_over else tuple(self._engine.acting())

    @property
    def teams(self) -> tuple[TeamState, ...]:
        """In the scenario's order."""
        engine, teams = self._engine, self._compiled.teams
        return tuple(
            TeamState(
                name=team.name,
                ai=ai_name(engine.ai(index)),
                allies=tuple(other.name for other in teams if other.side == team.side and other is not team),
                standing=engine.standing[index],
                deploy=team.zone,
                goal=team.team.goal,
                entry=team.team,
            )
            for index, team in enumerate(teams)
        )

    def creatures(self, team: str | None = None, *, active: bool = False) -> list[Combatant]:
        """By id: every creature and object, or those of a team; with `active`, only those on the map and fighting."""
        wanted = None if team is None else self._lexicon.team_index(team)
        readers = (Editor(self._engine, id) for id in range(self._engine.count))
        return [
            Combatant(reader)
            for reader in readers
            if wanted in (None, reader.team) and not (active and reader.status != Status.ACTIVE)
        ]

    def creature_at(self, cell: Sequence[int]) -> Combatant | None:
        """Whoever holds a cell, or else the open door in it. Raises AffrayError if it is off the map."""
        id = self._engine.occupant(cell)
        id = self._engine.door_at(cell) if id == NONE else id
        return None if id == NONE else self.creature(id)

    def distance(self, creature: Who, other: Who) -> int:
        """Feet between their nearest cells. Raises AffrayError if one has not arrived."""
        first, second = self._editor(creature), self._editor(other)
        if first.cell is None or second.cell is None:
            raise AffrayError("a creature that has not arrived is at no distance")
        return first.distance_to(second) * CELL_FEET

    def sees(self, onlooker: Who | Sequence[int], other: Who | Sequence[int]) -> bool:
        """Whether there is a line of sight from a creature or a cell to another, within the onlooker's `sight`.

        Raises AffrayError.
        """
        return self._engine.sees(self._id_or_cell(onlooker), self._id_or_cell(other))

    def _id_or_cell(self, given: Who | Sequence[int]) -> int | Cell:
        if isinstance(given, str) or not hasattr(given, "__len__"):
            return self._editor(given).id
        return self._engine.checked_cell(given)

    def visible(self, team: str) -> "NDArray[np.bool_]":
        """The cells that a team or its allies see, in a new array indexed [y, x]. Raises AffrayError."""
        import numpy as np

        lexicon = self._lexicon
        field = lexicon.compiled.scenario.map
        cells = np.zeros((field.height, field.width), np.uint8)
        self._engine.fill_visible(lexicon.side_named(team), cells)
        return cells.view(np.bool_)

    def initiative_order(self) -> tuple[Group, ...]:
        """The groups of active creatures, in the order of a round."""
        teams = self._lexicon.teams
        return tuple(Group(total, teams[team], tuple(ids), now) for total, team, ids, now in self._engine.groups())

    def columns(self) -> Columns:
        """Every creature's place, team and health in new NumPy arrays: the quick way to draw or study an army."""
        import numpy as np

        table = np.empty((8, self._engine.count), np.int32)
        self._engine.fill_columns(table)
        table[2, table[2] == len(self._lexicon.teams)] = NONE
        x, y, team, kind, size, status, hp, max_hp = table
        return Columns(x, y, team, kind, size, status, hp, max_hp, tuple(each.name for each in self._compiled.kinds))

    def terrain(self) -> "NDArray[np.uint8]":
        """The map now, with what hazards make of it, in a new array indexed [y, x].

        Its codes are 0 open, 1 wall, 2 difficult, 3 water, 4 glass, 5 smoke and 6 cover.
        """
        import numpy as np

        return np.frombuffer(bytearray(self._engine.present_ground()), np.uint8).reshape(-1, self.scenario.map.width)

    def hazards(self) -> dict[Cell, tuple[str, ...]]:
        """Each cell that has any hazards, with their names in alphabetical order."""
        return ground.hazards_in(self._engine)

    def scene(self, *, team: str | None = None) -> Scene:
        """The battle as plain data, which the events from now on keep up to date.

        With a `team`, it shows what that one's side knows, and follows that team's events. Raises AffrayError.
        """
        side = None if team is None else self._lexicon.side_named(team)
        self._publish()
        scene = self._scene()
        if side is not None and self._engine.hides:
            scene.figures = fog.known_figures(self._engine, side, scene.figures)
        return scene

    def _scene(self) -> Scene:
        result = self.result
        return Scene(
            name=self.scenario.name,
            grid=self.scenario.rules.grid,
            terrain=ground.terrain_rows(self._engine),
            teams=self._lexicon.teams,
            figures=[creature.figure() for creature in self.creatures()],
            round=self.round,
            ending=BattleEnded(result.winner, result.reason, result.rounds) if result else None,
            hazards=self.hazards(),
        )

    def describe(self, event: Event) -> str:
        """An event as a sentence that names each modifier, or "" if it is only bookkeeping."""
        count = self._engine.count
        return describe(event, lambda id: self.creature(id).label if id < count else f"creature {id}")

    def legal_actions(self, creature: Who, *, moves: bool = False, called: bool = False) -> list[Action]:
        """What a creature may do now: its turn's actions, its reactions if it has a Question, or else nothing.

        Attacks are listed for each target, with areas aimed at enemies; and with `called`, for each part too. Of moves,
        it lists an approach to each enemy (in a crowd, the nearest), and with `moves` one to every reachable cell.
        """
        engine, query = self._engine, self._editor(creature)
        question = engine.question
        if engine.is_over or (question and question[0] != query.id):
            return []
        orders = query.legal_orders()
        actions = self._lexicon.actions(query, orders + ([] if question else query.legal_approaches()))
        for order in orders if called else ():
            shots = ((*order[:5], part, detail, order[7], order[8]) for part, detail in query.exposed(order))
            actions += (self._lexicon.action(query, shot) for shot in shots if not query.refusal(shot))
        if moves and query.acting and not question:
            actions += self._lexicon.moves(query)
        return actions

    def check(self, creature: Who, action: Action) -> None:
        """Raise the IllegalAction that `act` would, with its `reason`, if an action is illegal now."""
        checked_order(self._editor(creature), action)

    def why_not(self, creature: Who, action: Action) -> str | None:
        """Why an action is illegal now, or None if it is legal."""
        try:
            self.check(creature, action)
        except IllegalAction as error:
            return error.why
        return None

    def cost(self, creature: Who, action: Action) -> int:
        """The AP that an action would cost, or the RP of a reaction. Raises AffrayError if it has no such action."""
        query = self._editor(creature)
        return query.cost(self._lexicon.order(query, action))

    def odds(self, creature: Who, action: Action, *, origin: Sequence[int] | None = None) -> "Odds":
        """The exact odds of a legal action or reaction, as things stand. Raises IllegalAction, saying why.

        An action that neither attacks nor uses an ability has odds of nothing happening. With an `origin`, they are the
        odds if the creature stood there, whoever's turn it is and whatever its AP. Raises AffrayError if it could not.
        """
        from affray._odds import Odds, odds_of

        query = self._editor(creature)
        order = checked_order(query, action) if origin is None else None
        with query.viewpoint(None if origin is None else self._engine.checked_cell(origin)):
            order = order or supposed_order(query, action)
            if order[0] != Verb.USE:
                return Odds(action=str(action))
            odds = odds_of(self._compiled, Forecast(self._engine, query.id, order))
        self._raise_rule_errors()
        return odds

    def reachable(self, creature: Who) -> dict[Cell, int]:
        """The cells that a move can end on, with the feet that each costs. Out of its turn, for a move at its Speed."""
        return self._editor(creature).reachable()

    def path(self, creature: Who, to: Sequence[int] | Action, *, whole: bool = False) -> list[Cell]:
        """The cells that its anchor would enter on a move to a cell, or in an action; none if that is illegal.

        The `whole` way to a cell takes any number of turns, and can be asked for at any time. Raises AffrayError.
        """
        query = self._editor(creature)
        if whole:
            if isinstance(to, Action):
                raise AffrayError("the whole path is to a cell, not in an action")
            return query.whole_path(self._engine.checked_cell(to))
        action = to if isinstance(to, Action) else Action.move(to)
        return [] if aims_at_hidden(query, action) else query.path(self._lexicon.order(query, action))

    def threatened(self, creature: Who) -> set[Cell]:
        """The cells that a creature threatens: an enemy that leaves them may provoke it."""
        return set(self._editor(creature).threatened())

    def danger(self, creature: Who) -> set[Cell]:
        """The cells that its enemies threaten."""
        return self._editor(creature).danger()

    def cover(self, creature: Who, attacker: Who, *, origin: Sequence[int] | None = None) -> int:
        """What cover adds to a creature's AC against an attacker; with an `origin`, if the creature stood there.

        Raises AffrayError if it could not.
        """
        query, other = self._editor(creature), self._editor(attacker).id
        with query.viewpoint(None if origin is None else self._engine.checked_cell(origin)):
            return 0 if fog.is_hidden(query, other) else query.cover_from(other)

    def area(self, creature: Who, action: Action) -> Coverage:
        """What an area attack would cover if it landed where it is aimed, in range or not. Empty for other actions."""
        query = self._editor(creature)
        cells, caught = ([], []) if aims_at_hidden(query, action) else query.area(self._lexicon.order(query, action))
        return Coverage(tuple(cells), tuple(caught))

    def reachable_parts(self, creature: Who, attack: Action) -> tuple[str, ...]:
        """The parts, and details of parts, that an attack on a creature could be called at once it is in range."""
        query = self._editor(creature)
        if aims_at_hidden(query, attack):
            return ()
        order = self._lexicon.order(query, attack)
        parts = () if order[2] == NONE else self._compiled.kinds[self._editor(order[2]).kind].parts
        return tuple((parts[part].name, *parts[part].details)[detail] for part, detail in query.exposed(order))

    def encode(self, creature: Who, action: Action) -> int:
        """An action as an integer below 2**63, which holds for that creature in any battle of the scenario."""
        return encoding.encode(self._editor(creature), action)

    def decode(self, creature: Who, code: int) -> Action:
        """The action of a code from `encode`. Raises AffrayError for any other integer."""
        return encoding.decode(self._editor(creature), code)
