"""Rate several AIs: each two meet in each scenario, and play every battle from both sides.

It prints Elo ratings with 95% confidence intervals, and a cross table.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from math import comb

from affray._batch.report import standings
from affray._batch.report.page import write_report
from affray._batch.studies.tournament import BATTLES, tournament
from affray._cli.arguments import add_overrides, load_scenario
from affray._cli.batches import add_batch, batch_options, print_paragraphs
from affray._cli.policies import FORMS, load_ai, split_ai
from affray._cli.terminal import print_json
from affray._spec.ais import STOCK_AIS
from affray.fastcore.errors import AffrayError

EXAMPLES = (
    "affray tournament duel ford --players tactical brute random -n 200",
    "affray tournament duel --players old=tactical new=mine.py:bot --out games.csv --report ratings.html",
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "scenarios", metavar="SCENARIO", nargs="+", help="TOML or JSON files, or the names of bundled scenarios"
    )
    parser.add_argument(
        "--players",
        nargs="+",
        action="extend",
        metavar="[NAME=]AI",
        help=f"two or more of: {FORMS} (default: the stock AIs)",
    )
    add_overrides(parser)
    add_batch(parser, BATTLES, f"how many on each side, in each match (default: {BATTLES:,})", rows=True, ai=False)


def execute(arguments: Namespace) -> None:
    typed = _typed_players(arguments.players or STOCK_AIS)
    scenarios = [load_scenario(arguments, each) for each in arguments.scenarios]
    players = {name: load_ai(text) for name, text in typed.items()}
    with batch_options(arguments, 2 * arguments.battles * len(scenarios) * comb(len(players), 2)) as options:
        result = tournament(scenarios, players, arguments.battles, **options)
    result = replace(result, players={name: typed[name] for name in result.players})
    try:
        if arguments.json:
            print_json(result.to_dict())
        else:
            tables = standings.ratings(result), *standings.cross_table(result)
            print_paragraphs([standings.winner(result), standings.pace(result), *tables])
    finally:  # A pipe that closes early must not cost the report.
        if arguments.report is not None:
            write_report(arguments.report, result)


def _typed_players(words: Sequence[str]) -> dict[str, str]:
    """Each AI as it was typed, by the player's name."""
    typed = {}
    for word in words:
        name, equals, ai = (each.strip() for each in split_ai(word))
        name, ai = (name, ai) if equals else (word.strip(), word.strip())
        if name in typed:
            raise AffrayError(f"two players are called {name!r}; name one, as in other={ai}")
        typed[name] = ai
    return typed
