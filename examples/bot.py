"""A bot: finish off the weakest enemy in range, or else do as the tactical AI would.

affray compare ford examples/bot.py:finisher tactical -n 200
"""

import affray


@affray.Bot
def finisher(battle, creature):
    attacks = [each for each in battle.legal_actions(creature) if each.verb == "attack" and each.target is not None]
    weak = [each for each in attacks if battle.creature(each.target).hp <= 5]
    if weak:
        return max(weak, key=lambda attack: battle.odds(creature, attack).mean_damage)
    return battle.suggest(creature)
