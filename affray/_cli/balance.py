"""Find the value of a path that brings a team to a wanted win rate, or to a wanted chance of losing nobody.

The path leads to a whole number, such as a count of units, or to dice, whose constant is then varied.
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from affray._batch.studies.balance import BATTLES, balance
from affray._cli.arguments import add_scenario, load_scenario
from affray._cli.batches import RANGE, add_batch, batch_options, fraction, present

EXAMPLES = (
    "affray balance duel creatures.reaver.hp",
    "affray balance ford teams.raiders.units.orc --team militia --target 70%",
    "affray balance dragon creatures.dragon.hp --no-losses --target 50%",
)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("path", metavar="PATH", help="the value to vary, such as creatures.ogre.hp")
    parser.add_argument("--team", help="whose rate (default: the first)")
    parser.add_argument("--target", type=fraction, default=0.5, metavar="RATE", help="such as 0.7 (default: 50%%)")
    parser.add_argument("--no-losses", action="store_true", help="aim at the chance that none of the team falls")
    parser.add_argument("--within", type=_range, metavar="LOW..HIGH", help="the numbers to search")
    add_batch(parser, BATTLES, f"how many check each of the two values found (default: {BATTLES:,})")


def execute(arguments: Namespace) -> None:
    scenario = load_scenario(arguments)
    with batch_options(arguments, None) as options:
        result = balance(
            scenario,
            arguments.path,
            arguments.battles,
            team=arguments.team,
            target=arguments.target,
            measure="no_losses" if arguments.no_losses else "win_rate",
            within=arguments.within,
            **options,
        )
    present(arguments, result)


def _range(text: str) -> tuple[int, int]:
    match = RANGE.fullmatch(text)
    if not match or match[3]:
        raise ArgumentTypeError(f"expected LOW..HIGH, such as 20..200, not {text!r}")
    return int(match[1]), int(match[2])
