"""One battle, as Python sees it.

battle -> bot_turns -> rules -> previews, hosting -> core -> feed -> decoding -> combatant -> lexicon
"""
