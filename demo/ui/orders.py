"""A player's turn: what is chosen, what a click on a cell would do, and how that looks on the map."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from affray import Action, Battle
from affray.demo.art import theme
from affray.demo.art.text import label
from affray.demo.board.board import Board
from affray.demo.board.grid import Cell
from affray.demo.board.terrain import DETAILED
from affray.demo.playback.base import Playback
from affray.demo.ui.choices import Choice, choices_for, side_of
from affray.demo.ui.formulas import words
from affray.demo.ui.ground import Ground
from affray.demo.ui.manners import Switch, switches_for, unaimed
from affray.demo.ui.odds import odds_tip
from affray.demo.ui.widgets import Line, Tip, heading
from affray.events import Figure

_MOST_WAYPOINTS = 64


class Preview(NamedTuple):
    """What a click would do, if anything, and the cells that it would cross or cover."""

    action: Action | None = None
    tip: Tip | None = None
    path: tuple[Cell, ...] = ()
    area: tuple[Cell, ...] = ()


class Orders:
    """One creature's options at one moment. `act` is called with each action, after which these are out of date."""

    def __init__(self, playback: Playback, battle: Battle, creature: int, act: Callable[[Action], None]) -> None:
        self.playback, self.battle, self.creature, self.act = playback, battle, battle.creature(creature), act
        self.ground = Ground(playback, battle, self.creature)
        self.push = False
        self.calling = False
        """Whether a click on an enemy opens its diagram, rather than attacks."""
        self.called_target: int | None = None
        """Whose diagram is open."""
        self.is_routing = False
        """Whether a click on a cell adds a waypoint, rather than moves."""
        self.waypoints: tuple[Cell, ...] = ()
        legal = battle.legal_actions(creature)
        aims = {int(each.target) for each in legal if each.target is not None}
        self._candidates = {id for id in aims if battle.creature(id).team is not None}
        self._legal = legal
        self._manners = list(dict.fromkeys(map(unaimed, legal)))
        self.choices = self._choices()
        self._facing: int | None = None
        self._previews: dict[object, Preview] = {}
        self.chosen: Choice | None = None
        self.choose(self.usual)
        self._was_chosen = False  # By the player, who then means a click on a door as an attack.

    def _choices(self) -> list[Choice]:
        enemy = self.ground.enemies[0].id if self.ground.enemies else None
        return choices_for(self.battle, self.creature, self.push, self._legal, enemy)

    @property
    def usual(self) -> Choice | None:
        """Bare hands are the default only for one that has no other weapon, in hand or not."""
        is_armed = any(each.name != "unarmed" for each in self.creature.weapons)
        plain = [each for each in self.choices if each.action.verb == "attack" and not each.action.technique]
        plain = [each for each in plain if each.aim == "enemy" and not (is_armed and each.action.weapon == "unarmed")]
        return plain[0] if plain else None

    def choose(self, choice: Choice | None) -> None:
        if choice and not choice.aim:
            self.act(choice.action)
            return
        self.chosen, self._facing, self._previews, self.called_target = choice, None, {}, None
        self._was_chosen = True
        aimed = choice is not None and choice.aim != "cell"
        self.targets = {id for id in self._candidates if choice and self._is_legal(replace(choice.action, target=id))}
        self._flanking = self.ground.flanking(choice.action) if choice and aimed and choice.aim == "enemy" else set()

    def switches(self) -> list[Switch]:
        return list(switches_for(self.chosen.action, self._manners)) if self.chosen else []

    def vary(self, manner: Action) -> None:
        """Keep to the chosen button, in another manner."""
        assert self.chosen
        target = self.called_target
        self.choose(self.chosen._replace(action=manner, why_not=""))
        self.called_target = target

    def toggle_push(self) -> None:
        self.push = not self.push
        text = self.chosen and self.chosen.text
        self.choices = self._choices()
        self.choose(next((each for each in self.choices if each.text == text and not each.why_not), self.usual))

    def toggle_calling(self) -> None:
        self.calling, self.called_target = not self.calling, None

    def toggle_routing(self) -> None:
        self.is_routing = not self.is_routing and len(self.waypoints) < _MOST_WAYPOINTS

    def turn_area(self) -> None:
        directions = 6 if self.battle.scenario.rules.grid == "hex" else 8
        self._facing, self._previews = 0 if self._facing is None else (self._facing + 1) % directions, {}

    @property
    def can_cancel(self) -> bool:
        is_aiming = self.calling or self.called_target is not None or self.chosen != self.usual
        return is_aiming or self.is_routing or bool(self.waypoints)

    def cancel(self) -> None:
        self.calling, self.is_routing, self.waypoints = False, False, ()
        keeps_choice = self.called_target is not None
        self.choose(self.chosen if keeps_choice else self.usual)
        self._was_chosen = keeps_choice

    def click(self, cell: Cell, *, calling: bool = False) -> None:
        action = self.preview(cell).action
        if self.called_target is not None:
            self.called_target = None
        elif action and action.verb == "attack" and action.target is not None and (calling or self.calling):
            self.called_target, self._previews = int(action.target), {}
        elif calling:
            self.cancel()
        elif action and action.verb == "move" and self.is_routing:
            self.waypoints, self.is_routing, self._previews = (*self.waypoints, cell), False, {}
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
        """And details of parts."""
        assert self.chosen
        return self.battle.reachable_parts(self.creature, replace(self.chosen.action, target=self.called_target))

    def draw(self, board: Board, cell: Cell | None, style: int) -> None:
        """The marks that go under the tokens."""
        ground = self.ground
        if board.camera.scale >= DETAILED:
            board.tint(ground.threatened, theme.HARM, 0.3, hatched=True)
        if not (self.chosen and self.chosen.aim == "cell"):
            board.tint(ground.reachable, theme.STRIDE, 0.24)
            board.tint(ground.threatened & ground.reachable.keys(), theme.HARM, 0.5, hatched=True)
            board.signs(ground.covered, "shield", (-1, 1))
            board.signs(self._flanking, "pincers", (1, 1))
            board.signs(ground.watched, "eye", (1, -1))
            board.tint(self.waypoints, theme.WHITE, 0.6)
        if cell and self.creature.cell:
            preview = self.preview(cell)
            board.tint(preview.area, theme.FIRE if preview.action else theme.FAINT, 0.7)
            points = [
                board.camera.grid.middle(each, self.creature.size) for each in (self.creature.cell, *preview.path)
            ]
            board.trail(points, theme.WHITE)
            if preview.path:
                board.token(self.creature.figure(), style, points[-1], 0.55)

    def _is_legal(self, action: Action) -> bool:
        return action.verb != "step" and self.battle.why_not(self.creature.id, action) is None

    def _preview(self, cell: Cell) -> Preview:
        choice, other = self.chosen, self.playback.figure_at(cell)
        if other and other.status != "active" and not (choice and choice.aim == "ally"):
            other = None
        if choice and choice.aim == "cell":
            area = choice.action.weapon and self.battle.scenario.weapons[choice.action.weapon].area
            if other and not other.is_open and area and area.type == "splash":  # A flask is thrown at a creature.
                return self._attempt(replace(choice.action, target=other.id, cell=cell))
            return self._attempt(replace(choice.action, cell=cell, facing=self._facing))
        if other is None or other.is_open or (other.id == self.creature.id and cell in self.ground.reachable):
            if cell in self.ground.reachable or self.waypoints:
                return self._walk(Action.move(cell, via=self.waypoints), "Waypoint" if self.is_routing else "Move")
            return self._walk(Action.approach(cell), "Go as far as it can this way")
        if self.battle.creature(other.id).entry.opens and not self._was_chosen:
            return self._at_door(other)
        friendly = other.team in side_of(self.battle, self.creature)
        if choice is None or friendly != (choice.aim == "ally"):
            is_enemy = not friendly and other.team is not None
            return self._walk(Action.approach(other.id), f"Close in on {other.label}") if is_enemy else Preview()
        action = replace(choice.action, target=other.id)
        preview = self._attempt(action)
        if preview.action is None and action.verb == "attack" and not choice.why_not:
            approach = Action.approach(other.id, weapon=action.weapon, technique=action.technique)
            if self._is_legal(approach):
                return self._walk(approach, f"Close in on {other.label}")
        return preview

    def _at_door(self, door: Figure) -> Preview:
        action, note = Action.open(door.id), Line("To break it instead, choose an attack first")
        if (why := self.battle.why_not(self.creature, action)) is None:
            return Preview(
                action, Tip([heading("Open the door", f"{self.battle.cost(self.creature, action)} AP"), note])
            )
        walk = self._walk(Action.approach(door.id, within=5), "Go to the door")
        return (
            walk if walk.action else Preview(None, Tip([heading("Open the door"), Line(label(why), theme.HARM), note]))
        )

    def _attempt(self, action: Action) -> Preview:
        assert self.chosen
        title = self.chosen.text + (f" at the {words(action.part)}" if action.part else "")
        area = self.battle.area(self.creature, action).cells if action.verb in ("attack", "use") else ()
        if why := self.battle.why_not(self.creature, action):
            return Preview(None, Tip([heading(title), Line(label(why), theme.HARM)]), area=area)
        path = tuple(self.battle.path(self.creature, action))
        if action.verb == "step":
            return self._walk(action, title)
        return Preview(action, odds_tip(self.battle, self.creature.id, action, title), path, area)

    def _walk(self, action: Action, title: str) -> Preview:
        path = tuple(self.battle.path(self.creature, action))
        if not path:
            return Preview()
        feet = None if action.via or action.verb == "step" else self.ground.reachable.get(path[-1])
        attack = self.chosen if self.chosen and self.chosen.aim == "enemy" else self.usual
        lines = self.ground.lines_for(action, path, attack.action if attack else None)
        return Preview(action, Tip([heading(title, f"{feet} ft" if feet else ""), *lines]), path)
