"""What a batch plays. A Job is the one thing that workers know about battles."""

from affray._batch.arguments import Setup
from affray._batch.jobs.base import Job
from affray._batch.jobs.stock_job import StockJob
from affray._policies.players import Players, with_stock_ais
from affray.spec import Scenario


def build_job(scenario: Scenario, players: Players, setup: Setup | None = None) -> Job:
    """Raises ScenarioError. The jobs that run Python are slow to import, so only a batch that needs one pays."""
    scenario = with_stock_ais(scenario, players)
    if any(map(callable, players.values())):
        from affray._batch.jobs.policy_job import PolicyJob

        return PolicyJob(scenario, players)
    if setup is not None:
        from affray._batch.jobs.setup_job import SetupJob

        return SetupJob(scenario, setup)
    return StockJob(scenario)
