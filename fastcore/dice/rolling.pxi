# The dice of a battle. Each comes from the roller's own stream, unless a script supplies it.
# Uses base: bits, streams; model: dice, events, features, state, tables; dice: code, terms.

from libc.stdint cimport int32_t


cdef int scripted_face(Script* script, int sides) noexcept nogil:
    cdef int face = script.faces[script.used] if script.used < script.count else 1
    script.used += 1
    if 1 <= face <= sides:
        return face
    script.misfit = True
    return 1


cdef inline int witness_face(Battle* b, int face, int sides) noexcept nogil:
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, DIE, NONE)
        event.amount, event.against = face, sides
    return face


cdef int roll_watched_die(Battle* b, Stream* stream, int sides) noexcept nogil:
    return witness_face(b, scripted_face(b.script, sides) if b.script else 1 + below(stream, sides), sides)


cdef inline int roll_die(Battle* b, Stream* stream, int sides) noexcept nogil:
    if rare(is_watched(b)):
        return roll_watched_die(b, stream, sides)
    return 1 + below(stream, sides)


cdef int watched_face(void* battle, Stream* stream, const Term* term) noexcept nogil:
    """The Roller for a battle with a log or a script. A script gives each reroll, for as long as it lasts."""
    cdef Battle* b = <Battle*>battle
    cdef int face = roll_watched_die(b, stream, term.sides)
    if not b.script:
        return witness_face(b, draw_again(stream, term), term.sides) if is_rerolled(term, face) else face
    while is_rerolled(term, face):
        face = roll_watched_die(b, stream, term.sides)
        if term.once or b.script.used > b.script.count:
            break
    return face


cdef int total_of_term(Battle* b, Stream* stream, const Term* term) noexcept nogil:
    if rare(is_watched(b)):
        return roll_term(watched_face, b, stream, term)
    return roll_term(draw_face, NULL, stream, term)


cdef int compute(Battle* b, Stream* stream, const Dice* dice, const int32_t* values) noexcept nogil:
    """Roll any row. `values` are those of its names. Every term is rolled, in order, whether or not it then counts."""
    cdef int32_t totals[MAX_TERMS]
    cdef const Term* term
    cdef int _, index, total = dice.constant
    if dice.code_length:
        for index in range(dice.term_count):
            totals[index] = total_of_term(b, stream, &dice.terms[index])
        return result_of(dice, values, totals)
    for index in range(dice.term_count):
        term = &dice.terms[index]
        if term.keep:
            total += term.sign * total_of_term(b, stream, term)
        else:
            for _ in range(term.count):
                total += term.sign * roll_die(b, stream, term.sides)
    return total


cdef inline int roll_dice(Battle* b, Stream* stream, int row) noexcept nogil:
    """Roll a row that has no names."""
    cdef const Dice* dice = &b.tables.dice[row]
    cdef const Term* term = &dice.terms[0]
    if rare(not dice.is_simple or is_watched(b)):
        return compute(b, stream, dice, NULL) if dice.term_count else dice.constant
    cdef int _, total = term.count + below(stream, term.sides)
    for _ in range(1, term.count):
        total += below(stream, term.sides)
    return dice.constant + term.sign * total


cdef inline int roll_with_advantage(Battle* b, Stream* stream, int sides, int levels) noexcept nogil:
    cdef int _, other, face = roll_die(b, stream, sides)
    if levels:
        for _ in range(max(levels, -levels)):
            other = roll_die(b, stream, sides)
            face = max(face, other) if levels > 0 else min(face, other)
    return face
