"""A player that tries each legal action on clones, plays them out, and takes the one that fares best."""

import random

import affray
from affray import Action, Battle, Turn

ROLLOUTS = 20


def worth(battle: Battle, team: str, creature: int, action: Action, seeds: list[int]) -> int:
    """The team's hit points less the enemy's at the end, summed over the playouts: a steadier guide than wins."""
    margin = 0
    for seed in seeds:
        trial = battle.clone(seed)  # With other dice than those that are really coming.
        trial.act(creature, action)
        trial.set_ai(team, "brute")
        trial.run()
        margin += sum(each.hp if each.team == team else -each.hp for each in trial.creatures(active=True))
    return margin


def play(battle: Battle) -> affray.Result:
    rng = random.Random(battle.number)
    while isinstance(turn := battle.advance(), Turn):
        creature = turn.creatures[0]
        seeds = [rng.getrandbits(64) for _ in range(ROLLOUTS)]  # The same for each action, for a fair comparison.
        # The brute's own choice comes first, so that it wins a tie.
        actions = [battle.suggest(creature, "brute") or Action.end_turn(), *battle.legal_actions(creature)]
        battle.act(creature, max(actions, key=lambda action: worth(battle, turn.team, creature, action, seeds)))
    return battle.run()


if __name__ == "__main__":
    duel, battles = affray.load("duel", {"teams.red.ai": "brute", "teams.blue.ai": "brute"}), range(30)
    plain = sum(Battle(duel, 1, battle=k).run().winner == "red" for k in battles)
    searched = sum(play(Battle(duel, 1, battle=k, humans="red")).winner == "red" for k in battles)
    print(f"Of {len(battles)} duels, red wins {plain} as a brute and {searched} by searching.")
