# Playing a battle on, many times over, from copies that have other dice and know only what one side does.
# Uses base: bits; model: chain, state, tables; rules: searching, setup, watching; bindings: store.

from libc.stdlib cimport free, malloc
from libc.string cimport memset


cdef enum:
    PLAYOUT_SLICE = 1 << 16  # Creature ticks.


cdef struct Sandbox:
    Battle root  # From which each playout starts.
    Battle trial  # The latest playout.
    char* memory  # Both their blocks.
    void* trial_block


cdef void forget_hidden(Battle* b, int side) noexcept nogil:
    """Take out all that the side cannot know: the creatures hidden from it, and what its enemies have seen."""
    cdef Creature* c
    cdef int id, other
    for id in range(b.state.count):
        c = creature(b, id)
        if is_hidden_from(c, side):
            c.status, c.acting, c.ordered, c.intent = REMOVED, False, False, simply(WAIT)
            c.round_x = c.round_y = c.max_hp = 0
        for other in range(b.views):
            if other != side:
                memset(sighting_of(b, c, other), 0, sizeof(Sighting))
                sighting_of(b, c, other).lead_x, sighting_of(b, c, other).lead_y = c.round_x, c.round_y
        c.hidden_from &= bit(side)
    for other in range(b.views):
        if other != side:
            b.state.teams[other].search_age = 0
            memset(b.state.teams[other].search_goals, 0, sizeof(b.state.teams[other].search_goals))
    for id in range(b.grid.cell_count):
        searched_layer(b)[id] &= bit(side)
    b.state.lively_round = b.state.round
    rebuild(b)
    b.state.sight_is_stale = RESHAPED
    take_sight(b)


cdef bint open_sandbox(Sandbox* box, const Battle* b, int side) noexcept nogil:
    """With the tactical AI for all but `brute` and `random`, and none of the host's rules. `side` may be NONE.

    Say whether there was the memory. Either way, it must be closed.
    """
    cdef size_t size = (size_of_block(b) | 63) + 1
    cdef int team
    memset(&box.root.chain, 0, sizeof(Chain))
    memset(&box.trial.chain, 0, sizeof(Chain))
    box.memory = <char*>malloc(2 * size)
    if box.memory == NULL or not (make_room_in(&box.root.chain, b.chain.count)):
        return False
    box.trial_block = box.memory + size
    copy_battle(&box.root, b, box.memory)
    box.root.tables.rules.host_victory = box.root.state.asks = False
    box.root.state.question.asked = box.root.state.question.answered
    for team in range(b.tables.team_count):
        assign_ai(&box.root, team, b.state.teams[team].ai if b.state.teams[team].ai < HUMAN else TACTICAL)
    if side != NONE and side < b.views:
        forget_hidden(&box.root, side)
    note_searchers(&box.root)
    return make_room_in(&box.trial.chain, box.root.chain.count)


cdef void close_sandbox(Sandbox* box) noexcept nogil:
    free(box.memory)
    free(box.root.chain.links)
    free(box.root.chain.listeners)
    free(box.trial.chain.links)
    free(box.trial.chain.listeners)


cdef inline Battle* begin_playout(Sandbox* box, uint64_t seed) noexcept nogil:
    copy_battle(&box.trial, &box.root, box.trial_block)
    reseed(&box.trial, seed)
    return &box.trial


cdef inline void limit_rounds(Battle* b, int rounds) noexcept nogil:
    """To so many after the present one."""
    b.tables.rules.max_rounds = min(b.tables.rules.max_rounds, b.state.round + min(rounds, <int>PLENTY - 1))
