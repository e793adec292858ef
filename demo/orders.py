"""A player's turn: what is chosen, what a click on a cell would do, and how that looks on the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from affray import Action, Battle
from affray.demo import theme
from affray.demo.field import Field
from affray.demo.forecast import forecast
from affray.demo.grid import Cell
from affray.demo.lettering import label
from affray.demo.repertoire import Choice, repertoire, side_of
from affray.demo.terrain import DETAILED
from affray.demo.widgets import Line, Tip, heading


class Plan(NamedTuple):
    """What a click would do, if anything, and the cells that it would cross or cover."""

    action: Action | None = None
    tip: Tip | None = None
    path: tuple[Cell, ...] = ()
    area: tuple[Cell, ...] = ()


class Orders:
    """One creature's options at one moment. `obey` is called with each action, after which these are out of date."""

    def __init__(self, battle: Battle, creature: int, obey: Callable[[Action], None]) -> None:
        self.battle, self.creature, self.obey = battle, battle.creature(creature), obey
        self.reachable, self.danger = battle.reachable(creature), battle.danger(creature)
        self.push = False
        self.calling = False
        """Whether a click on an enemy opens its diagram, rather than attacks."""
        self.quarry: int | None = None
        """Whose diagram is open."""
        self.choices = repertoire(battle, self.creature, self.push)
        self._facing: int | None = None
        self._plans: dict[object, Plan] = {}
        self.chosen: Choice | None = None
        self.choose(self.usual)

    @property
    def usual(self) -> Choice | None:
        return next((each for each in self.choices if each.aim == "enemy" and not each.action.technique), None)

    def choose(self, choice: Choice | None) -> None:
        if choice and not choice.aim:
            self.obey(choice.action)
            return
        self.chosen, self._facing, self._plans, self.quarry = choice, None, {}, None
        self.targets = {id for id in self._candidates if choice and self._is_legal(replace(choice.action, target=id))}

    def toggle_push(self) -> None:
        self.push = not self.push
        text = self.chosen and self.chosen.text
        self.choices = repertoire(self.battle, self.creature, self.push)
        self.choose(next((each for each in self.choices if each.text == text and not each.obstacle), self.usual))

    def toggle_calling(self) -> None:
        self.calling, self.quarry = not self.calling, None

    def turn_area(self) -> None:
        directions = 6 if self.battle.scenario.rules.grid == "hex" else 8
        self._facing, self._plans = 0 if self._facing is None else (self._facing + 1) % directions, {}

    @property
    def can_cancel(self) -> bool:
        return self.calling or self.quarry is not None or self.chosen != self.usual

    def cancel(self) -> None:
        self.calling = False
        self.choose(self.usual if self.quarry is None else self.chosen)

    def click(self, cell: Cell, *, calling: bool = False) -> None:
        action = self.plan(cell).action
        if self.quarry is not None:
            self.quarry = None
        elif action and action.verb == "attack" and action.target is not None and (calling or self.calling):
            self.quarry = action.target
        elif calling:
            self.cancel()
        elif action:
            self.obey(action)

    def plan(self, cell: Cell) -> Plan:
        if cell not in self._plans:
            self._plans[cell] = self._plan(cell)
        return self._plans[cell]

    def called_shot(self, part: str | None) -> Plan:
        """The chosen attack on the quarry, at a part or at none."""
        assert self.chosen
        if part not in self._plans:
            self._plans[part] = self._attempt(replace(self.chosen.action, target=self.quarry, part=part))
        return self._plans[part]

    def exposed_parts(self) -> tuple[str, ...]:
        assert self.chosen
        return self.battle.reachable_parts(self.creature, replace(self.chosen.action, target=self.quarry))

    def draw(self, field: Field, cell: Cell | None, livery: int) -> None:
        """The marks that go under the tokens."""
        if not (self.chosen and self.chosen.aim == "cell"):
            field.tint(self.reachable, theme.STRIDE, 0.24)
        if field.camera.scale >= DETAILED:
            field.tint(self.danger, theme.HARM, 0.3, hatched=True)
        field.tint(self.danger & self.reachable.keys(), theme.HARM, 0.5, hatched=True)
        if cell and self.creature.cell:
            plan = self.plan(cell)
            field.tint(plan.area, theme.FIRE if plan.action else theme.FAINT, 0.7)
            points = [field.camera.grid.middle(each, self.creature.size) for each in (self.creature.cell, *plan.path)]
            field.trail(points, theme.WHITE)
            if plan.path:
                field.piece(self.creature.figure(), livery, points[-1], 0.55)

    @cached_property
    def _candidates(self) -> set[int]:
        return {action.target for action in self.battle.legal_actions(self.creature) if action.target is not None}

    def _is_legal(self, action: Action) -> bool:
        return action.verb != "step" and self.battle.why_not(self.creature, action) is None

    def _plan(self, cell: Cell) -> Plan:
        choice, other = self.chosen, self.battle.creature_at(cell)
        if choice and choice.aim == "cell":
            area = choice.action.weapon and self.battle.scenario.weapons[choice.action.weapon].area
            if other and area and area.type == "splash":  # A flask is thrown at a creature where there is one.
                return self._attempt(replace(choice.action, target=other.id))
            return self._attempt(replace(choice.action, cell=cell, facing=self._facing))
        if other is None or (other == self.creature and cell in self.reachable):
            return self._walk(Action.move(cell), "Move") if cell in self.reachable else Plan()
        friendly = other.team in side_of(self.battle, self.creature)
        if choice is None or friendly != (choice.aim == "ally"):
            return Plan()
        action = replace(choice.action, target=other.id)
        plan = self._attempt(action)
        if plan.action is None and action.verb == "attack" and not choice.obstacle:
            approach = Action.approach(other, weapon=action.weapon, technique=action.technique)
            if self._is_legal(approach):
                return self._walk(approach, f"Close in on {other.label}")
        return plan

    def _attempt(self, action: Action) -> Plan:
        assert self.chosen
        title = self.chosen.text + (f" at the {label(action.part).lower()}" if action.part else "")
        area = self.battle.area(self.creature, action).cells if action.verb == "attack" else ()
        if why := self.battle.why_not(self.creature, action):
            return Plan(None, Tip([heading(title), Line(label(why), theme.HARM)]), area=area)
        path = tuple(self.battle.path(self.creature, action))
        tip = Tip([heading(title)]) if action.verb == "step" else forecast(self.battle, self.creature.id, action, title)
        return Plan(action, tip, path, area)

    def _walk(self, action: Action, title: str) -> Plan:
        path = tuple(self.battle.path(self.creature, action))
        if not path:
            return Plan()
        feet = self.reachable.get(path[-1])
        lines = [heading(title, f"{feet} ft" if feet else "")]
        if self.danger.intersection((*self.creature.cells, *path[:-1])):
            lines.append(Line("It leaves a threatened cell, and may provoke", theme.HARM))
        return Plan(action, Tip(lines), path)
