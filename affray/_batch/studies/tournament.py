"""Every player against every other, in several scenarios."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, product

import numpy as np

from affray._batch.arguments import Progress, Setup, battle_count, setup_name
from affray._batch.files.match_file import MatchFile
from affray._batch.jobs.match_job import MatchJob
from affray._batch.origin import Origin, typed_form
from affray._batch.statistics.chunks import Integers
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.matches import Standing, pairs_of, pentanomial, standing_of
from affray._batch.statistics.ratings import rate_players
from affray._batch.statistics.stopping import StoppingRule
from affray._batch.statistics.summary import StudyResult
from affray._batch.studies.compare import Comparison, match_options, play_match
from affray._batch.workers import start_workers
from affray._compile import compile_scenario
from affray._policies.players import AI, checked_ai, name_of
from affray._scenario import ScenarioLike, as_scenario
from affray._spec.model import FrozenDict
from affray._spec.names import printable, quote
from affray.fastcore.errors import AffrayError
from affray.spec import Scenario

BATTLES = 1_000
MOST_PLAYERS = 64
MOST_MATCHES = 10_000


@dataclass(frozen=True, slots=True)
class Tournament(StudyResult):
    """The result of `tournament`. Tables by player run from the best to the worst, and intervals are 95% ones."""

    scenarios: tuple[str, ...]  # Their names, numbered where they would be the same.
    players: Mapping[str, str]  # The AI of each.
    seed: int
    battles: int  # In each match. Each was played twice.
    ratings: Mapping[str, Estimate]  # In Elo points, with a mean of 0.
    leads: Mapping[str, Estimate]  # Each player's rating less the next one's.
    standings: Mapping[str, Standing]  # Over all its games.
    cross_table: Mapping[str, Mapping[str, Standing]]  # By player, then opponent, over all the scenarios.
    matches: tuple[Comparison, ...] = field(repr=False)  # By scenario, then players in the order given.
    seconds: float = field(compare=False)
    resumed: int = field(compare=False)  # Battles that `out` already held, in all the matches.
    _origins: tuple[Origin, ...] = field(repr=False, compare=False)  # By scenario.


def tournament(
    scenarios: ScenarioLike | Iterable[ScenarioLike] | Mapping[str, ScenarioLike],
    players: Mapping[str, AI] | Iterable[AI],
    battles: int = BATTLES,
    *,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    cluster: object = None,
    setup: Setup | None = None,
    progress: Progress | None = None,
) -> Tournament:
    """Have each two players meet in each scenario, in a match as `compare` plays it, and rate them.

    scenarios: one, a list, or several by name. Each has two sides.
    players: stock AIs' names, Bots and policy functions, by name or in a list.
    battles: in each match. Match M, from 0, plays those of the seed `seed + M`, each from both sides.

    The other arguments are as in `simulate`; `progress` counts games. Raises as `compare` does.
    """
    fields, ais, battles = _named_scenarios(scenarios), _named_players(players), battle_count(battles)
    options = match_options(workers, cluster, progress, setup, ais)
    schedule = list(product(fields, combinations(ais, 2)))
    if len(schedule) > MOST_MATCHES:
        raise AffrayError(f"a tournament has at most {MOST_MATCHES:,} matches, and this one has {len(schedule):,}")
    for name, scenario in fields.items():
        try:
            MatchJob(scenario, "tactical", "tactical", setup)
        except AffrayError as error:
            error.add_note(printable(f"This was in the scenario {name}."))
            raise
    variants = [(fields[name], {"first": one, "second": other, "scenario": name}) for name, (one, other) in schedule]
    rule, played = StoppingRule(battles, None, compile_scenario(variants[0][0])), []
    with (
        MatchFile(out, variants, seed, rule, options.names) as results,
        start_workers(options, wants_rows=out is not None, done=results.done) as pool,
    ):
        resumed, start = results.battles, time.perf_counter()
        for match, (name, (one, other)) in enumerate(schedule):
            try:
                job = MatchJob(fields[name], ais[one], ais[other], setup)
                played.append(play_match(job, pool, rule, results, match, one, other))
            except Exception as error:
                error.add_note(printable(f"The match was {one} against {other}, in {name}."))
                raise
        seconds = time.perf_counter() - start
    names = list(ais)
    met = np.reshape([pairs_of(totals) for totals in results.totals], (len(fields), -1, 3, 3)).sum(axis=0)
    rated = rate_players(np.array([pentanomial(pairs) for pairs in met]), len(names))
    ranks = sorted(range(len(names)), key=lambda player: -rated.rating(player).value)
    table = _from_both_views(met, len(names))
    return Tournament(
        scenarios=tuple(fields),
        players=FrozenDict({names[each]: typed_form(ais[names[each]]) for each in ranks}),
        seed=results.seed,
        battles=battles,
        ratings=FrozenDict({names[each]: rated.rating(each) for each in ranks}),
        leads=FrozenDict({names[each]: rated.lead(each, below) for each, below in pairwise(ranks)}),
        standings=FrozenDict({names[each]: standing_of(table[each].sum(axis=0)) for each in ranks}),
        cross_table=FrozenDict(
            (names[each], FrozenDict({names[foe]: standing_of(table[each, foe]) for foe in ranks if foe != each}))
            for each in ranks
        ),
        matches=tuple(played),
        seconds=seconds,
        resumed=resumed,
        _origins=tuple(Origin(each, {}, setup_name(setup), tuple(results.warnings)) for each in fields.values()),
    )


def _from_both_views(met: Integers, players: int) -> Integers:
    """The pairs by player and opponent."""
    table = np.zeros((players, players, 3, 3), np.int64)
    firsts, seconds = np.triu_indices(players, 1)
    table[firsts, seconds], table[seconds, firsts] = met, met[:, ::-1, ::-1]
    return table


def _named_scenarios(given: object) -> dict[str, Scenario]:
    if isinstance(given, Mapping):
        _demand_names("scenario", given)
        named = {name: as_scenario(each) for name, each in given.items()}
    else:
        is_one = isinstance(given, str | Scenario) or not isinstance(given, Iterable)
        scenarios = [as_scenario(each) for each in ([given] if is_one else given)]  # type: ignore[attr-defined]
        named = dict(zip(_told_apart([each.name or "scenario" for each in scenarios]), scenarios, strict=True))
    if not named:
        raise AffrayError("a tournament needs at least one scenario")
    return named


def _named_players(given: object) -> dict[str, AI]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise AffrayError(f'players are a list of AIs, or AIs by name as in {{"old": "brute"}}; not {quote(given)}')
    if isinstance(given, Mapping):
        _demand_names("player", given)
        named = {name: checked_ai(ai) for name, ai in given.items()}
    else:
        ais = list(map(checked_ai, given))
        named = dict(zip(_told_apart(list(map(name_of, ais))), ais, strict=True))
    if not 2 <= len(named) <= MOST_PLAYERS:
        raise AffrayError(f"a tournament has from 2 to {MOST_PLAYERS} players, not {len(named):,}")
    return named


def _demand_names(noun: str, named: Mapping[object, object]) -> None:
    for name in named:
        if not (isinstance(name, str) and name.strip()):
            raise AffrayError(f"a {noun}'s name is some text, not {quote(name)}")


def _told_apart(names: Sequence[str]) -> list[str]:
    """A name that comes again gets the next number that is free."""
    taken, numbers, apart = set(names), Counter[str](), []
    for name in names:
        numbers[name] += 1
        while numbers[name] > 1 and f"{name} #{numbers[name]}" in taken:
            numbers[name] += 1
        apart.append(name if numbers[name] == 1 else f"{name} #{numbers[name]}")
    return apart
