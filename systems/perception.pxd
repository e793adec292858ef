# What a policy sees. All of it is relative to the creature that is to act, so no team or compass direction is special.
from libc.stdint cimport int32_t

from affray.fastcore.state cimport Battle, Creature


cdef enum:
    ENEMIES = 6
    ALLIES = 4
    BEARINGS = 8  # Ahead, and on round by the creature's right. Hexes have none straight to the right or left.


cdef struct View:
    int32_t actor
    int32_t enemies[ENEMIES]  # Ids, the nearest first; then NONE.
    int32_t allies[ALLIES]
    int32_t directions[BEARINGS]  # The grid's, or NONE.
    int32_t hand  # 1 if its right is clockwise, or -1.

cdef struct Strength:  # Of a side, and of all its enemies together. Those still to arrive count.
    float health
    float enemy_health
    int32_t members
    int32_t enemies

cdef struct Figure:  # An observation is a Situation, then a Figure for the actor and for each of its View.
    float present
    float ahead
    float right
    float distance
    float in_line
    float health
    float hp
    float ac
    float damage
    float size
    float speed
    float reach
    float range
    float prone
    float conditions
    float wanted

cdef struct Situation:
    float ap
    float rp
    float movement
    float strain
    float defending
    float loaded
    float wounds
    float time
    float time_to_survive
    float zone
    float zone_ahead
    float zone_right
    float side_health
    float enemy_health
    float side_count
    float enemy_count
    float ground[BEARINGS]

cdef struct Observation:
    Situation situation
    Figure own
    Figure enemies[ENEMIES]
    Figure allies[ALLIES]


cdef void take_view(const Battle* b, const Creature* c, View* view) noexcept nogil
cdef Strength strength_of(const Battle* b, int side) noexcept nogil
cdef void observe(const Battle* b, const View* view, Observation* seen) noexcept nogil
