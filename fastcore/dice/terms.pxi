# Rolling one term: its rerolls, its explosions, and the dice that it keeps.
# Uses base: bits, streams; model: dice.

from libc.stdint cimport uint32_t


cdef enum:
    MOST_WITH_KEEP = 100


# One roll of a term's die, after any rerolls.
ctypedef int (*Roller)(void* context, Stream* stream, const Term* term) noexcept nogil


cdef inline bint is_rerolled(const Term* term, int face) noexcept nogil:
    return <uint32_t>(face - term.first_reroll) < <uint32_t>term.reroll_count


cdef inline int draw_again(Stream* stream, const Term* term) noexcept nogil:
    """Rerolling until a face stands comes to one draw among those that do, so the work is bounded."""
    if term.once:
        return 1 + below(stream, term.sides)
    cdef int face = 1 + below(stream, term.sides - term.reroll_count)
    return face + term.reroll_count * (face >= term.first_reroll)


cdef int draw_face(void* context, Stream* stream, const Term* term) noexcept nogil:
    """The Roller for dice that nobody watches."""
    cdef int face = 1 + below(stream, term.sides)
    return draw_again(stream, term) if is_rerolled(term, face) else face


cdef inline int roll_exploding(Roller roller, void* context, Stream* stream, const Term* term) noexcept nogil:
    cdef int _, face, total = 0
    for _ in range(1 + MAX_EXPLOSIONS):
        face = roller(context, stream, term)
        total += face
        if <uint32_t>(face - term.first_explosion) >= <uint32_t>term.explosion_count:
            break
    return total


cdef inline int roll_term(Roller roller, void* context, Stream* stream, const Term* term) noexcept nogil:
    """Its total, without its sign."""
    cdef int faces[MOST_WITH_KEEP]
    cdef int rolled, place, face, total = 0
    if not term.keep:
        for rolled in range(term.count):
            total += roll_exploding(roller, context, stream, term)
        return total
    check(term.first_rank + magnitude(term.keep) <= term.count <= MOST_WITH_KEEP)
    for rolled in range(term.count):
        face = roll_exploding(roller, context, stream, term)
        place = rolled
        while place and faces[place - 1] > face:
            faces[place] = faces[place - 1]
            place -= 1
        faces[place] = face
    for place in range(term.first_rank, min(term.first_rank + magnitude(term.keep), term.count)):
        total += faces[place]
    return total
