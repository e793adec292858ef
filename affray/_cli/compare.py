"""Find out which of two AIs is better.

Each battle is played twice from the same start, with the sides swapped, so an uneven scenario favours neither. The
score counts a win as 1 and a draw as a half, and has a 95% confidence interval. With --sprt it stops as soon as a
sequential test is decided.
"""

from argparse import ArgumentParser, Namespace

from affray._batch.report.standings import elo, elo_span
from affray._batch.statistics.matches import Standing
from affray._batch.statistics.sequential import SequentialTest
from affray._batch.studies.compare import Comparison, compare
from affray._cli.arguments import add_scenario, load_scenario
from affray._cli.batches import add_batch, batch_options, fraction
from affray._cli.policies import FORMS, load_ai
from affray._cli.terminal import print_json, print_table, printable, say
from affray.fastcore.errors import AffrayError

EXAMPLES = (
    "affray compare duel tactical brute",
    "affray compare ford brute random -n 500 --seed 1 --json",
    "affray compare duel tactical brute --sprt 0 20",
)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("first", metavar="FIRST", help=FORMS)
    parser.add_argument("second", metavar="SECOND", help="likewise")
    add_batch(parser, 10_000, "how many on each side (default: 10,000)", rows=True, report=False, ai=False)
    parser.add_argument(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("ELO0", "ELO1"),
        help="stop once it is clear whether FIRST leads by ELO0 or by ELO1; N is then the most to play",
    )
    for flag, wrong in (("--alpha", "ELO1"), ("--beta", "ELO0")):
        meaning = f"with --sprt, the chance of wrongly accepting {wrong} (default: 5%%)"
        parser.add_argument(flag, type=fraction, metavar="P", help=meaning)


def execute(arguments: Namespace) -> None:
    scenario, first, second = load_scenario(arguments), load_ai(arguments.first), load_ai(arguments.second)
    terms = {name: value for name in ("sprt", "alpha", "beta") if (value := getattr(arguments, name)) is not None}
    if terms and "sprt" not in terms:
        raise AffrayError("--alpha and --beta are for a sequential test; add --sprt ELO0 ELO1")
    with batch_options(arguments, None if terms else 2 * arguments.battles) as options:
        result = compare(scenario, first, second, arguments.battles, **terms, **options)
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
    say(f"\nThat is {elo(result.elo.value)} Elo ({elo_span(result.elo)}).")
    if test := result.sprt:
        say(f"Sequential test: the log likelihood ratio is {test.llr:.2f} (bounds {test.lower:.2f}, {test.upper:.2f}).")
        say(printable(_conclusion(test, arguments.first)))
    else:
        say(printable(f"{names[result.better]} is better." if result.better else "Neither is shown to be better."))


def _conclusion(test: SequentialTest, first: str) -> str:
    if test.accepted is None:
        return "The battles ran out before it was decided; a larger -n goes further."
    taken, refused = (test.elo1, test.elo0) if test.accepted == "H1" else (test.elo0, test.elo1)
    return f"{test.accepted} is accepted: the lead of {first} is nearer {taken:+g} Elo than {refused:+g}."


def _row(label: str, standing: Standing | Comparison) -> tuple[str, ...]:
    value, low, high = standing.score
    counts = (f"{count:,}" for count in (standing.wins, standing.draws, standing.losses))
    return label, *counts, f"{value:.2%}", f"{low:.2%} to {high:.2%}"
