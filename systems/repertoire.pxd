# A scenario's numbered actions, and one decision among them.
from libc.stdint cimport int32_t, uint8_t

from affray.fastcore.state cimport Action, Battle, Creature
from affray.systems.perception cimport View


cpdef enum Mark:  # What an entry is aimed at.
    NOTHING
    BEARING
    ENEMY
    ALLY
    ONESELF
    PART  # Of the nearest enemy.
    ZONE


cdef struct Entry:
    int32_t number
    int32_t verb
    int32_t option  # For USE, NONE is the usual attack.
    int32_t push
    int32_t mark
    int32_t slot  # Which bearing, enemy, ally or name of a part.

cdef struct Seat:  # The latest decision in one battle. All zero when fresh.
    View view
    int32_t round
    int32_t ap
    int32_t moved
    int32_t free_actions  # Taken this turn, for no AP and no movement.


cdef class Repertoire:
    cdef readonly int action_count
    cdef readonly int feature_count
    cdef int kind_count
    cdef int part_count
    cdef int condition_count
    cdef const int32_t[:, ::1] entries  # Those that every creature has, then each kind's own; by rising number.
    cdef const int32_t[::1] ends  # Of each of those runs.
    cdef const int32_t[:, ::1] parts  # By kind and name: the part, or NONE.
    cdef const int32_t[::1] conditions  # In the order of their features.
    cdef const int32_t[::1] kinds  # The place of each kind's feature.

    cdef bint is_offered(self, const Battle* b, const Seat* seat, const Entry* entry, Action* action) noexcept nogil
    cdef bint choose(self, const Battle* b, const Seat* seat, long long number, Action* action) noexcept nogil
    cdef void fill_mask(self, const Battle* b, const Seat* seat, uint8_t* mask) noexcept nogil
    cdef void fill_features(self, const Battle* b, const Seat* seat, float* features) noexcept nogil


cdef const Creature* next_to_act(const Battle* b) noexcept nogil
cdef void take_seat(const Battle* b, const Creature* c, Seat* seat) noexcept nogil
