"""The results file of `compare` or `tournament`. Its variants are matches, and it has a row for each pair of games."""

import numpy as np

from affray._batch.files.columns import Columns, constant_columns, digest_column
from affray._batch.files.results_file import ResultsFile
from affray._batch.statistics.chunks import Chunk
from affray._batch.statistics.matches import GAME_SCORES, games_of
from affray._compile import Compiled
from affray._seeds import MAX_SEED
from affray._version import __version__


class MatchFile(ResultsFile):
    def seed_of(self, match: int) -> int:
        """Each match has its own, so that their results are independent."""
        return (self.seed + match) % (MAX_SEED + 1)

    def _columns(self, variant: int, compiled: Compiled, chunk: Chunk) -> Columns:
        columns: Columns = {"battle": np.arange(chunk.first, chunk.first + chunk.count, dtype=np.int64)}
        for game, (outcomes, rounds, digests) in enumerate(games_of(chunk), 1):
            columns[f"score_{game}"], columns[f"rounds_{game}"] = GAME_SCORES[outcomes], rounds
            columns[f"digest_{game}"] = digest_column(digests)
        constants = {**self._variants[variant][1], "seed": np.uint64(self.seed_of(variant)), "affray": __version__}
        return columns | constant_columns(constants, chunk.count)

    def _plan_recount(self) -> None:
        """A match counts no losses."""
