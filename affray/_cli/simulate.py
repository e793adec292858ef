"""Play many battles between AIs, and print each team's win rate, with its 95% confidence interval, and its losses."""

from argparse import ArgumentParser, Namespace

from affray._batch.report.players import under_each_ai
from affray._batch.report.text import details
from affray._batch.studies.simulate import BATTLES, battles_under, simulate
from affray._cli.arguments import add_scenario, load_scenario
from affray._cli.batches import add_batch, batch_options, fraction, present
from affray._spec.ais import STOCK_AIS

EXAMPLES = (
    "affray simulate duel -n 100000",
    "affray simulate duel --target-error 0.5% --set creatures.reaver.hp=70",
    "affray simulate duel --each-ai",
    "affray simulate ford --out ford.parquet --report ford.html",
)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument(
        "--target-error",
        type=fraction,
        metavar="E",
        help="stop once every rate is known to within E, such as 0.005 or 0.5%%; N is then the most to play",
    )
    parser.add_argument("--details", action="store_true", help="also list weapons and techniques, and hits by part")
    parser.add_argument(
        "--each-ai",
        action="store_true",
        help="show how far the verdict depends on the players: play it again under each stock AI "
        "(search plays a hundredth of the battles, but at least 100)",
    )
    add_batch(parser, None, f"how many to play (default: {BATTLES:,})", rows=True)


def execute(arguments: Namespace) -> None:
    scenario = load_scenario(arguments)
    battles, error, each_ai = arguments.battles or BATTLES, arguments.target_error, arguments.each_ai
    total = battles + sum(battles_under(ai, battles) for ai in STOCK_AIS if each_ai)
    with batch_options(arguments, None if error else total) as options:
        result = simulate(scenario, arguments.battles, target_error=error, each_ai=each_ai, **options)
    present(arguments, result, *(details(result) if arguments.details else ()), *under_each_ai(result))
