"""How one battle looks: its floor, and the picture and the badges of each creature."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from pygame import Surface

from affray import AffrayError, Battle, spec
from affray.demo.art.icons import emblem_of, icon_for
from affray.demo.art.scenery import thing, thing_named
from affray.demo.art.sprites import Sprites
from affray.demo.art.tokens import on_base, token
from affray.demo.board.backdrop import backdrop_of
from affray.demo.board.terrain import floor_for
from affray.events import Figure


class Looks:
    """A replay has no `battle`, and so only what its figures tell."""

    def __init__(self, battle: Battle | None, terrain: NDArray[np.uint8]) -> None:
        self._battle, self._sprites = battle, Sprites()
        self.backdrop = backdrop_of(battle.scenario) if battle else None
        self.floor = floor_for(terrain, battle.scenario.map.meta.get("floor") if battle else None)

    def entry(self, figure: Figure) -> spec.Creature | None:
        try:
            return self._battle.creature(figure.id).entry if self._battle else None
        except AffrayError:  # An undo has unmade it, and the screen is yet to hear.
            return None

    def picture(self, figure: Figure, style: int, width: int) -> Surface:
        entry = self.entry(figure)
        if figure.is_open:
            return thing("open_door", width)
        is_object = entry.type == "object" if entry else figure.team is None
        if entry and entry.sprite and (sprite := self._sprites.fitted(entry.sprite, width)):
            return sprite if is_object else on_base(sprite, style, width)
        if is_object and not emblem_of(figure):
            bursts = any(passive.on == "fell" for passive in self.passives(figure).values())
            return thing("door" if entry and entry.opens else thing_named(figure.kind), width, bursts)
        return token(icon_for(figure), style, width)

    def passives(self, figure: Figure) -> dict[str, spec.Passive]:
        """Its own, and those that its conditions bring."""
        if not (self._battle and (entry := self.entry(figure))):
            return {}
        scenario = self._battle.scenario
        borne = [scenario.conditions[each.name] for each in figure.conditions if each.name in scenario.conditions]
        names = (*entry.passives, *(name for condition in borne for name in condition.passives))
        return {name: scenario.passives[name] for name in names}

    def badges(self, figure: Figure) -> list[str]:
        found = [self._roles[figure.label]] if figure.label in self._roles else []
        return found + ["sleep"] * figure.asleep + ["eye"] * self.is_on_overwatch(figure)

    def is_on_overwatch(self, figure: Figure) -> bool:
        """Whether it knows such a reaction, and has the points for it."""
        if figure.asleep or not (self._battle and (entry := self.entry(figure))):
            return False
        known = map(self._battle.scenario.techniques.__getitem__, entry.techniques)
        return any(each.trigger == "moves_in_range" and each.cost <= figure.reaction_points for each in known)

    @cached_property
    def _roles(self) -> dict[str, str]:
        """By name, the badges of those whom goals name."""
        goals = [team.goal for team in self._battle.teams if team.goal] if self._battle else []
        quarries = {name: "crosshair" for goal in goals for name in goal.defeat}
        return quarries | {goal.unit: "star" for goal in goals if goal.unit}
