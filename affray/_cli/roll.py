"""Roll dice, or show their exact odds.

Dice are written as in 2d6+3, d%, 4d6kh3 (keep the highest three) or 2d20kl1 (keep the lowest).
They can be rerolled (2d6r1), explode (1d6!) and be calculated with: "2*(1d8+3)". Quote what a shell would read.
"""

from argparse import ArgumentParser, Namespace
from array import array

from affray._cli.arguments import add_json, add_seed, whole
from affray._cli.histogram import print_histogram
from affray._cli.terminal import complain, print_json, say, warn
from affray.fastcore.dice.lanes import expand_seed, fill_rolls
from affray.fastcore.dice.notation import Dice, parse_dice
from affray.fastcore.errors import AffrayError

EXAMPLES = ("affray roll d20+5", "affray roll 4d6kh3 -n 6 --seed 1", "affray roll 2d6+1d4 --stats")
MAX_ROLLS = 10_000_000


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("dice", metavar="DICE", nargs="+", help="what to roll; spaces need no quotes")
    parser.add_argument("-n", type=whole(1, MAX_ROLLS), default=1, help="how many times, one to a line (default: 1)")
    parser.add_argument("--stats", action="store_true", help="also show the exact range, mean and distribution")
    add_seed(parser)
    add_json(parser)


def execute(arguments: Namespace) -> None:
    dice = parse_dice(" ".join(arguments.dice))
    rolls = array("i", [0]) * arguments.n  # Not NumPy's, whose import would triple the time for one roll.
    fill_rolls(rolls, expand_seed(arguments.seed), dice)
    if arguments.json:
        stats = {"min": dice.minimum, "max": dice.maximum, "mean": _mean(dice)} if arguments.stats else {}
        print_json({"dice": str(dice), "seed": arguments.seed, "rolls": rolls.tolist()} | stats)
        return
    complain(f"{dice}, seed {arguments.seed}")  # Standard output holds only the rolls, for pipes.
    print("\n".join(map(str, rolls)))
    if arguments.stats:
        _print_stats(dice)


def _mean(dice: Dice) -> float:
    if dice.mean_is_exact:
        return dice.mean
    from affray._distribution import Distribution

    try:
        return Distribution.of(dice).mean
    except AffrayError as error:
        warn(f"the mean is only an estimate: {error}")
        return dice.mean


def _print_stats(dice: Dice) -> None:
    from affray._distribution import Distribution

    say(f"\nmin {dice.minimum}, max {dice.maximum}, mean {round(_mean(dice), 4):.12g}\n")
    try:
        print_histogram(Distribution.of(dice).as_dict(), "total")
    except AffrayError as error:
        warn(f"no histogram: {error}")
