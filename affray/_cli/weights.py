"""Rank what +1 in each stat is worth to a team, by playing the same battles with and without it.

It also says which stats really differ from one another.
"""

from argparse import ArgumentParser, Namespace

from affray._batch.studies.creature_stats import STEPS
from affray._batch.studies.weights import BATTLES, weights
from affray._cli.arguments import add_scenario, load_scenario, whole
from affray._cli.batches import add_batch, batch_options, present

EXAMPLES = (
    "affray weights duel --team blue",
    "affray weights ford --creature archer --stat attack --stat hp=5 --stat teams.militia.units.archer",
)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("--team", help="whose stats and whose results (default: the first)")
    parser.add_argument("--creature", metavar="KIND", help="raise the stats of this kind alone (default: of all)")
    parser.add_argument(
        "--stat",
        action="append",
        type=_stat,
        dest="stats",
        metavar="STAT[=STEP]",
        help=f"a path to a number or dice, or one of {', '.join(STEPS)} (default: all of these); repeatable",
    )
    add_batch(parser, BATTLES, f"how many to play for each stat (default: {BATTLES:,})")


def execute(arguments: Namespace) -> None:
    scenario = load_scenario(arguments)
    stats = arguments.stats and dict(arguments.stats)
    with batch_options(arguments, arguments.battles * (1 + len(stats or STEPS))) as options:
        result = weights(
            scenario, arguments.battles, team=arguments.team, creature=arguments.creature, stats=stats, **options
        )
    present(arguments, result)


def _stat(text: str) -> tuple[str, int | None]:
    name, _, step = text.rpartition("=")
    return (name, whole(-(10**6), 10**6)(step)) if name and '"' not in step else (text, None)
