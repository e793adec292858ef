"""Play many battles between AIs, and print each team's win rate with its 95% confidence interval."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping

import affray
from affray._cli.arguments import add_json, add_scenario, add_seed, load_scenario, whole
from affray._cli.progress import progress_bar
from affray._cli.terminal import print_json, print_table, say

EXAMPLES = ("affray simulate duel -n 100000",)


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    parser.add_argument("-n", "--battles", type=whole(1), default=10_000, metavar="N", help="how many to play")
    parser.add_argument("--workers", type=whole(1), metavar="W", help="threads (default: one for each core)")
    add_seed(parser)
    add_json(parser)


def execute(arguments: Namespace) -> None:
    scenario = load_scenario(arguments)
    with progress_bar("battles", arguments.battles) as progress:
        result = affray.simulate(
            scenario, arguments.battles, seed=arguments.seed, workers=arguments.workers, progress=progress
        )
    if arguments.json:
        return print_json(result.to_dict())
    say(f"{result.battles:,} battles in {result.seconds:.2f} s, seed {result.seed}\n")
    print_table(
        [
            *(
                (name, f"{team.win_rate:.2%}", "{:.2%} to {:.2%}".format(*team.interval))
                for name, team in result.teams.items()
            ),
            ("(draw)", f"{result.draw_rate:.2%}", ""),
        ]
    )
    say(f"\nRounds: mean {result.rounds.mean:.1f}, at most {result.rounds.max}. Endings: {dict(result.reasons)}\n")
    print_table(
        (
            (
                name,
                kind,
                f"{each.survival:.1%}",
                f"{each.damage_dealt:.1f}",
                f"{each.damage_taken:.1f}",
                _uses(each.uses),
            )
            for name, team in result.teams.items()
            for kind, each in team.kinds.items()
        ),
        "<<>>><",
    )


def _uses(uses: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {count:.2f}" for name, count in uses.items())
