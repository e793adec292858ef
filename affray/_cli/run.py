"""Fight one battle, and tell it blow by blow.

A battle of more than 100 creatures is summed up round by round instead. Teams that the scenario gives to a human are
played by the tactical AI.
"""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from affray._battle.battle import Battle
from affray._battle.reports import Result
from affray._cli.arguments import add_json, add_scenario, add_seed, load_scenario, whole
from affray._cli.narration import narrate
from affray._cli.policies import add_ai, load_players
from affray._cli.progress import is_shown, progress_bar
from affray._cli.terminal import print_json, print_table, printable, say, warn
from affray._policies.players import Players, checked_players, has_bots, with_stock_ais
from affray._spec.names import quote
from affray.fastcore.errors import AffrayError

EXAMPLES = (
    "affray run duel",
    "affray run ford --seed 7 --battle 41",
    "affray run duel --set creatures.fencer.hp=80 --quiet",
    "affray run army --json",
)
MOST_NARRATED = 100
MOST_RECORDED = 2000  # A recording holds every event in memory.
MOST_ROWS = 20
MOST_NAMED = 20

Run = Callable[[Callable[[Battle], object] | None], Result]


def configure(parser: ArgumentParser) -> None:
    add_scenario(parser)
    add_seed(parser)
    parser.add_argument(
        "--battle", type=whole(0), default=0, metavar="K", help="fight battle K of the seed, as simulate numbers them"
    )
    add_ai(parser)
    telling = parser.add_mutually_exclusive_group()
    telling.add_argument("--quiet", action="store_true", help="print only how it ended")
    telling.add_argument("--narrate", action="store_true", help="tell every blow, however large the battle")
    parser.add_argument("--record", metavar="FILE", help="also write a replay, for the replay and play commands")
    add_json(parser)


def execute(arguments: Namespace) -> None:
    battle = Battle(load_scenario(arguments), arguments.seed, battle=arguments.battle)
    run = _assign_ais(battle, checked_players(battle.scenario, load_players(arguments)))
    if arguments.record:
        if battle._engine.count > MOST_RECORDED:
            raise AffrayError(
                f"--record is for up to {MOST_RECORDED:,} creatures, and this battle has {battle._engine.count:,}; "
                "its seed brings it back, in run or in play"
            )
        battle.record()
    told = not (arguments.json or arguments.quiet)
    narrated = told and (arguments.narrate or battle._engine.count <= MOST_NARRATED)
    if not arguments.json:
        number = f", battle {arguments.battle}" if arguments.battle else ""
        say(printable(f"{battle.scenario.name or arguments.scenario} (seed {arguments.seed}{number})"))
    if narrated:
        battle.subscribe(lambda event: narrate(event, battle.describe(event)))
        result, seconds = run(None), 0.0
    else:
        result, seconds, course = _fight(battle, run, told)
        if told:
            _print_course(battle, course)
    if arguments.record:
        battle.replay().save(arguments.record)
    if arguments.json:
        about = {"seed": arguments.seed, "battle": arguments.battle, "seconds": seconds}
        print_json(asdict(result) | about)
    else:
        _print_result(result, None if narrated else seconds)


def _assign_ais(battle: Battle, players: Players) -> Run:
    """Give each team its AI, and return what fights the battle."""
    for team in battle.teams:
        if team.name in players:
            ai = players[team.name]
            battle.set_ai(team.name, "human" if callable(ai) else ai)
        elif team.ai == "human":
            warn(f"the tactical AI stands in for the human who plays {quote(team.name)}")
            battle.set_ai(team.name, "tactical")
    if has_bots(players):
        from affray._policies.seating import seat

        seat(battle, players)
    elif any(map(callable, players.values())):
        return partial(_run_with_policies, battle, players)
    return battle.run


def _run_with_policies(battle: Battle, players: Players, progress: Callable[[Battle], object] | None) -> Result:
    """Fight a fresh battle, whose policies' teams are humans', with the choices that they make in a batch."""
    from affray._batch.jobs.policy_job import PolicyJob
    from affray.rl import suggest

    choices = iter(PolicyJob(with_stock_ais(battle.scenario, players), players).choices(battle.seed, battle.number))
    battle._advance(progress)
    while not battle.is_over:
        creature = battle._engine.acting()[0]
        battle.act(creature, suggest(battle, creature, lambda *_: [next(choices)]))
        battle._advance(progress)
    return battle.run(progress)


def _fight(battle: Battle, run: Run, told: bool) -> tuple[Result, float, dict[int, list[int]]]:
    """The result, the seconds that it took, and, if it is to be `told`, how many of each team stood in each round."""
    engine = battle._engine
    course = {0: engine.standing}
    smallest_loss = sum(course[0]) - max(course[0])  # All but one team must fall, unless a goal ends it sooner.

    def look(_: Battle) -> None:
        course[engine.round] = standing = engine.standing
        report(max(0, smallest_loss - sum(standing) + max(standing)))

    with progress_bar("fallen", smallest_loss or None) as report:
        start = time.perf_counter()
        result = run(look if told or is_shown() else None)
        return result, time.perf_counter() - start, course


def _print_course(battle: Battle, course: dict[int, list[int]]) -> None:
    names = [team.name for team in battle.teams]
    rounds = list(course)
    shown = dict.fromkeys([*rounds[:: -(-len(rounds) // MOST_ROWS)], rounds[-1]])
    say("\nStanding, as each round went on")
    print_table(
        [["round", *names], *([each or "start", *(f"{n:,}" for n in course[each][: len(names)])] for each in shown)],
        ">",
    )


def _print_result(result: Result, seconds: float | None) -> None:
    say(f"\n{printable(str(result))}")
    say(printable("Standing: " + ", ".join(f"{team} {count:,}" for team, count in result.survivors.items()) + "."))
    for unit in result.named[:MOST_NAMED]:
        state = f"{unit.hp} of {unit.max_hp} HP" if unit.status == "active" else unit.status
        say(printable(f"  {unit.name}: {state}"))
    if len(result.named) > MOST_NAMED:
        say(f"  and {len(result.named) - MOST_NAMED:,} more named units, which --json lists")
    if seconds is not None:
        say(f"{result.actions:,} actions in {seconds:.3g} s.")
