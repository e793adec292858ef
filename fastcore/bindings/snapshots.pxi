# A battle's state by field name, out of an arena and into a new one.
# Uses model: chain, effects, features, fields, grid, state, tables; space: geometry; rules: setup; bindings: classes,
#   store, validation, values.

from cpython.buffer cimport PyBUF_WRITE
from cpython.memoryview cimport PyMemoryView_FromMemory

from collections import namedtuple

from affray.fastcore.numbers import whole_number


Field = namedtuple("Field", "name home offset type low high default")
_CODES = {"i1": "b", "u1": "B", "i2": "h", "u2": "H", "i4": "i", "u4": "I", "i8": "q", "u8": "Q"}


cdef list list_fields():
    cdef Declaration declarations[MOST_FIELDS]
    cdef const Declaration* each
    cdef int home, index
    fields = []
    for home in range(HOMES):
        for index in range(declare(home, declarations)):
            each = &declarations[index]
            span = <object>1 << 8 * each.size
            least = -span // 2 if each.has_sign else 0
            fields.append(Field(
                each.name.decode(), home, each.offset, f"{'i' if each.has_sign else 'u'}{each.size}",
                least if each.low == ANY else each.low, least + span - 1 if each.high == ANY else each.high,
                None if each.default == REQUIRED else 0 if each.default == SETTING else each.default,
            ))
    return fields


FIELDS = list_fields()


def dose_fields():
    """How many doses a creature has, and the condition of each. A save has a row for each dose instead."""
    cdef Creature c
    cdef Affliction dose
    return (
        Field("doses", <int>IN_CREATURE, <char*>&c.doses - <char*>&c, "u2", 0, MAX_CONDITIONS, 0),
        Field("condition", <int>IN_AFFLICTION, <char*>&dose.condition - <char*>&dose, "u2", 0, MAX_CONDITIONS - 1, 0),
    )


def memory_of(Store store not None, int home):
    """A home's records: their bytes, and their shape and strides as a table with a row for each creature, or one row.

    The bytes do not keep the memory alive or in place: let go of them before anything else is done with the store.
    """
    cdef Battle* b = &store.battle
    cdef void* start = &b.state
    cdef Py_ssize_t size = sizeof(State), width = 1, rows = b.state.count if home >= IN_CREATURE else 1
    if home == IN_TEAM:
        start, size, width = <void*>b.state.teams, sizeof(TeamState), b.tables.team_count
    elif home >= IN_CREATURE:
        start, size, width = <void*>start_of(slice_of(b, home)), slice_of(b, home).size, slice_of(b, home).width
    return PyMemoryView_FromMemory(<char*>start, rows * width * size, PyBUF_WRITE), (rows, width), (width * size, size)


def reserve(Arena arena not None, int count):
    """Give a new arena that many creatures, all zero. It is unfit for any other use until `seal` has passed it."""
    demand(arena.battle.state.count == 0, "the arena is in use")
    demand(arena.battle.tables.creature_count <= count <= MAX_CREATURES, "the number of creatures is out of range")
    cdef int wanted = min(count + arena.battle.tables.summon_room, <int>MAX_CREATURES)
    if wanted > arena.battle.capacity:
        arena.resize(arena.rulebook, wanted)
    arena.battle.state.count = count


def row_shifts(Arena arena not None):
    """For each of the user's rows, the kernels' x of its column 0."""
    return [row_shift(arena.battle.grid, row) for row in range(arena.battle.grid.height)]


cdef object cell_in(memory, field):
    return memory[field.offset:field.offset + int(field.type[1])].cast(_CODES[field.type])


def read_fields(Arena arena not None, int home):
    """Those of a home that is no creature's, by name. A team's field is a list."""
    memory, (_, width), (_, size) = memory_of(arena, home)
    data = {}
    for field in FIELDS:
        if field.home == home:
            values = [cell_in(memory[place * size:], field)[0] for place in range(width)]
            data[field.name] = values if home == IN_TEAM else values[0]
    return data


cdef int write_fields(Arena arena, int home, dict data) except -1:
    """Take the home's fields out of `data`."""
    memory, (_, width), (_, size) = memory_of(arena, home)
    for field in FIELDS:
        if field.home == home:
            demand(field.name in data or field.default is not None, f"it lacks {field.name}")
            given = data.pop(field.name, [field.default] * width if home == IN_TEAM else field.default)
            for place in range(width):
                value = whole_number(field.name, given[place] if home == IN_TEAM else given, field.low, field.high)
                cell_in(memory[place * size:], field)[0] = value
    return 0


