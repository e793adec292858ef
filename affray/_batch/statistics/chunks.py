"""A chunk of consecutive battles, and totals that add up to the same however a batch was cut into chunks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray.systems.engine import COLUMNS_PER_TEAM, BatchResults, Column

Integers = NDArray[np.int64]

DRAW = -1
LOSS_COLUMNS = {
    "fallen": Column.FALLEN,
    "dead": Column.LEFT_DEAD,
    "dying": Column.LEFT_DYING,
    "went_down": Column.WENT_DOWN,
}


@dataclass(slots=True)
class Totals:
    """All that is kept of some battles. It is whole numbers throughout, and does not grow with their count."""

    battles: int = 0
    digest: int = 0
    tallies: dict[str, Integers] = field(default_factory=dict)
    sums: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[tuple[int, int]] = field(default_factory=Counter)  # By winner and rounds.
    firsts: dict[tuple[int, int], int] = field(default_factory=dict)  # The first battle of each of `outcomes`.
    extremes: dict[str, tuple[int, int]] = field(default_factory=dict)  # The lowest score, and its first battle.
    losses: Counter[tuple[int, str, int]] = field(default_factory=Counter)  # Battles, by team, loss and creatures.
    places: Counter[int] = field(default_factory=Counter)  # The fallen, by `BatchResults.places_of_fallen`.

    @property
    def has_losses(self) -> bool:
        """Whether `losses` and `places` cover all the battles. Files of format 1 began without them."""
        return sum(count for key, count in self.losses.items() if key[:2] == (0, "fallen")) == self.battles

    def add(self, other: "Totals") -> None:
        self.battles += other.battles
        self.digest = (self.digest + other.digest) % 2**64
        self.sums.update(other.sums)
        self.outcomes.update(other.outcomes)
        self.losses.update(other.losses)
        self.places.update(other.places)
        for name, counts in other.tallies.items():
            self.tallies[name] = self.tallies.get(name, 0) + counts
        for outcome, battle in other.firsts.items():
            self.firsts[outcome] = min(battle, self.firsts.get(outcome, battle))
        for name, extreme in other.extremes.items():
            self.extremes[name] = min(extreme, self.extremes.get(name, extreme))

    def wins(self, winners: list[int]) -> int:
        return sum(count for (winner, _), count in self.outcomes.items() if winner in winners)

    def to_dict(self) -> dict[str, Any]:
        """For JSON. A tally becomes its length, the places that are not 0, and their values."""
        return {
            "battles": self.battles,
            "digest": self.digest,
            "tallies": {
                name: [len(counts), np.flatnonzero(counts).tolist(), counts[counts != 0].tolist()]
                for name, counts in self.tallies.items()
            },
            "sums": dict(self.sums),
            "outcomes": [[*outcome, count, self.firsts[outcome]] for outcome, count in self.outcomes.items()],
            "records": self.extremes,
            "losses": [[*key, count] for key, count in self.losses.items()],
            "places": [list(self.places), list(self.places.values())],
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Totals":
        totals = cls(data["battles"], data["digest"], sums=Counter(data["sums"]))
        for name, (length, places, values) in data["tallies"].items():
            totals.tallies[name] = np.zeros(length, np.int64)
            totals.tallies[name][places] = values
        for winner, rounds, count, first in data["outcomes"]:
            totals.outcomes[winner, rounds], totals.firsts[winner, rounds] = count, first
        totals.extremes = {name: (score, battle) for name, (score, battle) in data["records"].items()}
        totals.losses.update({(team, loss, lost): count for team, loss, lost, count in data.get("losses", ())})
        totals.places.update(dict(zip(*data.get("places", ((), ())), strict=True)))
        return totals


@dataclass(slots=True)
class Chunk:
    """Battles [first, first + count), played."""

    first: int
    rows: Integers  # By Column, then battle.
    totals: Totals

    @classmethod
    def of(cls, results: BatchResults, first: int) -> "Chunk":
        """Sum up results that have all their battles."""
        chunk = cls(first, results.rows, Totals(results.rows.shape[1], results.digest, results.tallies()))
        chunk._count_outcomes()
        chunk._sum_columns()
        chunk._count_losses(results.places_of_fallen())
        chunk._find_extremes()
        return chunk

    @classmethod
    def joined(cls, chunks: Sequence["Chunk"]) -> "Chunk":
        """Of chunks that follow one another."""
        totals = Totals()
        for chunk in chunks:
            totals.add(chunk.totals)
        return cls(chunks[0].first, np.hstack([chunk.rows for chunk in chunks]), totals)

    @property
    def count(self) -> int:
        return self.totals.battles

    def column(self, column: Column, team: int = 0) -> Integers:
        found: Integers = self.rows[column + COLUMNS_PER_TEAM * team]
        return found

    def won_by(self, winners: list[int]) -> NDArray[np.bool_]:
        won: NDArray[np.bool_] = np.logical_or.reduce([self.column(Column.WINNER) == team for team in winners])
        return won

    @property
    def _teams(self) -> range:
        return range((len(self.rows) - Column.FALLEN) // COLUMNS_PER_TEAM)

    def _count_outcomes(self) -> None:
        width, fewest = len(self._teams) + 1, int(self.column(Column.ROUNDS).min())
        keys = (self.column(Column.ROUNDS) - fewest) * width + (self.column(Column.WINNER) - DRAW)
        counts = np.bincount(keys)
        firsts = np.full(len(counts), self.count)
        np.minimum.at(firsts, keys, np.arange(self.count))
        for key in np.flatnonzero(counts).tolist():
            outcome = key % width + DRAW, key // width + fewest
            self.totals.outcomes[outcome] = int(counts[key])
            self.totals.firsts[outcome] = self.first + int(firsts[key])

    def _sum_columns(self) -> None:
        sums = self.totals.sums
        sums["actions"] = int(self.column(Column.ACTIONS).sum())
        for ending, count in enumerate(np.bincount(self.column(Column.ENDING)).tolist()):
            sums[f"ending {ending}"] = count
        for team in self._teams:
            fallen, margin = self.column(Column.FALLEN, team), self.column(Column.MARGIN, team)
            sums[f"fallen {team}"] = int(fallen.sum())
            sums[f"no losses {team}"] = self.count - int(np.count_nonzero(fallen))
            sums[f"margin {team}"] = int(margin.sum())
            sums[f"squared margin {team}"] = int(margin @ margin)

    def _count_losses(self, places: Integers) -> None:
        totals = self.totals
        totals.places.update(_frequencies(places))
        for team in self._teams:
            for loss, column in LOSS_COLUMNS.items():
                for lost, count in _frequencies(self.column(column, team)).items():
                    totals.losses[team, loss, lost] = count
            all_fell = (self.column(Column.FALLEN, team) > 0) & (self.column(Column.HEALTH, team) == 0)
            totals.sums[f"all fell {team}"] = int(np.count_nonzero(all_fell))

    def _find_extremes(self) -> None:
        scores = {f"best {team}": -self.column(Column.MARGIN, team) for team in self._teams}
        scores["closest"] = np.abs(self.column(Column.MARGIN))
        for name, score in scores.items():
            index = int(score.argmin())
            self.totals.extremes[name] = int(score[index]), self.first + index


def _frequencies(values: Integers) -> dict[int, int]:
    """Counting is the quicker way for small values, and sorting for a few large ones."""
    if len(values) and values.max() < 4 * len(values):
        counts = np.bincount(values)
        found = np.flatnonzero(counts)
        counts = counts[found]
    else:
        found, counts = np.unique(values, return_counts=True)
    return dict(zip(found.tolist(), counts.tolist(), strict=True))
