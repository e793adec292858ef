# A search that is made ahead of its turn, on a copy, so that it can run in another thread.
# Uses model: digest, state, tables; bindings: classes; tick: tactics; search: search.

cimport cython


@cython.final
cdef class Thought:
    """It serves only a battle that is just as its copy was, and so changes nothing but the wait."""

    cdef Arena copy
    cdef int team
    cdef uint64_t digest
    cdef readonly bint is_done
    cdef readonly bint was_used

    def __cinit__(self, Arena copy not None):
        """The copy must be about to search, and becomes its own."""
        self.team = team_to_style(&copy.battle)
        if self.team == NONE:
            raise ValueError("there is nothing to think about")
        copy.set_terrain(copy.terrain, True)
        self.copy, self.digest = copy, digest_of(&copy.battle)

    def think(self):
        """Once, and without the GIL."""
        with nogil:
            search_for_style(&self.copy.battle, self.team)
        self.is_done = True

    cdef bint is_about(self, Arena arena) noexcept:
        cdef const Battle* b = &arena.battle
        cdef int team
        if arena.rulebook is not self.copy.rulebook or arena.terrain is not self.copy.terrain:
            return False
        for team in range(b.tables.team_count):
            if ai_of(b, team) != ai_of(&self.copy.battle, team):
                return False
        return team_to_style(b) == self.team and digest_of(b) == self.digest

    cdef void lend_to(self, Arena arena) noexcept:
        if self.is_done and not self.copy.battle.chain.starved and self.is_about(arena):
            set_style(&arena.battle, self.team, self.copy.battle.state.teams[self.team].style)
            self.was_used = True
