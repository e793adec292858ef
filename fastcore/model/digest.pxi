# A fingerprint of all the state.
# Uses base: streams; model: effects, fields, grid, state.


cdef uint64_t factors[HOMES][MOST_FIELDS]  # Each follows from its field's name.


cdef void choose_factors() noexcept:
    cdef Declaration declarations[MOST_FIELDS]
    cdef uint8_t letter
    cdef int home, index
    for home in range(HOMES):
        for index in range(declare(home, declarations)):
            for letter in <bytes>declarations[index].name:
                factors[home][index] = scramble(factors[home][index] + letter) | 1


choose_factors()


cdef inline uint64_t sum_of(Home home, const void* record) noexcept nogil:
    """It is 0 if all the record's fields are at their defaults."""
    cdef Visit v = Visit(NULL, <char*>record, &factors[<int>home][0], 0, 0)
    visit(&v, home)
    return v.total


cdef inline uint64_t sum_of_rows(Home home, const void* first, size_t size, int count) noexcept nogil:
    cdef uint64_t total = 0
    cdef int index
    for index in range(count):
        total = total * 0x9E3779B97F4A7C15ULL + sum_of(home, <const char*>first + index * size)
    return total


cdef inline uint64_t sum_of_creature(const Battle* b, const Creature* c) noexcept nogil:
    cdef uint64_t total = sum_of(IN_CREATURE, c) + sum_of(IN_EXTRA, extra_of(b, c))
    cdef const Affliction* doses = doses_of(b, c)
    cdef int index
    total += sum_of_rows(IN_POOL, pools_of(b, c), sizeof(int32_t), body_of(b, c).part_count)
    total += sum_of_rows(IN_GEAR, gear_of(b, c, 0), sizeof(Gear), kind_of(b, c).weapon_count)
    if kind_of(b, c).counter_count:
        total += sum_of_rows(IN_COUNTER, counter_of(b, c, 0), sizeof(Counter), kind_of(b, c).counter_count)
    if b.views:
        total += sum_of_rows(IN_SIGHTING, sighting_of(b, c, 0), sizeof(Sighting), b.views)
    if c.intent.verb != WAIT:
        total += sum_of(IN_INTENT, c)
    for index in range(c.doses):
        total = scramble(total + 1 + doses[index].condition + sum_of(IN_AFFLICTION, &doses[index]))
    return total


cdef uint64_t digest_of(const Battle* b) noexcept nogil:
    """A fingerprint of the terrain and of every field, by name and value, so it is the same on every platform.

    It leaves out an action under way, which no finished battle has: Arena.digest adds that.
    """
    cdef uint64_t digest = scramble(b.grid.digest + sum_of(IN_BATTLE, &b.state))
    cdef int id
    digest = scramble(digest + sum_of_rows(IN_TEAM, b.state.teams, sizeof(TeamState), b.tables.team_count))
    for id in range(count_layers(b) * b.grid.cell_count):
        if b.layers[id] and b.grid.ground[id % b.grid.cell_count] != BORDER:
            digest += scramble(<uint64_t>id << 32 | b.layers[id])
    for id in range(b.state.count):
        digest = scramble(digest + sum_of_creature(b, &b.creatures[id]))
    return digest
