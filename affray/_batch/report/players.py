"""How far a simulation's verdict depends on who plays."""

from collections.abc import Iterator, Mapping

from affray._batch.report.blocks import Paragraph, Table
from affray._batch.report.numbers import listed, share, span
from affray._batch.statistics.summary import Simulation

MOST_NAMED = 4


def under_each_ai(result: Simulation) -> Iterator[Paragraph]:
    if not (runs := result.by_ai):
        return
    held = list(result._origin.ais)
    yield _dependence(runs)
    rows = [
        (
            ai,
            f"{run.battles:,}",
            *(f"{share(team.win_rate)} ({span(*team.interval, 1)})" for team in run.teams.values()),
            share(run.draw_rate),
            f"{run.rounds.mean:.1f}",
        )
        for ai, run in runs.items()
    ]
    title = f"AI of all but {listed(held, MOST_NAMED)}" if held else "AI of every team"
    yield Table((title, "battles", *result.teams, "(draws)", "rounds"), rows, "<>")


def _dependence(runs: Mapping[str, Simulation]) -> str:
    """It speaks of the team whose rate moves most; of two that mirror each other, the first."""
    teams = list(next(iter(runs.values())).teams)

    def rates(team: str) -> dict[str, float]:
        return {ai: run.teams[team].win_rate for ai, run in runs.items()}

    team = max(teams, key=lambda team: round(max(rates(team).values()) - min(rates(team).values()), 9))
    least, most = (pick(runs, key=rates(team).__getitem__) for pick in (min, max))
    if runs[least].teams[team].interval[1] >= runs[most].teams[team].interval[0]:
        opening = "These battles show no clear effect of the players"
    elif len({name for run in runs.values() if (name := _favourite(run)) is not None}) > 1:
        opening = "The favourite depends on the players"
    else:
        opening = "The odds depend on the players"
    if least == most:
        return f"{opening}: team {team} wins {share(rates(team)[most])} under each AI."
    ends = (f"{share(rates(team)[ai])} under {ai}" for ai in (least, most))
    return f"{opening}: team {team} wins from {' to '.join(ends)}."


def _favourite(run: Simulation) -> str | None:
    """The team that clearly wins most. Allies share their wins and their margin, and go by the first of them."""
    best = max(run.teams, key=lambda name: run.teams[name].wins)
    leader = run.teams[best]
    rivals = [team for team in run.teams.values() if (team.wins, team.margin) != (leader.wins, leader.margin)]
    return best if rivals and all(team.interval[1] < leader.interval[0] for team in rivals) else None
