# The dice of a battle. Each comes from the roller's own stream, unless a script supplies it.
from affray.fastcore.checks cimport rare
from affray.fastcore.state cimport Battle, is_watched
from affray.fastcore.streams cimport Stream, below
from affray.fastcore.tables cimport Dice, Term


cdef int roll_watched_die(Battle* b, Stream* stream, int sides) noexcept nogil
cdef int roll_any_dice(Battle* b, Stream* stream, const Dice* dice) noexcept nogil


cdef inline int roll_die(Battle* b, Stream* stream, int sides) noexcept nogil:
    if rare(is_watched(b)):
        return roll_watched_die(b, stream, sides)
    return 1 + below(stream, sides)


cdef inline int roll_dice(Battle* b, Stream* stream, int row) noexcept nogil:
    cdef const Dice* dice = &b.tables.dice[row]
    cdef const Term* term = &dice.terms[0]
    if rare(dice.term_count != 1 or term.keep or is_watched(b)):
        return roll_any_dice(b, stream, dice) if dice.term_count else dice.constant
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
