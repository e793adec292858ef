"""One battle, as Python sees it.

battle -> previews, hosting -> core -> feed -> decoding -> combatant -> lexicon
"""
