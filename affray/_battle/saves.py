"""Saves. The JSON holds the scenario, the kinds added since, the host's own data, and the state that is no
creature's. Each later chunk is a column: one field of every creature, as little-endian integers, under the name and the
type that the JSON lists.

Cells are in the user's coordinates, and (-1, -1) is none. `terrain` is the land without hazards, and `layers` says
where those lie. A battle that has no hazards, or hides nobody, has no columns for that.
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
from affray._spec import limits
from affray._spec.model import to_json_data
from affray._spec.names import quote
from affray._version import __version__
from affray.ecs._user_state import UserState
from affray.fastcore.core import (
    FIELDS,
    Field,
    Home,
    Terrain,
    dose_fields,
    memory_of,
    read_state,
    reserve,
    row_shifts,
    seal,
)
from affray.fastcore.errors import AffrayError
from affray.systems.engine import Engine

FORMAT = 2

_DENSE = [field for field in FIELDS if Home.IN_CREATURE <= field.home != Home.IN_AFFLICTION]
_TERMS = [field for field in FIELDS if field.home == Home.IN_AFFLICTION]
_DOSES, _CONDITION = dose_fields()
_TYPES = ("|i1", "|u1", "<i2", "<u2", "<i4", "<u4", "<i8", "<u8")

Column = NDArray[Any]


def _view(engine: Engine, field: Field) -> Column:
    """A field in the engine's memory, with a row for each creature."""
    memory, shape, strides = memory_of(engine, field.home)
    return np.ndarray(shape, field.type, memory, field.offset, strides) if memory else np.zeros(shape, field.type)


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
    columns = {field.name: _view(engine, field) for field in _DENSE if engine.hides or field.home != Home.IN_SIGHTING}
    shifts = np.array([1, *row_shifts(engine)], np.int16)
    for x, y in _cell_columns(columns):
        columns[x], columns[y] = columns[x] - shifts[columns[y]], columns[y] - 1
    counts = _view(engine, _DOSES)
    bearers = np.flatnonzero(counts)
    row, place = np.nonzero(counts[bearers] > np.arange(len(compiled.conditions)))
    columns["afflictions.creature"] = bearers[row]
    columns["afflictions.condition"] = _view(engine, _CONDITION)[bearers[row], place]
    columns |= {field.name: _view(engine, field)[bearers[row], place] for field in _TERMS}
    columns["terrain"] = np.frombuffer(engine.ground(), np.uint8)
    if layers := engine.layers():
        columns["layers"] = np.frombuffer(layers, np.uint32)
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
        "individuals": {id: to_json_data(individual) for id, individual in engine.individuals.items()},
        "state": read_state(engine),
        "user": engine.user_state.dump() if engine.user_state else None,
        "columns": [[name, types[name], column.size] for name, column in columns.items()],
    }
    chunks = (column.astype(types[name]).tobytes() for name, column in columns.items())
    yield from pack("save", FORMAT, header, chunks)  # As a generator, this keeps the engine alive for its columns.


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
        cells, widest = field.width * field.height, max(len(compiled.conditions), len(compiled.teams) + 1, limits.PARTS)
        most = max(count * widest, cells * (len(compiled.hazards) + 1))
        columns = {name: _read_column(file, kind, size, most) for name, kind, size in header["columns"]}
        if count and len(columns.get("creatures.hp", ())) != count:
            raise AffrayError("it holds another number of creatures than it says")
        ground = _within(_required(columns, "terrain"), "terrain", 0, 255).astype(np.uint8).tobytes()
        terrain = compiled.terrain
        if ground != terrain.ground():
            terrain = Terrain(field.width, field.height, compiled.scenario.rules.grid == "hex", ground)
        engine = Engine(compiled.rulebook, terrain, lexicon_of(compiled))
        reserve(engine, count)
        _fill_creatures(engine, columns)
        _fill_conditions(engine, columns, header["conditions"])
        if engine.layers():
            engine.set_layers(_within(_required(columns, "layers"), "layers", 0, 2**32 - 1).astype(np.uint32).tobytes())
        for name in (*columns, *seal(engine, header["state"])):
            raise AffrayError(f"it holds {quote(name)}, which this affray does not know; it may be from a newer one")
        engine.seed, engine.number = header["seed"], header["number"]
        engine.individuals = {int(id): spec.Individual(**given) for id, given in header["individuals"].items()}
        if not all(compiled.creature_count <= id < count for id in engine.individuals):
            raise AffrayError("it names a creature that was not spawned")
        if header.get("user") is not None:
            engine.user_state = UserState.load(header["user"], count)
        return engine


def _read_column(file: Unpacker, kind: str, size: int, most: int) -> Column:
    if kind not in _TYPES or not 0 <= size <= most:
        raise AffrayError("a column has the wrong type or length")
    return np.frombuffer(file.chunk(size * np.dtype(kind).itemsize), kind).reshape(size)


def _required(columns: dict[str, Column], name: str) -> Column:
    if name not in columns:
        raise AffrayError(f"it lacks {name}")
    return columns.pop(name)


def _within(column: Column, name: str, low: int, high: int) -> Column:
    if column.size and not low <= int(column.min()) <= int(column.max()) <= high:
        raise AffrayError(f"{name} is out of range")
    return column


def _taken(columns: dict[str, Column], field: Field, shape: tuple[int, ...]) -> Column:
    """A field's column, out of those that were read; or its default, for a save from before there was such a field."""
    if field.name not in columns and (field.default is not None or 0 in shape):
        return np.full(shape, field.default or 0)
    return _within(_required(columns, field.name), field.name, field.low, field.high).reshape(shape)


def _fill_creatures(engine: Engine, columns: dict[str, Column]) -> None:
    shifts = np.array([1, *row_shifts(engine)])
    for x, y in _cell_columns(columns):
        rows = _within(_required(columns, y), y, -1, len(shifts) - 2).astype(np.int32) + 1
        columns[x], columns[y] = _within(columns[x], x, -1, limits.MAP_SIDE).astype(np.int32) + shifts[rows], rows
    views = {field.name: _view(engine, field) for field in _DENSE}
    for field in _DENSE:
        views[field.name][...] = _taken(columns, field, views[field.name].shape)
    lexicon: Lexicon = engine.lexicon
    are_objects = np.array([kind.creature.type == "object" for kind in lexicon.compiled.kinds], bool)
    if (views["creatures.team"][~are_objects[views["creatures.kind"]]] >= len(lexicon.teams)).any():
        raise AffrayError("a creature has no team")


def _fill_conditions(engine: Engine, columns: dict[str, Column], names: list[str]) -> None:
    bearer, condition = (
        _within(columns.pop(name, np.zeros(0, int)), name, 0, count - 1)
        for name, count in (("afflictions.creature", engine.count), ("afflictions.condition", len(names)))
    )
    counts = np.bincount(bearer.astype(int), minlength=engine.count)
    _view(engine, _DOSES)[:, 0] = _within(counts, "the number of doses", 0, len(engine.lexicon.conditions))
    order = np.argsort(bearer, kind="stable")
    bearer = bearer[order]
    place = np.arange(len(bearer)) - np.searchsorted(bearer, bearer)
    indices = np.array([engine.lexicon.condition_index(name) for name in names], int)
    _view(engine, _CONDITION)[bearer, place] = indices[condition.reshape(order.shape)[order]]
    for field in _TERMS:
        _view(engine, field)[bearer, place] = _taken(columns, field, bearer.shape)[order]
