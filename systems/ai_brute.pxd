from affray.fastcore.checks cimport either, rare
from affray.fastcore.lines cimport has_line
from affray.fastcore.state cimport (
    END_TURN,
    USE,
    Action,
    Battle,
    Creature,
    action_of,
    are_adjacent,
    creature,
    is_enemy,
    place_of,
    simply,
)
from affray.fastcore.statistics cimport cells_left
from affray.fastcore.tables cimport NONE


cdef Action seek_enemy(const Battle* b, const Creature* c) noexcept nogil
cdef Action recover_and_fight(const Battle* b, const Creature* c) noexcept nogil


cdef inline Action strike_or_rest(const Creature* c, int target) noexcept nogil:
    cdef bint able = c.ap >= c.usual_cost
    return action_of(either(able, USE, END_TURN), either(able, c.usual, NONE), either(able, target, NONE))


cdef inline Action fight(const Battle* b, const Creature* c) noexcept nogil:
    cdef const Creature* enemy
    if c.target != NONE and c.usual_reach:
        enemy = creature(b, c.target)
        if is_enemy(c, enemy) and are_adjacent(b, c, enemy) and has_line(b, place_of(c), place_of(enemy)):
            return strike_or_rest(c, c.target)
    return simply(END_TURN) if c.ap == 0 and cells_left(c) == 0 else seek_enemy(b, c)


cdef inline Action brute_action(const Battle* b, const Creature* c) noexcept nogil:
    if rare(c.prone | c.dropped | c.hand | c.usual):  # All zero: on its feet, with its first weapon in hand and loaded.
        return recover_and_fight(b, c)
    return fight(b, c)
