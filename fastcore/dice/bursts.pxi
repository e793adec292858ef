# The numbers of a Flotto burst, shared by the battle's resolver, the odds and the bulk dice.


cdef enum:
    FLOTTO_ROLLS = 5
    FLOTTO_ROUNDS_DIE = 4  # A successful roll lands this die less one.
    FLOTTO_AMMUNITION = 15  # For the whole burst.


cdef inline int lowest_hitting_face(int bonus, int ac) noexcept nogil:
    """The d20 face that an attack needs: a natural 1 misses and a natural 20 hits."""
    return min(20, max(2, ac - bonus))
