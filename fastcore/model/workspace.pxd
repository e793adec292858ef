# Scratch memory and caches for one thread on one terrain. Nothing here is state: every cached value is a pure
# function of its key, so a battle plays the same with a cold workspace as with a warm one.
#
# Uses model: grid.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t


cdef enum:
    SMALL_MAP = 2048  # Up to this many cells, every line and every route stays cached.
    MOST_ROWS = 64  # And columns, of a small map that has GroundRows.
    FRONTS = 16
    RECENT_LINES = 4096
    MATCHUP_BITS = 10
    STEP_KEYS = 4 * 9 * 64
    HEADING_SPAN = 64  # Cells across. A power of two.
    MEMOS = 256


cpdef enum Access:  # From a region to the fight.
    SHUT_OFF  # By walls or glass.
    OPEN_AIR  # Only ground that the creature cannot cross, or a gap too narrow for it, lies between.
    WAY_THERE


cdef struct Regions:  # See paths/regions.pxi.
    int32_t* layer
    int32_t count
    bint known


cdef struct Foothold:  # See rules/footholds.pxi.
    int32_t region  # 0 if the zone has no place for the creature.
    Access access
    int32_t room  # The region's anchors whose footprints lie in the zone.


cdef struct GroundRow:  # One row of the map for one shape and gait, with a bit for each anchor.
    uint64_t easy
    uint64_t difficult
    uint64_t ways[3][3]  # By dy + 1 and dx + 1: those from which there is such a step, and it cuts no corner.


cdef struct Spill:  # How far a zone has overflowed.
    int32_t full  # How many of the zone and its widenings are full; PLENTY if the whole map is.
    int32_t passed[4]  # Of the next, the cells that have no room, from each corner.


cdef struct MemoKeys:  # Of the latest MEMOS answers to one question.
    uint64_t keys[MEMOS]
    uint64_t added


cdef struct RouteKey:
    uint64_t key  # 0 for an empty slot.
    int32_t limit  # Every cell that costs no more is filled in.
    int16_t left  # Outside this box, nothing has been written since the field was cleared.
    int16_t top
    int16_t right
    int16_t bottom


cdef struct FrontKey:
    uint64_t epoch  # 0 for an empty slot.
    int32_t round
    int32_t traveller  # Side, shape and gait; for bearings, the side inverted.


cdef struct Matchup:  # What conditions and defences make of one strike, for the tactical AI.
    uint64_t pair  # The strike's serial number and the target's kind; 0 for an empty slot.
    uint64_t telling  # The attacker's and the target's.
    uint64_t lame_limbs
    int64_t mean_hit
    int32_t to_hit
    int32_t advantage


cdef struct Scratch:
    int32_t* queue  # Twice the cells: a flood queues difficult ground twice.
    int32_t* costs  # Of the latest search, where `visits` equals `visit`.
    uint32_t* visits
    uint32_t visit
    uint8_t* lines  # On a small map, for each pair of cells: 0 unknown, 1 blocked, 2 clear. Otherwise NULL.
    uint64_t* recent_lines  # On a large map: RECENT_LINES pairs of cells, direct-mapped, and a bit for the answer.
    int32_t* routes  # `route_slots` distance fields, direct-mapped.
    uint8_t* trails  # On a small map, a Destination.trail for each route. Otherwise NULL.
    RouteKey* route_keys
    uint32_t route_slots  # A power of two.
    int32_t* fronts  # FRONTS distance fields to all of a side's enemies.
    FrontKey front_keys[FRONTS]
    uint32_t next_front
    uint64_t epochs  # Handed out so far.
    uint8_t steps[STEP_KEYS]  # See `cached_steps`: 1 more than the directions, or 0 if they are not known.
    uint8_t* headings  # As a trail, for a walk with no field: by the two shapes, and the offset between them.
    Matchup* matchups  # 1 << MATCHUP_BITS, direct-mapped.
    Regions regions[SHAPES][GAITS - 1]  # Fliers have those of waders. With `marks`, NULL on a featureless grid.
    uint64_t* marks  # See Fight.
    GroundRow* ground_rows  # By shape, gait and row; or NULL. See learning/ripples.pxi.
    bint has_ground_rows[SHAPES][GAITS]
    MemoKeys foothold_keys
    Foothold footholds[MEMOS]
    MemoKeys spill_keys
    Spill spills[MEMOS]
