# All that the kernels take on trust, checked of a state that comes from outside.
from affray.fastcore.state cimport Battle


cdef int demand(bint holds, str fault) except -1
cdef int demand_sound(Battle* b) except -1  # It reads nothing derived, and spoils `cells`: `restore` follows.