def read_state(Arena arena not None):
    """All that is neither derived nor a creature's, as JSON holds it."""
    data = read_fields(arena, IN_BATTLE) | read_fields(arena, IN_TEAM) | {"underway": read_underway(arena)}
    cdef const Chain* chain = &arena.battle.chain
    cdef const Battle* b = &arena.battle
    cdef int id
    for id in range(b.state.acting_count):
        if has_waypoints(creature(b, b.acting[id])):
            data["waypoints"] = arena.order_for(&creature(b, b.acting[id]).intent)[9]
    if chain.count:
        data["moments"] = {"head": chain.head, "links": [chain.links[index] for index in range(chain.count)]}
    return data


cdef int write_moments(Arena arena, dict data) except -1:
    cdef Chain* chain = &arena.battle.chain
    links = list(data["links"])
    if not make_room_in(chain, len(links)):
        raise MemoryError
    for index, link in enumerate(links):
        chain.links[index] = link | {"facts": {"cover": 0, "margin": 0, "advantage": 0} | link["facts"]}
    chain.count, chain.head, chain.parent = len(links), data["head"], NONE
    return 0


def read_underway(Arena arena not None):
    cdef const State* state = &arena.battle.state
    cdef const Underway* underway = &state.underway
    cdef int index
    if underway.stage == IDLE:
        return None
    data = {
        "stage": underway.stage,
        "actor": underway.actor,
        "provocation": state.question.provocation,
        "answer": arena.order_for(&state.question.answer) if state.question.answered else None,
    }
    if not state.question.asked:
        data["provocation"] = None
    if underway.stage == SETTLING:
        return data
    if underway.stage in (LEAVING, ENTERING):
        return data | read_fields(arena, IN_MOVE) | {
            "start": user_cell(arena.battle.grid, underway.start_x, underway.start_y),
            "directions": [underway.path.directions[index] for index in range(underway.path.length)],
        }
    return data | read_fields(arena, IN_ATTACK) | {
        "action": arena.order_for(&underway.action),
        "failed": [underway.riders.failed[index] for index in range(MAX_STRIKES)],
        "fumbled": [underway.riders.fumbled[index] for index in range(MAX_STRIKES)],
    }


cdef int write_underway(Arena arena, dict data) except -1:
    """Take it out of `data`."""
    cdef State* state = &arena.battle.state
    cdef Underway* underway = &state.underway
    cdef Spot start
    cdef int index
    underway.stage, underway.actor, answer = data.pop("stage"), data.pop("actor"), data.pop("answer")
    provocation = data.pop("provocation")
    if provocation is not None:
        state.question.provocation = provocation
    state.question.asked, state.question.answered = provocation is not None, answer is not None
    state.question.answer = simply(WAIT) if answer is None else arena.action_for(tuple(answer))
    if underway.stage == SETTLING:
        return 0
    if underway.stage in (LEAVING, ENTERING):
        start, directions = arena.spot_for(data.pop("start")), list(data.pop("directions"))
        demand(len(directions) <= MAX_PATH, "a path is too long")
        underway.action, underway.start_x, underway.start_y = simply(WAIT), start.x, start.y
        underway.path.length = len(directions)
        for index, direction in enumerate(directions):
            underway.path.directions[index] = direction
        return write_fields(arena, IN_MOVE, data)
    write_fields(arena, IN_ATTACK, data)
    underway.action = arena.action_for(tuple(data.pop("action")))
    failed, fumbled = data.pop("failed"), data.pop("fumbled")
    underway.riders.any = underway.riders.wounds != 0 or any(failed)
    for index in range(MAX_STRIKES):
        underway.riders.failed[index], underway.riders.fumbled[index] = failed[index], fumbled[index]
    return 0


def seal(Arena arena not None, dict data not None):
    """Write what `read_state` gave to an arena whose creatures have been filled in, check it all, and derive the rest.

    Return the names in it that this version does not know. Raises AffrayError for an unsound state; and LookupError,
    TypeError, ValueError or OverflowError for malformed data.
    """
    cdef int id
    data = dict(data)
    underway = data.pop("underway", None)
    if "moments" in data:
        write_moments(arena, data.pop("moments"))
    arena.action_for((<int>MOVE, NONE, NONE, None, 0, NONE, 0, NONE, 0, data.pop("waypoints", ())))
    arena.battle.itineraries[1] = arena.battle.itineraries[0]
    write_fields(arena, IN_BATTLE, data)
    write_fields(arena, IN_TEAM, data)
    if underway is not None:
        underway = dict(underway)
        write_underway(arena, underway)
    validate(&arena.battle)
    for id in range(arena.battle.state.count):
        if arena.battle.creatures[id].asleep and not has(&arena.battle, SLEEPERS):
            admit_sleepers(arena)
    rebuild(&arena.battle)
    return [*data, *(underway or ())]
