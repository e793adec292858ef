"""A hero in a pygame and esper game of your own. Click a cell to move, or an enemy to attack; Space ends the turn."""

from dataclasses import dataclass

import esper
import pygame

import affray
from affray import Action, Battle, spec
from affray.ecs import BodyPartHP, Identity, Position
from affray.events import Event

TILE = 56
WIDTH, HEIGHT = 14, 8
LOG_LINES = 6
MILLISECONDS_A_TICK = 150

SCENARIO = affray.Scenario(
    map=spec.Map.from_array([[int(x == 7 and y not in (3, 4)) for x in range(WIDTH)] for y in range(HEIGHT)]),
    creatures={"hero": spec.Creature(hp=60, strength=3, proficiency=4, armor=6, weapons=["longsword"])},
    teams={
        "party": spec.Team(ai="human", units={"hero": [spec.Individual(name="Mira", at=(2, 4))]}),
        "raiders": spec.Team(ai="brute", deploy=(10, 1, 3, 6), units={"orc": 2}),
    },
)


@dataclass
class Sprite:
    colour: str


class Painter(esper.Processor):
    """A Processor of the game's own world, which reads the battle's components beside the game's."""

    def process(self, screen: pygame.Surface) -> None:
        for _, (sprite, identity, position, hp) in esper.get_components(Sprite, Identity, Position, BodyPartHP):
            if identity.status == "active" and position.cell:
                box = tile(position.cell).inflate(-14, -14)
                pygame.draw.ellipse(screen, sprite.colour, box)
                screen.fill("white", (box.left, box.bottom + 1, box.width * hp.total // hp.maximum, 3))


def tile(cell: tuple[int, int]) -> pygame.Rect:
    return pygame.Rect(cell[0] * TILE, cell[1] * TILE, TILE - 1, TILE - 1)


def chosen_action(battle: Battle, event: pygame.event.Event) -> Action | None:
    if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
        return Action.end_turn()
    if event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] < HEIGHT * TILE:
        cell = event.pos[0] // TILE, event.pos[1] // TILE
        target = battle.creature_at(cell)
        return Action.attack(target) if target else Action.move(cell)
    return None


def draw(screen: pygame.Surface, font: pygame.font.Font, battle: Battle, log: list[str]) -> None:
    screen.fill("black")
    hero, terrain = battle.creature("Mira"), battle.terrain()
    reachable = battle.reachable(hero) if battle.decision else {}
    for y in range(HEIGHT):
        for x in range(WIDTH):
            screen.fill("gray55" if terrain[y, x] else "gray26" if (x, y) in reachable else "gray15", tile((x, y)))
    esper.process(screen)
    status = f"Your turn: {hero.action_points} AP, {hero.movement} ft. Space ends it." if battle.decision else ""
    for row, line in enumerate([status, *log[1 - LOG_LINES :]]):
        screen.blit(font.render(line, True, "white" if row else "gold"), (8, HEIGHT * TILE + 6 + 20 * row))
    pygame.display.flip()


def main() -> Battle:
    pygame.display.init()
    pygame.font.init()
    screen = pygame.display.set_mode((WIDTH * TILE, HEIGHT * TILE + 20 * LOG_LINES + 10))
    font, clock, waited = pygame.font.Font(None, 20), pygame.time.Clock(), 0
    battle = Battle(SCENARIO, seed=1)
    for creature in battle.creatures():
        battle.attach(creature, esper.create_entity(Sprite("steelblue" if creature.team == "party" else "darkorange")))
    esper.add_processor(Painter())
    log: list[str] = []

    def tell(event: Event) -> None:
        if sentence := battle.describe(event):
            log.append(sentence)

    battle.subscribe(tell)
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                pygame.quit()
                return battle
            if battle.decision and (action := chosen_action(battle, event)):
                try:
                    battle.act("Mira", action)
                except affray.IllegalAction as error:
                    log.append(str(error))
        waited += clock.tick(60)
        if waited >= MILLISECONDS_A_TICK:
            battle.tick()  # It does nothing while the hero's turn is open.
            waited = 0
        draw(screen, font, battle, log)


if __name__ == "__main__":
    main()
