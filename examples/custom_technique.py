"""A technique and a condition of your own. They are data, so the AI weighs them and the odds know them."""

import affray
from affray import Action, Battle, events, spec

scenario = affray.Scenario(
    conditions={"numbed": spec.Condition(to_hit=-4, action_points=-1)},
    techniques={
        "nerve_strike": spec.Technique(
            cost=1,
            push_cost=None,
            to_hit=-1,
            effects=[spec.Effect(save="fortitude", dc=16, condition="numbed", rounds=2)],
        )
    },
    creatures={
        "adept": spec.Creature(hp=70, strength=3, proficiency=5, ac=17, weapons=["dagger"], techniques=["nerve_strike"])
    },
    teams={"temple": spec.Team(units={"adept": [(3, 3)]}), "hills": spec.Team(units={"ogre": [(4, 3)]})},
)

battle = Battle(scenario, seed=1, humans="temple")
battle.advance()
odds = battle.odds(0, Action.attack(1, technique="nerve_strike"))
print(f"Nerve Strike hits {odds.hit:.0%} of the time, and numbs {odds.rider:.0%} of the time.")

battle.set_ai("temple", "tactical")
battle.subscribe(lambda event: print(battle.describe(event)), events.Acted, events.ConditionGained)
print(battle.run())
