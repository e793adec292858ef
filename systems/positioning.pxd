# Where the tactical AI wants to be, and with which weapon. Each function returns WAIT if it is content.
from libc.stdint cimport int64_t

from affray.fastcore.state cimport Action, Battle, Creature, kind_of
from affray.fastcore.tables cimport Kind, Option
from affray.systems.survey cimport Survey


cdef Action get_ready(Survey* survey, int64_t value_here) noexcept nogil
cdef Action keep_away(const Survey* survey) noexcept nogil


cdef inline bint is_last_resort(const Battle* b, const Creature* c, const Option* option) noexcept nogil:
    """The unarmed strike of a creature that does not list one: not worth weighing while anything else will do."""
    cdef const Kind* kind = kind_of(b, c)
    return option.needs_ready >> (kind.weapon_count - 1) and not kind.weapons[kind.weapon_count - 1].threatens and (
        option.strike_count and b.tables.strikes[option.first_strike].provokes
    )
