"""What a page says, and in what order."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from affray._batch.report import losses, maps, plots, standings, text
from affray._batch.report.blocks import Block, Code, Folded, Heading, Items, Paragraph, Table, Verdict
from affray._batch.report.commands import UNSAVED, UNTYPED, battles_to_watch, source_of
from affray._batch.report.foundations import about_ai, foundations, warnings_of
from affray._batch.report.numbers import counted
from affray._batch.report.players import under_each_ai
from affray._batch.report.text import Study
from affray._batch.report.verdicts import verdict
from affray._batch.statistics.summary import Simulation
from affray._batch.studies.balance import Balance
from affray._batch.studies.sweep import Sweep
from affray._batch.studies.tournament import Tournament
from affray._batch.studies.weights import Weights

MOST_ROWS = 40  # A longer table is folded.
LONGEST_SCENARIO = 100_000  # Characters of JSON, for a scenario that has no file.

_TITLES = {Simulation: "Who wins", Sweep: "Sweep", Weights: "What each stat is worth", Balance: "Balance"}


def outline(results: Sequence[Study | Tournament]) -> Iterator[Block]:
    studies: list[Study] = []
    for result in results:
        if isinstance(result, Tournament):
            yield from _studies(studies) if studies else ()
            yield from [Heading("A tournament", 2)] * (result is not results[0])
            yield from _tournament(result)
            studies = []
        else:
            studies.append(result)
    yield from _studies(studies) if studies else ()


def _tournament(result: Tournament) -> Iterator[Block]:
    yield Verdict(standings.winner(result))
    yield from (Heading("Ratings", 2), standings.pace(result), plots.ratings_plot(result), standings.ratings(result))
    yield (
        "The ratings average 0. A lead of 100 Elo is expected to score 64%, and one of 400 to score 91%. Whether two "
        "players differ is told by the interval of the lead, and not by whether their own intervals overlap."
    )
    yield from (Heading("Cross table", 2), *standings.cross_table(result))
    yield from (Heading("Matches", 2), *_folded([standings.matches(result)]))
    yield Heading("What this rests on", 2)
    yield Items([(name, f"{ai}. " * (ai != name) + about_ai(ai)) for name, ai in result.players.items()])
    for name, origin in zip(result.scenarios, result._origins, strict=True):
        warned = f" ({counted(len(found), 'warning')})" if (found := warnings_of(origin)) else ""
        yield Folded(name + warned, list(foundations(origin, with_ais=False)))


def _studies(results: Sequence[Study]) -> Iterator[Block]:
    """Results that follow one another, and rest on the same, share their foundations."""
    first = results[0]
    yield from _verdict(first)
    if description := " ".join(first.scenario.description.split()):
        yield description
    for group in (list(each) for _, each in groupby(results, _footing)):
        for result in group:
            other = f": {result.scenario.name}" if result.scenario.name != first.scenario.name else ""
            yield Heading(_TITLES[type(result)] + other, 2)
            if result is not first:
                yield from _verdict(result)
            yield from _simulation(result) if isinstance(result, Simulation) else _study(result)
        yield Heading("What this rests on", 2)
        if not all(isinstance(result, Simulation) for result in group):
            yield "This is the scenario as it was before a study varied it."
        yield from foundations(group[0]._origin.warned(*(each for result in group for each in result._origin.warnings)))


def _footing(result: Study) -> object:
    origin = result._origin
    return origin.scenario, origin.scenario._document, origin.ais, origin.setup


def _verdict(result: Study) -> Iterator[Block]:
    yield Verdict(verdict(result))
    if isinstance(result, Simulation) and result.by_ai:
        yield next(under_each_ai(result))
    if found := warnings_of(result._origin):
        yield f"This comes with {counted(len(found), 'warning')}, under “What this rests on”."


def _simulation(result: Simulation) -> Iterator[Block]:
    yield from (text.pace(result), plots.rates_plot(result), text.rates(result))
    if result.by_ai:
        _, table = under_each_ai(result)
        yield from (Heading("Under each AI"), plots.each_ai_plot(result.by_ai), table)
    if teams := losses.losses_by_team(result):
        yield Heading("Losses")
        yield (
            "A creature falls if it is out of the fight at the end: dead, dying or unconscious. One that goes down may "
            "be raised again. The brackets hold 95% intervals."
        )
        yield losses.risks(result)
        yield plots.losses_plot(teams)
        yield from losses.distributions(result)
    yield Heading("Creatures")
    yield from _folded(text.survival(result))
    details = list(text.details(result))
    yield Folded("Weapons, techniques and hits by body part" if details[1:] else "Weapons and techniques", details)
    yield Heading("The course of the battles")
    yield text.lengths(result)
    yield plots.rounds_plot(result)
    yield from maps.maps(result)
    yield Heading("Battles to watch")
    yield from _to_watch(result)


def _to_watch(result: Simulation) -> Iterator[Block]:
    origin = result._origin
    if origin.setup:
        yield "Each line of Python fights one of these battles again. No command can, since they had a setup."
        yield from battles_to_watch(result)
        return
    is_saved = source_of(origin.scenario) is not None
    folder = (
        "the folder where these battles were played" if is_saved else f"a folder that has the scenario as {UNSAVED}"
    )
    yield f"Each command fights one of these battles again, and tells it. Run it from {folder}."
    if any(ai.endswith("()") for ai in origin.ais.values()):
        yield f"Put the function's file and name in place of {UNTYPED}."
    yield from battles_to_watch(result)
    if not is_saved:
        saved = json.dumps(origin.scenario.to_dict())
        how = f'pathlib.Path("{UNSAVED}").write_text(json.dumps(scenario.to_dict()))'
        yield Folded(UNSAVED, [Code("", saved) if len(saved) <= LONGEST_SCENARIO else Code("To write it", how)])


def _study(result: Sweep | Weights | Balance) -> Iterator[Block]:
    opening, *rest = text.overview(result)
    yield from (opening, *plots.study_plots(result), *_folded(rest))


def _folded(paragraphs: Iterable[Paragraph]) -> Iterator[Block]:
    for each in paragraphs:
        rows = len(each.rows) if isinstance(each, Table) else 0
        yield Folded(f"All {rows:,} rows", [each]) if rows > MOST_ROWS else each
