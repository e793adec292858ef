"""A first battle, told blow by blow."""

import affray

battle = affray.Battle(affray.load("duel"), seed=1, events=True)
result = battle.run()
print(*filter(None, map(battle.describe, battle.drain())), sep="\n")
print(result.survivors)
