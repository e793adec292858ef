from affray.fastcore.arena cimport Arena
from affray.fastcore.state cimport Battle, Creature


cdef class Record:
    # One creature, as an arena and an id. The block may move and an undo may unmake it, so `at` looks it up each time.
    cdef readonly Arena arena
    cdef readonly int id
    cdef Battle* b

    cdef Creature* at(self) except NULL
