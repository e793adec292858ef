"""Saves. The JSON holds the scenario, the kinds added since, and the state that is no creature's. Each later chunk is a
column: one field of every creature, as little-endian integers, under the name and the type that the JSON lists.

Cells are in the user's coordinates, and (-1, -1) is none.
"""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from affray import spec
from affray._battle.container import Unpacker, distrusting, pack
from affray._battle.lexicon import Lexicon, lexicon_of
from affray._compile import Compiled, compile_scenario
from affray._version import __version__
from affray.fastcore.errors import AffrayError
from affray.fastcore.grid import Terrain
from affray.fastcore.snapshots import read_state, reserve, row_shifts, seal, tables_of
from affray.spec import _limits as limits
from affray.spec._model import plain
from affray.systems.engine import Engine

FORMAT = 1

FIELDS = {
    "creatures": (
        *("stream", "kind", "team", "status", "x", "y", "anchor_x", "anchor_y", "initiative", "reach", "holds"),
        *("hp", "max_hp", "nonlethal", "wounds", "ap", "rp", "strain", "hand", "dropped", "defending", "assailed"),
        *("acting", "ordered", "idle", "moved", "dashes", "progress", "detour", "target", "attacked"),
    ),
    "intents": ("verb", "option", "target", "x", "y", "push", "part", "detail", "facing", "speed"),
    "gear": ("fired", "drawn", "x", "y"),
    "counters": ("used", "last_round"),
    "afflictions": ("rounds", "value", "flat_dc", "flat_checks", "end_cost", "stand_takes_all"),
}
"""What is saved of each struct, beside the pools and which conditions each creature has."""

_TYPES = ("|i1", "|u1", "<i2", "<u2", "<i4", "<u4", "<i8", "<u8")

Column = NDArray[Any]


def _tables(engine: Engine) -> dict[str, Column]:
    tables = {name: np.asarray(table) for name, table in tables_of(engine).items() if table is not None}
    return tables | ({"intents": tables["creatures"]["intent"]} if tables else {})


def _dense_columns(tables: Mapping[str, Column]) -> dict[str, Column]:
    """Views of the engine's memory, by name."""
    named = ((table, field) for table, fields in FIELDS.items() for field in fields if table != "afflictions")
    columns = {f"{table}.{field}": tables[table][field] for table, field in named if table in tables}
    return columns | ({"pools": tables["pools"]} if tables else {})


def _cell_columns(columns: Mapping[str, Column]) -> list[tuple[str, str]]:
    return [(name, name[:-1] + "y") for name in columns if name.endswith((".x", "_x"))]


def _layout(compiled: Compiled) -> dict[str, Any]:
    """What the indices in the columns stand for."""
    kinds = [
        [kind.name, kind.creature.size, list(kind.weapons), [part.name for part in kind.parts], list(kind.counters)]
        for kind in compiled.kinds
    ]
    return {"teams": [team.name for team in compiled.teams], "kinds": kinds}


def dump(engine: Engine) -> Iterator[bytes]:
    """The pieces of the file. They read the engine's memory, so use them up before it is touched."""
    compiled: Compiled = engine.lexicon.compiled
    tables = _tables(engine)
    columns = _dense_columns(tables)
    shifts = np.array([1, *row_shifts(engine)], np.int16)
    for x, y in _cell_columns(columns):
        columns[x], columns[y] = columns[x] - shifts[columns[y]], columns[y] - 1
    if "afflictions" in tables:
        masks = tables["creatures"]["afflicted"]
        bearers = np.flatnonzero(masks)
        row, condition = np.nonzero(masks[bearers, None] >> np.arange(len(compiled.conditions), dtype=np.uint64) & 1)
        terms = tables["afflictions"][bearers[row], condition]
        columns |= {"afflictions.creature": bearers[row], "afflictions.condition": condition}
        columns |= {f"afflictions.{field}": terms[field] for field in FIELDS["afflictions"]}
    columns["terrain"] = np.frombuffer(engine.ground(), np.uint8)
    types = {name: column.dtype.newbyteorder("<").str for name, column in columns.items()}
    header = {
        "affray": __version__,
        "scenario": compiled.origin.to_dict(),
        "additions": compiled.additions,
        "layout": _layout(compiled),
        "conditions": compiled.conditions,
        "seed": engine.seed,
        "number": engine.number,
        "count": engine.count,
        "individuals": {id: plain(individual) for id, individual in engine.individuals.items()},
        "state": read_state(engine),
        "columns": [[name, types[name], column.size] for name, column in columns.items()],
    }
    return pack("save", FORMAT, header, (column.astype(types[name]).tobytes() for name, column in columns.items()))


