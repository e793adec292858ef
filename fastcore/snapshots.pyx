"""A battle's state by field name, out of an arena and into a new one."""

from affray.fastcore.arena cimport Arena, user_cell
from affray.fastcore.grid cimport Spot, row_shift
from affray.fastcore.muster cimport restore
from affray.fastcore.soundness cimport demand, demand_sound
from affray.fastcore.state cimport (
    ENTERING,
    IDLE,
    LEAVING,
    MAX_CREATURES,
    MAX_PATH,
    WAIT,
    Battle,
    Counter,
    Creature,
    Gear,
    State,
    Underway,
    simply,
)
from affray.fastcore.tables cimport MAX_STRIKES, Affliction


def reserve(Arena arena not None, int count):
    """Give a new arena that many creatures, all zero. It is unfit for any other use until `seal` has passed it."""
    demand(arena.battle.state.count == 0, "the arena is in use")
    demand(arena.battle.tables.creature_count <= count <= MAX_CREATURES, "the number of creatures is out of range")
    if count > arena.battle.capacity:
        arena.refit(arena.rulebook, count)
    arena.battle.state.count = count


def tables_of(Arena arena not None):
    """Buffers over its memory, with a row for each creature and the structs' own field names; None if one is empty.

    They do not keep the memory alive or in place: let go of them before anything else is done with the arena.
    """
    cdef Battle* b = &arena.battle
    cdef Py_ssize_t count = b.state.count, counters = b.tables.most_counters, conditions = b.tables.condition_count
    if count == 0:
        return dict.fromkeys(("creatures", "pools", "gear", "counters", "afflictions"))
    return {
        "creatures": <Creature[:count]>b.creatures,
        "pools": <int[:count, :b.tables.most_parts]><int*>b.pools,
        "gear": <Gear[:count, :b.tables.most_weapons]>b.gear,
        "counters": <Counter[:count, :counters]>b.counters if counters else None,
        "afflictions": <Affliction[:count, :conditions]>b.afflictions if conditions else None,
    }


def row_shifts(Arena arena not None):
    """For each of the user's rows, the kernels' x of its column 0."""
    return [row_shift(arena.battle.grid, row) for row in range(arena.battle.grid.height)]


def read_state(Arena arena not None):
    """All that is neither derived nor a creature's, as plain data."""
    cdef const State* state = &arena.battle.state
    cdef int team, teams = arena.battle.tables.team_count
    return {
        "key": state.key,
        "lot": state.lot,
        "stream": state.stream,
        "actions": state.actions,
        "round": state.round,
        "turn_rank": state.turn_rank,
        "lively_round": state.lively_round,
        "winner": state.winner,
        "ending": state.ending,
        "asks": state.asks,
        "side_initiative": [state.side_initiative[team] for team in range(teams)],
        "minds": [state.minds[team] for team in range(teams)],
        "underway": None if state.underway.stage == IDLE else read_underway(arena),
    }


cdef dict read_underway(Arena arena):
    cdef const State* state = &arena.battle.state
    cdef const Underway* underway = &state.underway
    cdef int index
    data = {
        "stage": underway.stage,
        "actor": underway.actor,
        "provocation": state.question.provocation,
        "answer": arena.order_for(&state.question.answer) if state.question.answered else None,
    }
    if underway.stage in (LEAVING, ENTERING):
        return data | {
            "start": user_cell(arena.battle.grid, underway.start_x, underway.start_y),
            "directions": [underway.path.directions[index] for index in range(underway.path.length)],
            "step": underway.step,
            "reactor": underway.reactor,
        }
    return data | {
        "action": arena.order_for(&underway.action),
        "strike": underway.strike,
        "roll": underway.roll,
        "hits": underway.hits,
        "inflicted": underway.inflicted,
        "wounds": underway.riders.wounds,
        "failed": [underway.riders.failed[index] for index in range(MAX_STRIKES)],
        "fumbled": [underway.riders.fumbled[index] for index in range(MAX_STRIKES)],
    }


cdef int write_underway(Arena arena, dict data) except -1:
    cdef State* state = &arena.battle.state
    cdef Underway* underway = &state.underway
    cdef Spot start
    cdef int index
    underway.stage, underway.actor = data["stage"], data["actor"]
    state.question.provocation = data["provocation"]
    state.question.asked, state.question.answered = True, data["answer"] is not None
    state.question.answer = simply(WAIT) if data["answer"] is None else arena.action_for(tuple(data["answer"]))
    if underway.stage in (LEAVING, ENTERING):
        start, directions = arena.spot_for(data["start"]), list(data["directions"])
        demand(len(directions) <= MAX_PATH, "a path is too long")
        underway.action, underway.start_x, underway.start_y = simply(WAIT), start.x, start.y
        underway.step, underway.reactor, underway.path.length = data["step"], data["reactor"], len(directions)
        for index, direction in enumerate(directions):
            underway.path.directions[index] = direction
        return 0
    underway.action = arena.action_for(tuple(data["action"]))
    underway.strike, underway.roll = data["strike"], data["roll"]
    underway.hits, underway.inflicted = data["hits"], data["inflicted"]
    underway.riders.wounds, underway.riders.any = data["wounds"], data["wounds"] != 0 or any(data["failed"])
    for index in range(MAX_STRIKES):
        underway.riders.failed[index], underway.riders.fumbled[index] = data["failed"][index], data["fumbled"][index]
    return 0


def seal(Arena arena not None, dict data not None):
    """Write what `read_state` gave to an arena whose tables have been filled, check it all, and derive the rest.

    Raises AffrayError for an unsound state; and LookupError, TypeError, ValueError or OverflowError for malformed data.
    """
    cdef State* state = &arena.battle.state
    cdef int team
    state.key, state.lot, state.stream, state.actions = data["key"], data["lot"], data["stream"], data["actions"]
    state.round, state.turn_rank, state.lively_round = data["round"], data["turn_rank"], data["lively_round"]
    state.winner, state.ending, state.asks = data["winner"], data["ending"], bool(data["asks"])
    for team in range(arena.battle.tables.team_count):
        state.side_initiative[team], state.minds[team] = data["side_initiative"][team], data["minds"][team]
    if data["underway"] is not None:
        write_underway(arena, data["underway"])
    demand_sound(&arena.battle)
    restore(&arena.battle)
