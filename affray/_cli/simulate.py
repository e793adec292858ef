"""Play many battles between AIs, and print each team's win rate, with its 95% confidence interval, and its losses."""

from argparse import ArgumentParser, Namespace

from affray._batch.report.text import details
from affray._batch.studies.simulate import BATTLES, simulate
from affray._cli.arguments import add_scenario, load_scenario
from affray._cli.batches import add_batch, batch_options, fraction, present

EXAMPLES = (
    "affray simulate duel -n 100000",
    "affray simulate duel --target-error 0.5% --set creatures.reaver.hp=70",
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
    add_batch(parser, None, f"how many to play (default: {BATTLES:,})", rows=True)


def execute(arguments: Namespace) -> None:
    scenario = load_scenario(arguments)
    with batch_options(arguments, None if arguments.target_error else arguments.battles or BATTLES) as options:
        result = simulate(scenario, arguments.battles, target_error=arguments.target_error, **options)
    present(arguments, result, *(details(result) if arguments.details else ()))
