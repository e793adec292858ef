from affray.fastcore.grid cimport Spot
from affray.fastcore.state cimport Creature
from affray.fastcore.surveys cimport Survey


cdef class Editor(Survey):
    cdef Creature* touch(self) except NULL
    cdef int settle(self) except -1
    cdef int demand_room(self, const Creature* c, Spot spot) except -1
