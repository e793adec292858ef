"""Two players against each other, with each battle played from both sides."""

import numpy as np

from affray._batch.arguments import Setup
from affray._batch.jobs import build_job
from affray._batch.jobs.base import Job, keep_finished, take_finished
from affray._batch.statistics.chunks import Chunk, Integers
from affray._batch.statistics.matches import chunk_of_pairs, game_rows
from affray._policies.players import AI
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario
from affray.systems.engine import StopFlag


class MatchJob(Job):
    """Its chunks are of pairs. A player has all the allied teams of a side. Raises AffrayError."""

    def __init__(self, scenario: Scenario, first: AI, second: AI, setup: Setup | None) -> None:
        super().__init__(scenario, first, second, setup)
        teams = self.compiled.teams
        sides = list(dict.fromkeys(team.side for team in teams))
        if len(sides) != 2:
            raise AffrayError(f"comparing two AIs needs a scenario of two sides, and this has {len(sides)}")
        if scenario.rules.victory == "host" and setup is None:
            raise AffrayError('rules.victory is "host", so no battle would have a winner')
        self._teams = [[index for index, team in enumerate(teams) if team.side == side] for side in sides]
        self.leaders = [teams[own[0]].name for own in self._teams]  # The first team of each side.
        self._jobs = [
            build_job(scenario, {team.name: first if team.side == side else second for team in teams}, setup)
            for side in sides
        ]
        for job in self._jobs:
            job.policy_lock = self.policy_lock

    def chunk_end(self, stop: int) -> int:
        return self._jobs[0].chunk_end(stop)

    def play(self, seed: int, first: int, count: int, stop_flag: StopFlag) -> Chunk | None:
        games: list[Integers] = []
        failure = None
        for job, own in zip(self._jobs, self._teams, strict=True):
            try:
                chunk = job.play(seed, first, count, stop_flag)
            except Exception as error:
                if (chunk := take_finished(error)) is None:
                    raise
                failure, count = error, chunk.count
            if chunk is None:
                return None
            games.append(game_rows(chunk, own))
        pairs = chunk_of_pairs(first, np.vstack([rows[:, :count] for rows in games]))
        if failure is not None:
            keep_finished(failure, pairs)
            raise failure
        return pairs
