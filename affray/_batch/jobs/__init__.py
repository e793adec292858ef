"""What a batch plays. A Job is the one thing that workers know about battles."""

from affray._batch.arguments import Setup
from affray._batch.jobs.base import Job
from affray._batch.jobs.stock_job import StockJob
from affray._policies.players import Players, has_bots, with_stock_ais
from affray.spec import Scenario


def build_job(scenario: Scenario, players: Players, setup: Setup | None = None) -> Job:
    """Raises ScenarioError. The jobs that run Python are slow to import, so only a batch that needs one pays."""
    scenario = with_stock_ais(scenario, players)
    if setup is not None or has_bots(players):
        from affray._batch.jobs.battle_job import BattleJob

        return BattleJob(scenario, players, setup)
    if any(map(callable, players.values())):
        from affray._batch.jobs.policy_job import PolicyJob

        return PolicyJob(scenario, players)
    return StockJob(scenario)
