# The dice of a battle. Each comes from the roller's own stream, unless a script supplies it.
# Uses base: bits, streams; model: dice, events, features, state, tables.


cdef enum:
    MOST_WITH_KEEP = 100


cdef int scripted_face(Script* script, int sides) noexcept nogil:
    cdef int face = script.faces[script.used] if script.used < script.count else 1
    script.used += 1
    if 1 <= face <= sides:
        return face
    script.misfit = True
    return 1


cdef int roll_watched_die(Battle* b, Stream* stream, int sides) noexcept nogil:
    cdef int face = scripted_face(b.script, sides) if b.script else 1 + below(stream, sides)
    cdef Event* event
    if is_logged(b):
        event = log_event(b.log, DIE, NONE)
        event.amount, event.against = face, sides
    return face


cdef inline int roll_die(Battle* b, Stream* stream, int sides) noexcept nogil:
    if rare(is_watched(b)):
        return roll_watched_die(b, stream, sides)
    return 1 + below(stream, sides)


cdef int roll_and_keep(Battle* b, Stream* stream, const Term* term) noexcept nogil:
    cdef int faces[MOST_WITH_KEEP]
    cdef int rolled, place, face, total = 0
    cdef int kept = min(max(term.keep, -term.keep), term.count)
    check(term.count <= MOST_WITH_KEEP)
    for rolled in range(term.count):
        face = roll_die(b, stream, term.sides)
        place = rolled
        while place and faces[place - 1] > face:
            faces[place] = faces[place - 1]
            place -= 1
        faces[place] = face
    for place in range(kept):
        total += faces[term.count - 1 - place if term.keep > 0 else place]
    return total


cdef int roll_any_dice(Battle* b, Stream* stream, const Dice* dice) noexcept nogil:
    cdef const Term* term
    cdef int _, index, total = dice.constant
    for index in range(dice.term_count):
        term = &dice.terms[index]
        if term.keep:
            total += term.sign * roll_and_keep(b, stream, term)
        else:
            for _ in range(term.count):
                total += term.sign * roll_die(b, stream, term.sides)
    return total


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
