"""Find out which of two AIs is better.

Each battle is played twice from the same start, with the sides swapped, so an uneven scenario favours neither. The
score counts a win as 1 and a draw as a half, and has a 95% confidence interval.
"""

from argparse import ArgumentParser, Namespace

from affray._batch.studies.compare import Comparison, Standing, compare
from affray._cli.arguments import add_json, add_scenario, add_seed, load_scenario, whole
from affray._cli.batches import add_workers
from affray._cli.policies import FORMS, load_ai
from affray._cli.progress import progress_bar
from affray._cli.terminal import print_json, print_table, printable, say

EXAMPLES = ("affray compare duel tactical brute", "affray compare ford brute random -n 500 --seed 1 --json")


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("first", metavar="FIRST", help=FORMS)
    parser.add_argument("second", metavar="SECOND", help="likewise")
    parser.add_argument(
        "-n", "--battles", type=whole(1), default=10_000, metavar="N", help="how many on each side (default: 10,000)"
    )
    add_seed(parser)
    add_workers(parser)
    add_json(parser)


def execute(arguments: Namespace) -> None:
    scenario, first, second = load_scenario(arguments), load_ai(arguments.first), load_ai(arguments.second)
    options = {name: getattr(arguments, name) for name in ("seed", "workers", "cluster")}
    with progress_bar("battles", 2 * arguments.battles) as progress:
        result = compare(scenario, first, second, arguments.battles, progress=progress, **options)
    if arguments.json:
        print_json(result.to_dict() | {"first": arguments.first, "second": arguments.second})
        return
    names = {"first": arguments.first, "second": arguments.second}
    say(printable(f"{scenario.name or arguments.scenario}: {arguments.first} against {arguments.second}"))
    say(f"{result.battles:,} on each side in {result.seconds:.2f} s, seed {result.seed}\n")
    print_table(
        [
            (f"{arguments.first} as", "wins", "draws", "losses", "score", "95% interval"),
            *(_row(name, standing) for name, standing in result.sides.items()),
            _row("both sides", result),
        ]
    )
    say()
    say(printable(f"{names[result.better]} is better." if result.better else "Neither is shown to be better."))


def _row(label: str, standing: Standing | Comparison) -> tuple[str, ...]:
    value, low, high = standing.score
    counts = (f"{count:,}" for count in (standing.wins, standing.draws, standing.losses))
    return label, *counts, f"{value:.2%}", f"{low:.2%} to {high:.2%}"
