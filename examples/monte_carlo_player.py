"""A bot that plays out the best few actions, and leaves the tactical AI's only for a clearly better one."""

import affray
from affray import Action, Battle, Combatant

PLAYOUTS = 60
CLEARLY = 0.04  # The best of several noisy means is mostly luck.


def choose(battle: Battle, creature: Combatant) -> Action:
    def margin(action: Action) -> float:
        # One seed gives every action the same dice, and they are not those that are really coming.
        return battle.playouts(PLAYOUTS, creature, action, seed=battle.round, rounds=2).margins[creature.team]

    margins = {action: margin(action) for action in battle.candidates(creature, 4)}
    first, best = next(iter(margins)), max(margins, key=margins.__getitem__)
    return best if margins[best] > margins[first] + CLEARLY else first


if __name__ == "__main__":
    score = affray.compare("duel", affray.Bot(choose), "tactical", 100, seed=1).score
    print(f"Against the tactical AI it scores {score.value:.0%} ({score.low:.0%} to {score.high:.0%}).")
