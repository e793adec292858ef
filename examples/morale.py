"""A component and a Processor of your own: raiders who are badly hurt lose their nerve, and run for the east edge."""

from dataclasses import dataclass

import esper

import affray
from affray import Action, Battle
from affray.ecs import BodyPartHP, Intent, Team
from affray.systems import TacticsProcessor


@dataclass
class Morale:
    breaks_at: float  # A share of its hit points.
    broken: bool = False


class MoraleProcessor(esper.Processor):
    """It runs after the AI has written each Intent, and before any is carried out."""

    def process(self, battle: Battle) -> None:
        for _, (morale, hp, intent) in esper.get_components(Morale, BodyPartHP, Intent):
            if not intent.acting:
                continue
            creature = battle.creature(intent.creature)
            if not morale.broken and hp.total <= morale.breaks_at * hp.maximum:
                morale.broken = True
                print(f"Round {battle.round}: {creature.label} breaks, with {hp.total} HP left.")
            if morale.broken and creature.cell:
                farthest = max(battle.reachable(creature), default=creature.cell)
                if max(x for x, _ in creature.cells) == battle.scenario.map.width - 1:
                    print(f"Round {battle.round}: {creature.label} flees the field.")
                    battle.remove(creature)
                else:
                    intent.action = Action.move(farthest) if farthest[0] > creature.cell[0] else Action.end_turn()


battle = Battle(affray.load("ford"), seed=1)
with battle.world():
    for entity, team in esper.get_component(Team):
        if team.name == "raiders":
            esper.add_component(entity, Morale(breaks_at=0.75))
    esper.add_processor(MoraleProcessor(), TacticsProcessor.priority - 1)
print(battle.run())
