"""Players in a single Battle."""

from dataclasses import dataclass

import numpy as np

from affray._battle.battle import Battle
from affray._battle.bot import Bot
from affray._battle.core import Who
from affray._compile import compile_scenario
from affray._policies.numbering import numbering_of
from affray._policies.players import Players, Policy, checked_actions, name_of
from affray.fastcore.actions import Action
from affray.fastcore.errors import AffrayError
from affray.systems.engine import Decision


def seat(battle: Battle, players: Players) -> None:
    """Hand teams to their players. A policy plays as a bot, with a generator of the seed, the team and the battle."""
    for team, ai in players.items():
        if callable(ai):
            key = battle._lexicon.team_index(team), battle.number
            ai = Bot(_PolicyCaller(ai, np.random.default_rng(np.random.SeedSequence(battle.seed, spawn_key=key))))
        battle.set_ai(team, ai)


@dataclass(frozen=True, slots=True)
class _PolicyCaller:
    func: Policy  # As a partial calls it, so that the bot takes its name.
    rng: np.random.Generator

    def __call__(self, battle: Battle, creature: Who) -> Action:
        return policy_action(battle, creature, self.func, self.rng)


def policy_action(battle: Battle, creature: Who, policy: Policy, rng: np.random.Generator) -> Action:
    """A policy's choice for a creature whose turn it is, by the first scenario's numbers. Raises AffrayError."""
    editor, compiled = battle._editor(creature), battle._compiled
    numbering = numbering_of(compile_scenario(compiled.origin) if compiled.additions else compiled)
    decision = Decision(numbering.action_space, battle._reconciled(), editor.id)
    answer = policy(decision.observations, decision.masks, rng)
    number = int(checked_actions(answer, 1, f"the actions of {name_of(policy)}")[0])
    order = decision.order(number)
    if order is None:
        raise AffrayError(f"{name_of(policy)} chose action {numbering.name(number)}, which its mask does not allow")
    return battle._lexicon.action(editor, order)
