"""A battle's row in a results file."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from affray._batch.statistics.chunks import DRAW, LOSS_COLUMNS, Chunk, Integers
from affray._batch.statistics.summary import reason_of, side_of
from affray._compile import Compiled
from affray.fastcore.core import Ending
from affray.systems.engine import MARGIN_SCALE, Column

Constant = int | str | np.uint64


class LongNumber(int):
    """A number in a column that 64 bits cannot hold. Parquet has it as text."""


class Categorical(NamedTuple):
    """A column of few values: each cell is an index into them."""

    values: Sequence[Constant | None]
    codes: Integers


Columns = dict[str, NDArray[Any] | Categorical]


def columns_of(compiled: Compiled, chunk: Chunk, constants: Mapping[str, Constant], file_format: int) -> Columns:
    teams = [team.name for team in compiled.teams]
    columns: Columns = {
        "battle": np.arange(chunk.first, chunk.first + chunk.count, dtype=np.int64),
        "winner": Categorical([None, *teams], chunk.column(Column.WINNER) - DRAW),
        "reason": Categorical([reason_of(ending) for ending in Ending], chunk.column(Column.ENDING)),
        "rounds": chunk.column(Column.ROUNDS),
        "actions": chunk.column(Column.ACTIONS),
        "digest": digest_column(chunk.column(Column.DIGEST)),
    }
    for team, name in enumerate(teams):
        columns[f"won_{name}"] = chunk.won_by(side_of(compiled, team)).astype(np.int8)
        columns[f"fallen_{name}"] = chunk.column(Column.FALLEN, team)
        columns[f"hp_{name}"] = chunk.column(Column.HEALTH, team)
        columns[f"margin_{name}"] = chunk.column(Column.MARGIN, team) / MARGIN_SCALE
    if file_format > 1:
        for team, name in enumerate(teams):
            columns |= {f"{loss}_{name}": chunk.column(column, team) for loss, column in LOSS_COLUMNS.items()}
    return columns | constant_columns(constants, chunk.count)


def digest_column(digests: Integers) -> NDArray[np.bytes_]:
    return np.frombuffer(digests.astype(">i8").tobytes().hex().encode(), "S16")


def constant_columns(constants: Mapping[str, Constant], count: int) -> Columns:
    zeros = np.zeros(count, np.int64)
    return {name: Categorical([value], zeros) for name, value in constants.items()}
