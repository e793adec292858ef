"""Policies in a single Battle."""

import numpy as np

from affray._battle.battle import Battle
from affray._battle.core import Who
from affray._policies.players import Policy
from affray._policies.seating import policy_action
from affray._spec.names import quote
from affray.fastcore.actions import Action
from affray.fastcore.errors import AffrayError


def suggest(battle: Battle, creature: Who, policy: Policy, rng: np.random.Generator | None = None) -> Action:
    """What a policy would have a creature do on its turn, for `battle.act`. It changes nothing.

    The policy gets one row, in the encoding of the scenario that the battle began with, and `rng` or else an unseeded
    generator. Raises AffrayError if it is not the creature's turn, or for an answer that the mask does not allow.
    """
    if not isinstance(battle, Battle) or not callable(policy):
        raise AffrayError(f"expected a Battle and a policy function, not {quote(battle)} and {quote(policy)}")
    editor, engine = battle._editor(creature), battle._reconciled()
    if engine.is_over or engine.question or editor.id not in engine.acting():
        raise AffrayError(f"it is not the turn of {battle._lexicon.label(editor)}")
    return policy_action(battle, creature, policy, np.random.default_rng(rng))
