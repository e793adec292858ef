"""A squad mission: hack the terminal, and get to the roof ladder before the alarm brings too many guards.

Click to move, shoot and open doors. Press Z beside the terminal to hack it, and F2 for a new mission.
"""

import pygame

import affray
from affray import Battle, Turn, events
from affray.demo import View

SIZE, PANEL = (1280, 720), 300
TERMINAL, LADDER = (20, 1), [(0, 11), (1, 11), (2, 11), (0, 12), (1, 12), (2, 12)]
HACK_COST, WAVE_ROUNDS, LAST_ROUND = 2, 3, 40

MISSION = {
    "name": "Night at the relay station",
    "rules": {"fog": True, "flanking": True, "action_points": 2, "victory": "host", "max_rounds": LAST_ROUND},
    "map": {
        "rows": """
            .........#############..
            ..##.....#.....#.....#..
            ..##..o..=..o..+.....#..
            ......o..#..o..#..o..=..
            .........+.....#.....#..
            ...o.....###+#####+###..
            ...o.....#...........#..
            .......o.=...oo......+..
            .......o.#...........#..
            .........######+######..
            ####....................
            ...#...oo.......##......
            ................##......
        """
    },
    "passives": {
        "momentum": {"on": "kill", "per_turn": 1, "effects": [{"action_points": 1}]},
        "leadership": {"aura": 10, "to_hit": 2},
    },
    "creatures": {
        "soldier": {"extends": "trooper", "hp": 45, "sight": 60, "techniques": ["overwatch"]}
        | {"weapons": ["carbine", "grenade", "dagger"]},
        "sergeant": {"extends": "soldier", "passives": ["leadership"]},
        "scout": {"extends": "soldier", "speed": 40, "weapons": ["shotgun", "dagger"], "passives": ["momentum"]},
        "watchman": {"hp": 24, "dexterity": 2, "proficiency": 3, "sight": 60, "weapons": ["carbine"]}
        | {"techniques": ["overwatch"]},
        "terminal": {"extends": "barrel", "hp": 1000, "meta": {"emblem": "spark"}},
    },
    "teams": {
        "squad": {
            "ai": "human",
            "deploy": [0, 3, 2, 5],
            "units": {"sergeant": [{"name": "Imre"}], "soldier": [{"name": "Noor"}], "scout": [{"name": "Pike"}]},
        },
        "guards": {
            "deploy": [22, 10, 2, 3],
            "units": {"watchman": [{"at": cell, "stance": "asleep"} for cell in ([13, 2], [17, 3], [16, 7], [19, 8])]},
        },
    },
    "objects": {"terminal": [TERMINAL], "powder_keg": [[14, 1], [17, 8]]},
}


class Mission:
    """All of its state is in the battle."""

    def __init__(self, seed: int | None = None) -> None:
        self.battle = Battle(affray.Scenario.from_dict(MISSION), seed)
        self.battle.data["alarm"] = None  # The round of the hack.
        self.battle.subscribe(self.send_guards, events.RoundBegan)
        self.battle.subscribe(self.judge, events.Moved, events.Fell)
        self.battle.subscribe(self.report, events.Acted, events.Damaged, events.Fell, team="squad")
        self.view = View(self.battle, (0, 0, SIZE[0] - PANEL, SIZE[1]))
        self.font = pygame.font.Font(None, 20)
        self.log: list[str] = []

    def hacker(self) -> affray.Combatant | None:
        """A soldier who could hack the terminal now."""
        battle, turn = self.battle, self.battle.decision
        terminal = battle.creature_at(TERMINAL)
        if battle.data["alarm"] or terminal is None or self.view.busy or not isinstance(turn, Turn):
            return None
        beside = (battle.creature(id) for id in turn.creatures if battle.distance(id, terminal) <= 5)
        return next((soldier for soldier in beside if soldier.action_points >= HACK_COST), None)

    def hack(self, soldier: affray.Combatant) -> None:
        self.battle.spend(soldier, HACK_COST)
        self.battle.data["alarm"] = self.battle.round
        self.log.append(f"{soldier.label} has the files. The alarm goes off!")
        for guard in self.battle.creatures("guards", active=True):
            self.battle.set_asleep(guard, False)

    def send_guards(self, event: events.RoundBegan) -> None:
        if (alarm := self.battle.data["alarm"]) and (event.round - alarm) % WAVE_ROUNDS == 1:
            self.log.append("More guards come in from the south-east.")
            for _ in range(2):
                self.battle.spawn("watchman", "guards")

    def judge(self, event: events.Event) -> None:
        battle, squad = self.battle, self.battle.creatures("squad", active=True)
        if battle.is_over:
            return
        if not squad or not (battle.data["alarm"] or battle.creature_at(TERMINAL)):
            battle.end("guards")
        elif battle.data["alarm"] and all(soldier.cell in LADDER for soldier in squad):
            battle.end("squad")

    def report(self, event: events.Event) -> None:
        if sentence := self.battle.describe(event):
            self.log.append(sentence)

    def objective(self) -> str:
        if (result := self.battle.result) and not self.view.busy:
            return f"Mission {'complete' if result.winner == 'squad' else 'failed'}. Press F2 for another."
        if self.battle.data["alarm"]:
            return "Get everyone to the green ladder in the south-west."
        return "Press Z to hack." if self.hacker() else f"Stand by the blue terminal with {HACK_COST} AP, and hack it."

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_z and (soldier := self.hacker()):
            self.hack(soldier)
        else:
            self.view.handle(event)

    def mark_objective(self, screen: pygame.Surface) -> None:
        has_files, side = self.battle.data["alarm"], self.view.cell_size * 1.1
        for cell in LADDER if has_files else [TERMINAL]:
            box = pygame.Rect(0, 0, side, side)
            box.center = self.view.pixel_of(cell)
            pygame.draw.rect(screen, "seagreen" if has_files else "dodgerblue", box, border_radius=6)

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill((25, 30, 39))
        self.view.draw(screen, under=self.mark_objective)
        y = self.write(screen, f"Round {self.battle.round} of {LAST_ROUND}", 16, "white")
        y = self.write(screen, self.objective(), y, "gold") + 12
        for soldier in self.battle.creatures("squad"):
            state = f"{soldier.hp} / {soldier.max_hp} HP" if soldier.status == "active" else soldier.status
            y = self.write(screen, f"{soldier.label}, {soldier.kind}: {state}", y, "lightskyblue")
        y += 12
        for sentence in reversed(self.log[-8:]):
            y = self.write(screen, sentence, y, "gray70")

    def write(self, screen: pygame.Surface, text: str, y: int, colour: str) -> int:
        """A paragraph in the panel. Returns the y under it."""
        lines = [""]
        for word in text.split():
            if self.font.size(f"{lines[-1]} {word}")[0] > PANEL - 32:
                lines.append("")
            lines[-1] += f"{word} "
        for row, line in enumerate(lines):
            screen.blit(self.font.render(line, True, colour), (SIZE[0] - PANEL + 16, y + 17 * row))
        return y + 17 * len(lines) + 6


def main() -> None:
    pygame.display.init()
    pygame.font.init()
    screen, clock, mission = pygame.display.set_mode(SIZE), pygame.time.Clock(), Mission()
    pygame.display.set_caption(str(MISSION["name"]))
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get(exclude=pygame.QUIT):
            if event.type == pygame.KEYDOWN and event.key == pygame.K_F2:
                mission = Mission()
            else:
                mission.handle(event)
        mission.view.update(min(clock.tick(60) / 1000, 0.1))
        mission.draw(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
