# Scratch memory and caches for one thread on one terrain. Nothing here is state: every cached value is a pure
# function of its key, so a battle plays the same with a cold workspace as with a warm one.

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t


cdef enum:
    SMALL_MAP = 2048  # Up to this many cells, every line and every route stays cached.
    FRONTS = 16
    MATCHUP_BITS = 10
    STEP_KEYS = 4 * 9 * 64


cdef struct FrontKey:
    uint64_t epoch  # 0 for an empty slot.
    int32_t round
    int32_t traveller  # Side, shape and gait; for bearings, the side inverted.


cdef struct Matchup:  # What conditions and defences make of one strike, for the tactical AI.
    uint64_t pair  # The strike's serial number and the target's kind; 0 for an empty slot.
    uint64_t own_conditions
    uint64_t lame_limbs
    uint64_t their_conditions
    int64_t mean_hit
    int32_t to_hit
    int32_t advantage


cdef struct Scratch:
    int32_t* queue  # Twice the cells: a flood queues difficult ground twice.
    int32_t* costs  # Of the latest search, where `visits` equals `visit`.
    uint32_t* visits
    uint32_t visit
    uint8_t* lines  # On a small map, for each pair of cells: 0 unknown, 1 blocked, 2 clear. Otherwise NULL.
    int32_t* routes  # `route_slots` distance fields, direct-mapped.
    uint8_t* trails  # On a small map, a Destination.trail for each route. Otherwise NULL.
    uint64_t* route_keys
    uint32_t route_slots  # A power of two.
    int32_t* fronts  # FRONTS distance fields to all of a side's enemies.
    FrontKey front_keys[FRONTS]
    uint32_t next_front
    uint64_t epochs  # Handed out so far.
    int8_t steps[STEP_KEYS]  # See `cached_step`: 2 more than the direction, or 0 if it is not known.
    Matchup* matchups  # 1 << MATCHUP_BITS, direct-mapped.
