from affray.fastcore.state cimport Action
from affray.systems.positioning cimport Prospect
from affray.systems.survey cimport Survey


# Each returns WAIT if it is content.
cdef Action break_off(const Survey* survey, const Prospect* prospect) noexcept nogil
cdef Action keep_away(const Survey* survey) noexcept nogil
cdef Action flee(const Survey* survey) noexcept nogil
