"""A roguelike: go down three generated floors, with loot and levels.

Click to move, fight and open doors. Walk over loot to take it. F5 saves, F9 loads, and F2 starts again.
"""

from dataclasses import dataclass
from itertools import pairwise, product
from random import Random
from typing import Any

import pygame

import affray
from affray import Action, Battle, Turn, events
from affray.demo import View

SIZE, BAR = (1200, 800), 56
COLUMNS, ROWS, PLOT = 4, 2, 8  # A room lies in each plot of so many cells a side.
FLOORS = [["goblin", "wolf"], ["goblin", "skeleton", "orc"], ["orc", "ghoul", "skeleton"]]  # Their monsters.
LOOT = {"potion": "hotpink", "armor": "lightskyblue", "whetstone": "orange"}
HERO = {"hp": 60, "strength": 3, "dexterity": 2, "proficiency": 4, "armor": 4, "weapons": ["longsword", "shortbow"]}
SAVE_FILE = "roguelike.save"


@affray.ecs.saved
@dataclass
class Experience:
    """A component of the game's own. Saves, undo and exports carry it."""

    points: int = 0
    level: int = 1


def dig(rng: Random) -> tuple[list[str], list[list[tuple[int, int]]]]:
    """A map, and the cells of each room. Corridors join the rooms in a chain, which winds to and fro."""
    grid, rooms = [["#"] * (COLUMNS * PLOT + 1) for _ in range(ROWS * PLOT + 1)], []
    for row in range(ROWS):
        for column in range(COLUMNS)[:: -1 if row % 2 else 1]:
            width, height = rng.randint(3, PLOT - 2), rng.randint(3, PLOT - 2)
            left, top = column * PLOT + rng.randint(1, PLOT - 1 - width), row * PLOT + rng.randint(1, PLOT - 1 - height)
            rooms.append(list(product(range(left, left + width), range(top, top + height))))
    for x, y in (cell for room in rooms for cell in room):
        grid[y][x] = "."
    for (x, y), (to_x, to_y) in pairwise(rng.choice(room) for room in rooms):
        across = [(each, y) for each in range(min(x, to_x), max(x, to_x) + 1)]
        down = [(to_x, each) for each in range(min(y, to_y), max(y, to_y) + 1)]
        for column, row in across + down:
            grid[row][column] = "."
    for room in rooms[1:]:
        x, y = max(room)[0] + 1, rng.choice(room)[1]
        if grid[y][x] == "." and grid[y - 1][x] == grid[y + 1][x] == "#":
            grid[y][x] = "+"
    return ["".join(row) for row in grid], rooms


