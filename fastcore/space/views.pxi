# What each side knows of who stands where.
#
# With HIDING, each side has its own copy of `cells` and of the bit boards, in which those hidden from it are absent.
# While the kernels think or answer for a side they read that copy, so no search or query can give anything away.
#
# Uses base: bits; model: features, state, tables.


cdef inline bint is_veiled(const Battle* b, const Creature* c) noexcept nogil:
    """Whether it is hidden from the side by whose knowledge the kernels go just now."""
    return has(b, HIDING) and b.viewer and is_hidden_from(c, b.viewer - 1)


cdef inline uint64_t veiled_ids(const Battle* b) noexcept nogil:
    """All those, in a battle of few, as bits."""
    return b.state.unknown[b.viewer - 1] if may_have(HIDING) and rare(b.viewer) else 0


cdef inline bint is_target(const Battle* b, int id) noexcept nogil:
    return 0 <= id < b.state.count and creature(b, id).status == ACTIVE and not is_veiled(b, creature(b, id))


cdef int switch_view(Battle* b, int side) noexcept nogil:
    cdef int before = b.viewer, viewer = side + 1 if side < b.views else 0
    cdef Py_ssize_t shift = (viewer - before) * b.view_size
    b.cells, b.boards, b.strips = <uint32_t*>(<char*>b.cells + shift), b.boards + shift, b.strips + shift
    b.viewer = viewer
    return before - 1


cdef inline int look_as(const Battle* b, int side) noexcept nogil:
    """Go by a side's knowledge, or for NONE by the truth. Return what to go back to. Nothing may change meanwhile."""
    return switch_view(<Battle*>b, side) if rare(has(b, HIDING)) else NONE


cdef inline uint32_t other_sides(const Battle* b, const Creature* c) noexcept nogil:
    """Those from which it could be hidden, as bits."""
    return 0 if is_object(c) else (bit(b.views) - 1) & ~bit(c.side)
