"""The fight of scenarios/skirmish.toml as one would write it on esper, in plain Python."""

import random
from dataclasses import dataclass

import esper

_WIDTH, _HEIGHT, _MAX_ROUNDS = 16, 12, 100
_NEIGHBOURS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@dataclass(slots=True)
class Position:
    x: int
    y: int

    def distance(self, other: "Position") -> int:
        return max(abs(self.x - other.x), abs(self.y - other.y))


@dataclass(slots=True)
class Fighter:
    team: int
    initiative: float
    hp: int = 32
    ac: int = 15
    to_hit: int = 5
    die: int = 10
    strength: int = 2
    speed: int = 6
    action_points: int = 3


class RoundProcessor(esper.Processor):
    """Gives every fighter a turn."""

    def __init__(self, dice: random.Random) -> None:
        self.dice, self.actions = dice, 0

    def process(self) -> None:
        for _, (fighter, at) in sorted(esper.get_components(Fighter, Position), key=lambda row: -row[1][0].initiative):
            if fighter.hp > 0:
                self._take_turn(fighter, at)

    def _take_turn(self, fighter: Fighter, at: Position) -> None:
        points, steps = fighter.action_points, fighter.speed
        while points:
            enemies = [row for row in esper.get_components(Fighter, Position) if row[1][0].team != fighter.team]
            if not enemies:
                return
            entity, (target, there) = min(enemies, key=lambda row: at.distance(row[1][1]))
            self.actions += 1
            if at.distance(there) == 1:
                points -= 1
                if self.dice.randint(1, 20) + fighter.to_hit >= target.ac:
                    target.hp -= self.dice.randint(1, fighter.die) + fighter.strength
                if target.hp <= 0:
                    esper.delete_entity(entity, immediate=True)
            elif steps:
                steps = _approach(at, there, steps)
            else:
                points, steps = points - 1, fighter.speed


def _approach(at: Position, there: Position, steps: int) -> int:
    """Returns the steps that are left."""
    taken = {(other.x, other.y) for _, other in esper.get_component(Position)}
    while steps and at.distance(there) > 1:
        cells = ((at.x + dx, at.y + dy) for dx, dy in _NEIGHBOURS)
        free = [(x, y) for x, y in cells if 0 <= x < _WIDTH and 0 <= y < _HEIGHT and (x, y) not in taken]
        at.x, at.y = min(
            free, key=lambda cell: (cell[0] - there.x) ** 2 + (cell[1] - there.y) ** 2, default=(at.x, at.y)
        )
        steps -= 1
    return steps


def fight(battles: int) -> tuple[int, int]:
    """Returns the actions and the rounds of so many battles."""
    outer, processor, rounds = esper.current_world, RoundProcessor(random.Random(7)), 0
    esper.switch_world(__name__)
    try:
        esper.add_processor(processor)
        for _ in range(battles):
            esper.clear_database()
            for team, x in enumerate((1, 14)):
                for y in (2, 4, 6, 8):
                    initiative = processor.dice.randint(1, 20) + processor.dice.random()
                    esper.create_entity(Fighter(team, initiative), Position(x, y))
            for _ in range(_MAX_ROUNDS):
                esper.process()
                rounds += 1
                if len({fighter.team for _, fighter in esper.get_component(Fighter)}) < 2:
                    break
    finally:
        esper.switch_world(outer)
        esper.delete_world(__name__)
    return processor.actions, rounds
