# A battle's fingerprint. It reads named fields, so it is the same on every platform.
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from affray.fastcore.state cimport Battle, Creature
from affray.fastcore.streams cimport scramble


cdef inline uint64_t digest_of(const Battle* b) noexcept nogil:
    """Of the round, the outcome, and each creature's place, health and stream, which its every die moves on."""
    cdef uint64_t digest = scramble(<uint64_t>b.state.round << 16 | b.state.ending << 8 | b.state.winner + 1)
    cdef const Creature* c
    cdef uint64_t health, place
    cdef int id
    digest = scramble(digest + <uint64_t>b.state.actions)
    for id in range(b.state.count):
        c = &b.creatures[id]
        health = <uint64_t><uint32_t>c.hp << 32 | <uint32_t>c.nonlethal
        place = <uint64_t><uint16_t>c.x << 48 | <uint64_t><uint16_t>c.y << 32 | c.ap << 16 | c.strain << 8 | c.status
        digest = scramble(digest + c.stream + scramble(health + scramble(place ^ scramble(c.afflicted + 3 * c.wounds))))
    return digest
