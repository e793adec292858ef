"""A player's turn: what is chosen, what a click on a cell would do, and how that looks on the map."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from affray import Action, Battle
from affray.demo.art import theme
from affray.demo.art.text import label
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell
from affray.demo.board.terrain import DETAILED
from affray.demo.ui.choices import Choice, choices_for, side_of
from affray.demo.ui.odds import odds_tip
from affray.demo.ui.widgets import Line, Tip, heading


class Preview(NamedTuple):
    """What a click would do, if anything, and the cells that it would cross or cover."""

    action: Action | None = None
    tip: Tip | None = None
    path: tuple[Cell, ...] = ()
    area: tuple[Cell, ...] = ()


class Orders:
    """One creature's options at one moment. `act` is called with each action, after which these are out of date."""

    def __init__(self, battle: Battle, creature: int, act: Callable[[Action], None]) -> None:
        self.battle, self.creature, self.act = battle, battle.creature(creature), act
        self.reachable, self.danger = battle.reachable(creature), battle.danger(creature)
        self.push = False
        self.calling = False
        """Whether a click on an enemy opens its diagram, rather than attacks."""
        self.called_target: int | None = None
        """Whose diagram is open."""
        self.choices = choices_for(battle, self.creature, self.push)
        self._facing: int | None = None
        self._previews: dict[object, Preview] = {}
        self.chosen: Choice | None = None
        self.choose(self.usual)

    @property
    def usual(self) -> Choice | None:
        return next((each for each in self.choices if each.aim == "enemy" and not each.action.technique), None)

    def choose(self, choice: Choice | None) -> None:
        if choice and not choice.aim:
            self.act(choice.action)
            return
        self.chosen, self._facing, self._previews, self.called_target = choice, None, {}, None
        self.targets = {id for id in self._candidates if choice and self._is_legal(replace(choice.action, target=id))}

    def toggle_push(self) -> None:
        self.push = not self.push
        text = self.chosen and self.chosen.text
        self.choices = choices_for(self.battle, self.creature, self.push)
        self.choose(next((each for each in self.choices if each.text == text and not each.why_not), self.usual))

    def toggle_calling(self) -> None:
        self.calling, self.called_target = not self.calling, None

    def turn_area(self) -> None:
        directions = 6 if self.battle.scenario.rules.grid == "hex" else 8
        self._facing, self._previews = 0 if self._facing is None else (self._facing + 1) % directions, {}

    @property
    def can_cancel(self) -> bool:
        return self.calling or self.called_target is not None or self.chosen != self.usual

    def cancel(self) -> None:
        self.calling = False
        self.choose(self.usual if self.called_target is None else self.chosen)

    def click(self, cell: Cell, *, calling: bool = False) -> None:
        action = self.preview(cell).action
        if self.called_target is not None:
            self.called_target = None
        elif action and action.verb == "attack" and action.target is not None and (calling or self.calling):
            self.called_target = int(action.target)
        elif calling:
            self.cancel()
        elif action:
            self.act(action)

    def preview(self, cell: Cell) -> Preview:
        if cell not in self._previews:
            self._previews[cell] = self._preview(cell)
        return self._previews[cell]

    def called_shot(self, part: str | None) -> Preview:
        """The chosen attack on the called target, at a part or at none."""
        assert self.chosen
        if part not in self._previews:
            self._previews[part] = self._attempt(replace(self.chosen.action, target=self.called_target, part=part))
        return self._previews[part]

    def exposed_parts(self) -> tuple[str, ...]:
        assert self.chosen
        return self.battle.reachable_parts(self.creature, replace(self.chosen.action, target=self.called_target))

    def draw(self, board: Board, cell: Cell | None, style: int) -> None:
        """The marks that go under the tokens."""
        if not (self.chosen and self.chosen.aim == "cell"):
            board.tint(self.reachable, theme.STRIDE, 0.24)
        if board.camera.scale >= DETAILED:
            board.tint(self.danger, theme.HARM, 0.3, hatched=True)
        board.tint(self.danger & self.reachable.keys(), theme.HARM, 0.5, hatched=True)
        if cell and self.creature.cell:
            preview = self.preview(cell)
            board.tint(preview.area, theme.FIRE if preview.action else theme.FAINT, 0.7)
            points = [
                board.camera.grid.middle(each, self.creature.size) for each in (self.creature.cell, *preview.path)
            ]
            board.trail(points, theme.WHITE)
            if preview.path:
                board.token(self.creature.figure(), style, points[-1], 0.55)

    @cached_property
    def _candidates(self) -> set[int]:
        return {int(each.target) for each in self.battle.legal_actions(self.creature) if each.target is not None}

    def _is_legal(self, action: Action) -> bool:
        return action.verb != "step" and self.battle.why_not(self.creature, action) is None

    def _preview(self, cell: Cell) -> Preview:
        choice, other = self.chosen, self.battle.creature_at(cell)
        if choice and choice.aim == "cell":
            area = choice.action.weapon and self.battle.scenario.weapons[choice.action.weapon].area
            if other and area and area.type == "splash":  # A flask is thrown at a creature where there is one.
                return self._attempt(replace(choice.action, target=other.id))
            return self._attempt(replace(choice.action, cell=cell, facing=self._facing))
        if other is None or other.is_open or (other == self.creature and cell in self.reachable):
            return self._walk(Action.move(cell), "Move") if cell in self.reachable else Preview()
        friendly = other.team in side_of(self.battle, self.creature)
        if choice is None or friendly != (choice.aim == "ally"):
            return Preview()
        action = replace(choice.action, target=other.id)
        preview = self._attempt(action)
        if preview.action is None and action.verb == "attack" and not choice.why_not:
            approach = Action.approach(other, weapon=action.weapon, technique=action.technique)
            if self._is_legal(approach):
                return self._walk(approach, f"Close in on {other.label}")
        return preview

    def _attempt(self, action: Action) -> Preview:
        assert self.chosen
        title = self.chosen.text + (f" at the {label(action.part).lower()}" if action.part else "")
        area = self.battle.area(self.creature, action).cells if action.verb == "attack" else ()
        if why := self.battle.why_not(self.creature, action):
            return Preview(None, Tip([heading(title), Line(label(why), theme.HARM)]), area=area)
        path = tuple(self.battle.path(self.creature, action))
        tip = Tip([heading(title)]) if action.verb == "step" else odds_tip(self.battle, self.creature.id, action, title)
        return Preview(action, tip, path, area)

    def _walk(self, action: Action, title: str) -> Preview:
        path = tuple(self.battle.path(self.creature, action))
        if not path:
            return Preview()
        feet = self.reachable.get(path[-1])
        lines = [heading(title, f"{feet} ft" if feet else "")]
        if self.danger.intersection((*self.creature.cells, *path[:-1])):
            lines.append(Line("It leaves a threatened cell, and may provoke", theme.HARM))
        return Preview(action, Tip(lines), path)
