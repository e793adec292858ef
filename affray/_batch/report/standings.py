"""A tournament in sentences and tables, which the terminal and the report both show."""

from collections.abc import Iterator

from affray._batch.report.blocks import Paragraph, Table
from affray._batch.report.numbers import counted, share, span
from affray._batch.statistics.intervals import Estimate, is_clear
from affray._batch.studies.tournament import Tournament


def winner(result: Tournament) -> str:
    best, second, *_ = result.ratings
    lead = result.leads[best]
    size = f"by {lead.value:,.0f} Elo ({elo_span(lead)})"
    if is_clear(lead):
        return f"The strongest player is {best}: it leads {second} {size}."
    return f"These games do not tell {best} from {second}, which it leads {size}."


def pace(result: Tournament) -> str:
    games = 2 * result.battles * len(result.matches)
    resumed = f" ({2 * result.resumed:,} of them from the results file)" * bool(result.resumed)
    return (
        f"{games:,} games{resumed} of seed {result.seed}, in {result.seconds:.2f} s. Each two players met in "
        f"{counted(len(result.scenarios), 'scenario')}, for {counted(result.battles, 'battle')} on each side."
    )


def ratings(result: Tournament) -> Table:
    rows = []
    for rank, (name, rating) in enumerate(result.ratings.items(), 1):
        games, lead = result.standings[name], result.leads.get(name)
        counts = (f"{count:,}" for count in (games.wins, games.draws, games.losses))
        over = "" if lead is None else f"{elo(lead.value)} ({elo_span(lead)})"
        rows.append((str(rank), name, elo(rating.value), elo_span(rating), share(games.score.value), *counts, over))
    header = ("#", "player", "Elo", "95% interval", "score", "wins", "draws", "losses", "lead over the next")
    return Table(header, rows, "><>")


def cross_table(result: Tournament) -> Iterator[Paragraph]:
    rows = [
        (str(rank), name, *(share(row[other].score.value) if other in row else "·" for other in result.ratings))
        for rank, (name, row) in enumerate(result.cross_table.items(), 1)
    ]
    yield "Each row's score against each column. A win counts 1, and a draw a half."
    yield Table(("#", "player", *(f"v. {rank}" for rank, *_ in rows)), rows, "><>")


def matches(result: Tournament) -> Table:
    rows = []
    for index, match in enumerate(result.matches):
        scenario = result.scenarios[index * len(result.scenarios) // len(result.matches)]
        counts = (f"{count:,}" for count in (match.wins, match.draws, match.losses))
        score = share(match.score.value), span(*match.score[1:], 1)
        rows.append((scenario, match.first, match.second, *counts, *score, str(match.seed)))
    return Table(
        ("scenario", "player", "against", "wins", "draws", "losses", "score", "95% interval", "seed"), rows, "<<<>"
    )


def elo(points: float) -> str:
    return f"{round(points):+,}"


def elo_span(estimate: Estimate) -> str:
    return f"{elo(estimate.low)} to {elo(estimate.high)}"
