"""Choosing a loop.

An express loop is the ordinary kernels, compiled as one module under the premises of fastcore/premises.pxd. No kernel
changes what those are about, so a battle that meets them when a call begins meets them until it returns.
"""

from affray.fastcore.state cimport may_take
from affray.fastcore.features cimport SPECIALISED_LOOP
from affray.fastcore.muster cimport muster
from affray.fastcore.state cimport FEW, is_watched
from affray.systems cimport express_crowd, express_few
from affray.systems.loop cimport advance


cdef inline bint is_plain(const Battle* b) noexcept nogil:
    return may_take(b, SPECIALISED_LOOP) and not is_watched(b)


cdef void muster_quickly(Battle* b, uint64_t seed, uint64_t number) noexcept nogil:
    if not is_plain(b):
        muster(b, seed, number)
    elif b.tables.creature_count > FEW:
        express_crowd.begin(b, seed, number)
    else:
        express_few.begin(b, seed, number)


cdef Stop advance_quickly(Battle* b, int64_t work) noexcept nogil:
    if not is_plain(b):
        return advance(b, work)
    return <Stop>(express_crowd.proceed(b, work) if b.state.count > FEW else express_few.proceed(b, work))