def new_floor(seed: int, depth: int, hero: dict[str, Any] | None) -> Battle:
    """`hero` is what was exported from the floor above."""
    rng = Random(f"{seed} {depth}")
    rows, (first, *others) = dig(rng)
    monsters: dict[str, list[dict[str, Any]]] = {}
    loot = []
    for room in others:
        prize, *lairs = rng.sample(room[1:], 1 + rng.randint(0, 1 + depth // 2))
        loot.append([*prize, rng.choice(list(LOOT))])
        for cell in lairs:
            monsters.setdefault(rng.choice(FLOORS[depth - 1]), []).append({"at": cell, "stance": "asleep"})
    scenario = {
        "name": f"Floor {depth}",
        "rules": {"fog": True, "victory": "goals", "max_rounds": "none"},
        "map": {"rows": rows},
        "creatures": {"hero": HERO | {"sight": 40}},
        "teams": {"you": {"ai": "human", "goal": {"reach": [*others[-1][0], 1, 1]}}, "monsters": {"units": monsters}},
    }
    battle = Battle(affray.Scenario.from_dict(scenario), seed, battle=depth)
    battle.spawn(hero or "hero", "you", rng.choice(first), name="Wren", components=[] if hero else [Experience()])
    battle.data.update(depth=depth, loot=loot)
    return battle


class Game:
    """All of its state is in the battle, so the battle's save is the game's."""

    def __init__(self, seed: int | None = None) -> None:
        self.font = pygame.font.Font(None, 24)
        self.enter(new_floor(Random(seed).getrandbits(32), 1, None), "The chequered cell is the way down.")

    def enter(self, battle: Battle, news: str) -> None:
        self.battle, self.hero, self.news = battle, battle.creature("Wren"), news
        battle.subscribe(self.pick_up, events.Moved)
        battle.subscribe(self.learn, events.Fell)
        self.view = View(battle, (0, BAR, SIZE[0], SIZE[1] - BAR))

    def pick_up(self, event: events.Moved) -> None:
        battle, hero = self.battle, self.hero
        for x, y, item in list(battle.data["loot"]):
            if event.creature == hero.id and (x, y) in event.path and hero.status == "active":
                battle.data["loot"].remove([x, y, item])
                if item == "potion":
                    self.news = f"You drink a potion, and regain {battle.heal(hero, 10 + battle.roll('4d6'))} HP."
                elif item == "armor":
                    battle.modify(hero, ac_bonus=hero.entry.ac_bonus + 1)
                    self.news = "You find a piece of armor: +1 AC."
                else:
                    battle.modify(hero, attack_bonus=hero.entry.attack_bonus + 1)
                    self.news = "You find a whetstone: +1 to hit."

    def learn(self, event: events.Fell) -> None:
        if event.creature == self.hero.id:
            self.battle.end("monsters")
        elif not event.is_object and self.hero.status == "active":
            learnt = self.battle.component(self.hero, Experience)
            learnt.points += self.battle.creature(event.creature).max_hp
            while learnt.points >= 15 * learnt.level * (learnt.level + 1):
                learnt.level += 1
                self.battle.modify(self.hero, hp=self.hero.max_hp + 12, strength=self.hero.entry.strength + 1)
                self.news = f"You reach level {learnt.level}: +12 HP and +1 Strength."

    def update(self, seconds: float) -> None:
        battle, depth = self.battle, self.battle.data["depth"]
        self.view.update(seconds)
        if self.view.busy:
            return
        if battle.result and battle.result.winner == "you" and depth < len(FLOORS):
            rested = self.hero.export() | {"strain": 0, "conditions": {}}
            self.enter(new_floor(battle.seed, depth + 1, rested), "You go down the stairs.")
        elif battle.result:
            self.news = f"{'You are through!' if battle.result.winner == 'you' else 'You die.'} F2 starts again."
        elif isinstance(battle.decision, Turn) and battle.round and not self.hero.movement and self.is_calm():
            battle.act(self.hero, Action.end_turn())  # With nobody about, walking needs no button.

    def is_calm(self) -> bool:
        return not any(self.battle.sees(self.hero, each) for each in self.battle.creatures("monsters", active=True))

    def handle(self, event: pygame.event.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        try:
            if key == pygame.K_F5:
                self.battle.save(SAVE_FILE)
                self.news = f"Saved to {SAVE_FILE}."
            elif key == pygame.K_F9:
                self.enter(Battle.load(SAVE_FILE), "Loaded.")
            else:
                self.view.handle(event)
        except affray.AffrayError as error:
            self.news = str(error)

    def draw_loot(self, screen: pygame.Surface) -> None:
        lit = self.battle.visible("you")
        for x, y, item in self.battle.data["loot"]:
            if lit[y, x]:
                pygame.draw.circle(screen, LOOT[item], self.view.pixel_of((x, y)), self.view.cell_size / 4)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill((25, 30, 39))
        self.view.draw(screen, under=self.draw_loot)
        hero, learnt = self.hero, self.battle.component(self.hero, Experience)
        status = f"Floor {self.battle.data['depth']} of {len(FLOORS)}    Level {learnt.level} ({learnt.points} XP)"
        status += f"    {hero.hp} / {hero.max_hp} HP    AC {hero.ac}    F5 saves, F9 loads"
        screen.blit(self.font.render(status, True, "white"), (16, 9))
        screen.blit(self.font.render(self.news, True, "lightgreen"), (16, 32))


def main() -> None:
    pygame.display.init()
    pygame.font.init()
    screen, clock, game = pygame.display.set_mode(SIZE), pygame.time.Clock(), Game()
    pygame.display.set_caption("A roguelike")
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F2:
                game = Game()
            else:
                game.handle(event)
        game.update(min(clock.tick(60) / 1000, 0.1))
        game.draw(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
