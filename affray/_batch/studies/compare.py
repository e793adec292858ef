"""Two AIs against each other, with sides swapped."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from affray._batch.arguments import Options, Progress, battle_count
from affray._batch.jobs import build_job
from affray._batch.statistics.chunks import DRAW
from affray._batch.statistics.intervals import Estimate, mean_score
from affray._batch.statistics.summary import StudyResult
from affray._batch.workers import start_workers
from affray._compile import compile_scenario
from affray._policies.players import AI, checked_ai, name_of
from affray._scenario import ScenarioLike, as_scenario
from affray._seeds import resolve_seed
from affray._spec.model import FrozenDict
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario

HELD_BATTLES = 1 << 20  # Pairs whose outcomes are held at once.
LOSS, TIE, WIN = range(3)  # In half points.


@dataclass(frozen=True, slots=True)
class Standing:
    """How the first AI did in some battles. Its `score` counts a win as 1 and a draw as a half."""

    wins: int
    draws: int
    losses: int
    score: Estimate


@dataclass(frozen=True, slots=True)
class Comparison(StudyResult):
    """The result of `compare`, from the first AI's point of view. Intervals are 95% ones."""

    scenario: Scenario = field(repr=False)
    seed: int
    battles: int  # Each was played twice.
    first: str
    second: str
    wins: int
    draws: int
    losses: int
    score: Estimate  # A win counts 1 and a draw a half, so equals score 0.5 however uneven the sides are.
    better: str | None  # "first" or "second", if the interval leaves out 0.5.
    sides: Mapping[str, Standing]  # By the first team of the side that the first AI played.
    seconds: float = field(compare=False)


def compare(
    scenario: ScenarioLike,
    first: AI,
    second: AI,
    battles: int = 10_000,
    *,
    seed: int | None = None,
    workers: int | None = None,
    cluster: object = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play each of `battles` battles twice from the same start, with each AI on each side, and score the first AI.

    An AI is "tactical", "brute", "random" or a policy function, and plays all the teams of its side. The other
    arguments are as in `simulate`; `progress` counts to twice `battles`. Raises AffrayError, also unless the scenario
    has exactly two sides. Whatever a policy raises is passed on.
    """
    scenario = as_scenario(scenario)
    teams = compile_scenario(scenario).teams
    ais, battles, seed = (checked_ai(first), checked_ai(second)), battle_count(battles), resolve_seed(seed)
    sides = list(dict.fromkeys(team.side for team in teams))
    if len(sides) != 2:
        raise AffrayError(f"comparing two AIs needs a scenario of two sides, and this has {len(sides)}")
    if scenario.rules.victory == "host":
        raise AffrayError('rules.victory is "host", so no battle would have a winner')
    options = Options(workers, cluster, progress)
    jobs = {side: build_job(scenario, {team.name: ais[team.side != side] for team in teams}) for side in sides}

    def outcomes(side: int, low: int, high: int) -> NDArray[np.int8]:
        """The first AI's on that side, battle by battle."""
        own = [index for index, team in enumerate(teams) if team.side == side]
        chunks = pool.play(jobs[side], seed, low, high)
        return np.hstack([WIN * chunk.won_by(own) + TIE * chunk.won_by([DRAW]) for chunk in chunks], dtype=np.int8)

    pairs = np.zeros((3, 3), np.int64)  # By the first AI's outcome on each side.
    start = time.perf_counter()
    with start_workers(options, wants_rows=True) as pool:
        for low in range(0, battles, HELD_BATTLES):
            one, other = (outcomes(side, low, min(battles, low + HELD_BATTLES)) for side in sides)
            pairs += np.bincount(3 * one + other, minlength=9).reshape(3, 3)
    ways = pairs.sum(axis=1), pairs.sum(axis=0)
    leaders = [next(team.name for team in teams if team.side == side) for side in sides]
    score = mean_score(np.add.outer(range(3), range(3)) / (2 * WIN), pairs)
    return Comparison(
        scenario=scenario,
        seed=seed,
        battles=battles,
        first=name_of(ais[0]),
        second=name_of(ais[1]),
        wins=int(ways[0][WIN] + ways[1][WIN]),
        draws=int(ways[0][TIE] + ways[1][TIE]),
        losses=int(ways[0][LOSS] + ways[1][LOSS]),
        score=score,
        better="first" if score.low > 0.5 else "second" if score.high < 0.5 else None,
        sides=FrozenDict({name: _standing(counts) for name, counts in zip(leaders, ways, strict=True)}),
        seconds=time.perf_counter() - start,
    )


def _standing(counts: NDArray[np.int64]) -> Standing:
    return Standing(int(counts[WIN]), int(counts[TIE]), int(counts[LOSS]), mean_score(np.arange(3) / WIN, counts))
