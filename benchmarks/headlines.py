"""The README's share of the figures."""

from collections.abc import Iterator

from benchmarks.measuring import Figure
from benchmarks.results import Results
from benchmarks.tables import amount, as_markdown, number

GROUPS = ("bundled", "search", "subscriber", "start", "skirmish", "dice")
"""Those that it draws on."""


def speed_section(results: Results) -> str:
    """From results that have all the GROUPS."""
    figures = results.groups["bundled"]
    fights = [
        [*battles.work.split(": ", 1), number(battles.median), number(actions.median)]
        for battles, actions in zip(figures[::2], figures[1::2], strict=True)
    ]
    return "\n\n".join(
        [
            f"`simulate` plays the bundled scenarios at these rates, on one core ({results.machine['processor']}):",
            as_markdown([["scenario", "fight", "battles/s", "actions/s"], *fights]),
            as_markdown([["other work", "figure", "beside"], *_other_rows(results)]),
        ]
    )


def _other_rows(results: Results) -> Iterator[list[str]]:
    def find(group: str, work: str, side: str) -> list[Figure]:
        """It is empty if that side was skipped."""
        return [each for each in results.groups[group] if work in each.work and each.side == side and each.samples]

    def row(label: str, group: str, work: str, side: str, peers: dict[str, str]) -> Iterator[list[str]]:
        ratios = [
            f"{amount(each)} {words}" for peer, words in peers.items() for each in find(group, work, f"{side} ÷ {peer}")
        ]
        yield from ([label, amount(each), "; ".join(ratios)] for each in find(group, work, side))

    peers = {"tactical": "the time of `tactical`"}
    yield from row("`ford`, one team on the `search` AI", "search", "ford", "search", peers)
    peers = {"none": "the time with none"}
    yield from row("`ford`, with a subscriber to `Fell`", "subscriber", "ford", "Fell", peers)
    peers = {"bare Python": "the time of bare Python"}
    yield from row("`affray run duel`, in a new process", "start", "start-up", "affray run duel", peers)
    peers = {"Python on esper": "plain Python on esper", "bare C": "bare C with every number a constant"}
    yield from row("The simplest fight: 4 v 4, brute AI; swords, open field", "skirmish", "brute", "affray", peers)
    path = "affray, AVX2" if results.machine["AVX2"] == "yes" else "affray, portable"
    peers = {"NumPy, table": "NumPy with a table of totals", "NumPy": "NumPy die by die"}
    yield from row("10d10 in bulk", "dice", "10d10", path, peers)
