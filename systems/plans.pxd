# The tactical AI's best use of its next AP, without moving.
from libc.stdint cimport int64_t

from affray.fastcore.state cimport Action
from affray.systems.appraisal cimport Mark
from affray.systems.survey cimport Survey


cdef struct Plan:
    int64_t value  # For each AP; 0 if nothing is worth doing.
    Action action
    const Mark* mark  # That it strikes directly, or NULL.


cdef void plan_here(Survey* survey, Mark* marks, int count, Plan* plan) noexcept nogil
