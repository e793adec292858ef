# `set_up` and `advance`, by the quickest loop that suits the battle.
#
# No kernel changes what the choice depends on, so a loop that suits a battle when a call begins suits it to the end.
#
# Uses model: features, state; rules: setup; loops: loop.

from affray.systems.loops cimport crowd, few, varied


cdef inline bint can_specialise(const Battle* b) noexcept nogil:
    return may_take(b, VARIED_LOOP) and not is_watched(b)


cdef void set_up_quickly(Battle* b, uint64_t seed, uint64_t number) noexcept nogil:
    if not can_specialise(b):
        set_up(b, seed, number)
    elif not may_take(b, PLAIN_LOOP):
        varied.begin(b, seed, number)
    elif b.tables.creature_count > FEW:
        crowd.begin(b, seed, number)
    else:
        few.begin(b, seed, number)


cdef Stop advance_quickly(Battle* b, int64_t work) noexcept nogil:
    if not can_specialise(b):
        return advance(b, work)
    if not may_take(b, PLAIN_LOOP):
        return varied.proceed(b, work)
    return crowd.proceed(b, work) if b.state.count > FEW else few.proceed(b, work)
