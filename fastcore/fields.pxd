from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from affray.fastcore.state cimport Battle


cpdef enum Home:  # The record that a field lies in.
    IN_BATTLE
    IN_TEAM
    IN_MOVE  # These two count only while such an action waits for an answer.
    IN_ATTACK
    IN_CREATURE  # From here on, each creature has its own.
    IN_INTENT  # It counts only while there is one.
    IN_POOL
    IN_GEAR
    IN_COUNTER
    IN_AFFLICTION  # It counts only while the creature has that condition.


cdef uint64_t digest_of(const Battle* b) noexcept nogil
