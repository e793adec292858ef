"""What the cells that a creature can move to would mean for it: cover, flanking, overwatch and the odds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from affray import Action, AffrayError, Battle, Columns, Combatant, Odds
from affray.demo.art import theme
from affray.demo.art.text import label
from affray.demo.board.grid import Cell
from affray.demo.playback import is_army
from affray.demo.playback.base import Playback
from affray.demo.ui.choices import side_of
from affray.demo.ui.consequences import signed
from affray.demo.ui.formulas import words
from affray.demo.ui.odds import percent, reaction_lines
from affray.demo.ui.widgets import Line
from affray.events import Figure

_MOST_ENEMIES, _MOST_LISTED = 12, 5
_MOST_CELLS_TRIED = 1 << 16  # Of a map on which each move is tried, since a trial copies the battle.


class Ground:
    """For one creature at one moment, by what its side knows."""

    def __init__(self, playback: Playback, battle: Battle, creature: Combatant) -> None:
        self._playback, self._battle, self._creature = playback, battle, creature
        self.reachable: Mapping[Cell, int] = battle.reachable(creature)
        self.threatened = battle.danger(creature)

    @cached_property
    def enemies(self) -> list[Figure]:
        """The nearest few that are in sight, the nearest first."""
        everyone, side, (x, y) = self._battle.columns(), side_of(self._battle, self._creature), self._creature.cells[0]
        hostile = [index for index, team in enumerate(self._battle.teams) if team.name not in side]
        ids = np.flatnonzero(np.isin(everyone.team, hostile) & (everyone.status == Columns.STATUSES.index("active")))
        nearest = ids[np.argsort(np.hypot(everyone.x[ids] - x, everyone.y[ids] - y), kind="stable")]
        return list(filter(None, map(self._playback.figure, nearest[: 4 * _MOST_ENEMIES].tolist())))[:_MOST_ENEMIES]

    @cached_property
    def covered(self) -> set[Cell]:
        """Those with cover against some enemy that could see it there."""
        return {cell for cell in (*self._creature.cells[:1], *self.reachable) if any(self._covers(cell))}

    @cached_property
    def watched(self) -> set[Cell]:
        """Those to which a move would draw fire from overwatch."""
        battle, grid = self._battle, self._playback.grid
        if not any(map(self._playback.looks.is_on_overwatch, self.enemies)):
            return set()
        if is_army(battle) or grid.width * grid.height > _MOST_CELLS_TRIED:
            return set()
        moves = {cell: Action.move(cell) for cell in self.reachable if battle.path(self._creature, cell)}
        return {
            cell for cell, move in moves.items() if "moves_in_range" in battle.provokes(self._creature, move).values()
        }

    def flanking(self, attack: Action) -> set[Cell]:
        """Those from which the attack would flank somebody."""
        if not self._battle.scenario.rules.flanking:
            return set()
        near = self._creature.reach // 5 + 3  # Its weapon's reach, and its own size, are allowed for.
        return {
            cell
            for enemy in self.enemies
            for cell in (*self._creature.cells[:1], *self.reachable)
            if any(max(abs(cell[0] - x), abs(cell[1] - y)) <= near for x, y in enemy.cells)
            and (odds := self._odds(attack, enemy, cell))
            and "flanking" in odds.ac_modifiers
        }

    def lines_for(self, move: Action, path: Sequence[Cell], attack: Action | None) -> Iterator[Line]:
        """What a move would meet on its way, and what it would find at its end."""
        yield from reaction_lines(self._battle, self._creature.id, move)
        for name in sorted({name for cell in path for name in self._playback.hazards.get(cell, ())}):
            yield Line(f"The way leads through {words(name)}", theme.HARM)
        for enemy, cover in islice(self._covers(path[-1]), _MOST_LISTED):
            yield Line(f"Cover from {enemy.label}", theme.HEALTH, f"+{cover} AC")
        found = ((enemy, odds) for enemy in self.enemies if attack and (odds := self._odds(attack, enemy, path[-1])))
        for enemy, odds in islice(found, _MOST_LISTED):
            shifts = "".join(f", {name} {signed(amount)} AC" for name, amount in odds.ac_modifiers.items())
            yield Line(label(enemy.label) + shifts, theme.GOLD, f"{percent(odds.hit)} to hit")

    def _covers(self, cell: Cell) -> Iterator[tuple[Figure, int]]:
        for enemy in self.enemies:
            cover = self._battle.cover(self._creature.id, enemy.id, origin=cell)
            if cover and self._battle.sees(enemy.id, cell):
                yield enemy, cover

    def _odds(self, attack: Action, enemy: Figure, cell: Cell) -> Odds | None:
        try:
            return self._battle.odds(self._creature, replace(attack, target=enemy.id), origin=cell)
        except AffrayError:  # It could not be made from there.
            return None
