# As muster.muster and loop.advance, with the same results, by the quickest loop that suits the battle.
from libc.stdint cimport int64_t, uint64_t

from affray.fastcore.state cimport Battle
from affray.systems.loop cimport Stop


cdef void muster_quickly(Battle* b, uint64_t seed, uint64_t number) noexcept nogil
cdef Stop advance_quickly(Battle* b, int64_t work) noexcept nogil