@lru_cache(maxsize=4)
def _compiled(text: str) -> Compiled:
    """Kept, since a worker process may unpickle many battles of one scenario."""
    scenario, additions = json.loads(text)
    return compile_scenario(spec.Scenario.from_dict(scenario)).with_additions(additions)


def load(data: bytes) -> Engine:
    """Raises AffrayError."""
    file = Unpacker(data, "save", FORMAT)
    with distrusting("save"):
        header = file.header()
        compiled = _compiled(json.dumps([header["scenario"], header["additions"]]))
        if header["layout"] != _layout(compiled):
            raise AffrayError("its kinds of creature do not match its scenario")
        field, count = compiled.scenario.map, header["count"]
        most = max(count * max(len(compiled.conditions), limits.PARTS), field.width * field.height)
        columns = {name: _read_column(file, kind, size, most) for name, kind, size in header["columns"]}
        if count and len(columns["creatures.hp"]) != count:
            raise AffrayError("it holds another number of creatures than it says")
        ground = _fitted(columns["terrain"], np.dtype(np.uint8)).tobytes()
        terrain = compiled.terrain
        if ground != terrain.ground():
            terrain = Terrain(field.width, field.height, compiled.scenario.rules.grid == "hex", ground)
        engine = Engine(compiled.rulebook, terrain, lexicon_of(compiled))
        reserve(engine, count)
        if count:
            _fill(engine, columns, header["conditions"])
        seal(engine, header["state"])
        engine.seed, engine.number = header["seed"], header["number"]
        engine.individuals = {int(id): spec.Individual(**given) for id, given in header["individuals"].items()}
        if not all(compiled.creature_count <= id < count for id in engine.individuals):
            raise AffrayError("it names a creature that was not spawned")
        return engine


def _read_column(file: Unpacker, kind: str, size: int, most: int) -> Column:
    if kind not in _TYPES or not 0 <= size <= most:
        raise AffrayError("a column has the wrong type or length")
    return np.frombuffer(file.chunk(size * np.dtype(kind).itemsize), kind).reshape(size)


def _fitted(column: Column, kind: np.dtype[Any]) -> Column:
    span = np.iinfo(kind)
    if column.size and not span.min <= int(column.min()) <= int(column.max()) <= span.max:
        raise AffrayError("a number is out of range")
    return column.astype(kind, copy=False)


def _fill(engine: Engine, columns: dict[str, Column], conditions: list[str]) -> None:
    lexicon: Lexicon = engine.lexicon
    tables = _tables(engine)
    targets = _dense_columns(tables)
    shifts = np.array([1, *row_shifts(engine)])
    for x, y in _cell_columns(targets):
        rows = _fitted(columns[y], np.dtype(np.int16)).astype(np.int32) + 1
        columns[x], columns[y] = _fitted(columns[x], np.dtype(np.int16)) + shifts[_indices(rows)], rows
    for name, target in targets.items():
        target[...] = _fitted(columns.pop(name), target.dtype).reshape(target.shape)

    creatures = tables["creatures"]
    are_objects = np.array([kind.creature.type == "object" for kind in lexicon.compiled.kinds])
    if (creatures["team"][~are_objects[creatures["kind"]]] >= len(lexicon.teams)).any():
        raise AffrayError("a creature has no team")
    if "afflictions" in tables:
        bearer = _indices(columns["afflictions.creature"])
        condition = np.array([lexicon.condition_index(name) for name in conditions])[columns["afflictions.condition"]]
        np.bitwise_or.at(creatures["afflicted"], bearer, np.uint64(1) << condition.astype(np.uint64))
        for field in FIELDS["afflictions"]:
            target = tables["afflictions"][field]
            target[bearer, condition] = _fitted(columns[f"afflictions.{field}"], target.dtype)


def _indices(column: Column) -> Column:
    """NumPy would count a negative one from the end."""
    return _fitted(column, np.dtype(np.uint32))
