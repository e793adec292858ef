from affray.fastcore.records cimport Record
from affray.fastcore.state cimport Action


cdef class Survey(Record):
    cdef bint is_asked(self) noexcept
    cdef int judge(self, const Action* action) except -1
