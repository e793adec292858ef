# Reading one creature.
# Uses model: conditions, effects, passives, state, tables; space: geometry; creatures: counters, derived, doses,
#   health, weapons; rules: standing; bindings: classes, values.

from affray.fastcore.errors import AffrayError


cdef class Reader:
    # One creature, as an arena and an id. The block may move and an undo may unmake it, so `at` looks it up each time.
    cdef readonly Arena arena
    cdef readonly int id
    cdef readonly int generation  # Tells it from the next creature to have its id.
    cdef Battle* b

    def __cinit__(self, Arena arena not None, int id):
        self.arena, self.id, self.generation, self.b = arena, id, arena.generation_of(id), &arena.battle

    cdef Creature* at(self) except NULL:
        if not 0 <= self.id < self.b.state.count:
            raise AffrayError(f"there is no creature {self.id}; the battle has {self.b.state.count:,}")
        if self.arena.generations is not None and self.is_undone:
            raise AffrayError(f"this view is of a creature that was undone; the id {self.id} is another's now")
        return &self.b.creatures[self.id]

    @property
    def is_undone(self):
        return self.generation != self.arena.generation_of(self.id)

    def checked_id(self):
        return self.at().id

    @property
    def kind(self):
        return self.at().kind

    @property
    def team(self):
        return self.at().team

    @property
    def status(self):
        return self.at().status

    @property
    def cell(self):
        cdef const Creature* c = self.at()
        return user_cell(self.b.grid, c.x, c.y)

    @property
    def hp(self):
        return self.at().hp

    @property
    def max_hp(self):
        return self.at().max_hp

    @property
    def nonlethal(self):
        return self.at().nonlethal

    @property
    def wounds(self):
        return self.at().wounds

    @property
    def ac(self):
        return usual_armor_class(self.b, self.at(), False)

    @property
    def touch_ac(self):
        return usual_armor_class(self.b, self.at(), True)

    @property
    def ap(self):
        return self.at().ap

    @property
    def full_ap(self):
        return full_action_points(self.b, self.at())

    @property
    def rp(self):
        return self.at().rp

    @property
    def strain(self):
        return self.at().strain

    @property
    def speed(self):
        return self.at().speed

    @property
    def feet_left(self):
        cdef const Creature* c = self.at()
        return feet_left(c) if c.acting else 0

    @property
    def reach(self):
        return self.at().reach

    @property
    def threat(self):
        return self.at().threat

    @property
    def initiative(self):
        return extra_of(self.b, self.at()).initiative

    @property
    def acting(self):
        return self.at().acting != 0

    @property
    def defending(self):
        return self.at().defending != 0

    @property
    def holds(self):
        return self.at().holds != 0

    @property
    def is_open(self):
        return self.at().is_open != 0

    @property
    def asleep(self):
        return self.at().asleep != 0

    @property
    def hidden_from(self):
        return self.at().hidden_from

    def last_seen(self, int side):
        """Where an enemy side last saw it."""
        cdef const Creature* c = self.at()
        if not 0 <= side < self.b.views:
            return None
        return user_cell(self.b.grid, sighting_of(self.b, c, side).x, sighting_of(self.b, c, side).y)

    @property
    def hand(self):
        return self.at().hand

    @property
    def attacked(self):
        return self.at().attacked

    @property
    def usual_attack(self):
        return self.at().usual

    @property
    def intent(self):
        cdef const Creature* c = self.at()
        return None if c.intent.verb == WAIT else self.arena.order_for(&c.intent)

    def distance_to(self, Reader other not None):
        """In cells. Both must have a place."""
        return between(self.b, self.at(), other.at())

    def pools(self):
        cdef const Creature* c = self.at()
        return tuple(id_list(pools_of(self.b, c), body_of(self.b, c).part_count))

    def full_pools(self):
        cdef const Creature* c = self.at()
        cdef int32_t full[MAX_PARTS]
        share_out(&self.b.tables, body_of(self.b, c), c.max_hp, full)
        return tuple(id_list(full, body_of(self.b, c).part_count))

    def gear(self):
        """For each slot: whether it is ready, rounds fired, spare rounds drawn, where it lies, and its reach."""
        cdef const Creature* c = self.at()
        cdef const Gear* gear
        cdef int slot
        slots = []
        for slot in range(kind_of(self.b, c).weapon_count):
            gear = gear_of(self.b, c, slot)
            lies = user_cell(self.b.grid, gear.x, gear.y) if c.dropped >> slot & 1 else None
            ready = c.ready >> slot & 1 == 1
            slots.append((ready, gear.fired, gear.drawn, lies, farthest(c, plain_strike(self.b, c, slot))))
        return tuple(slots)

    @property
    def temporary_hp(self):
        return extra_of(self.b, self.at()).temporary_hp

    @property
    def is_summoned(self):
        return bool(extra_of(self.b, self.at()).is_summoned)

    def spent(self):
        """For each Counter, whether it must recharge."""
        cdef const Creature* c = self.at()
        return [bool(counter_of(self.b, c, index).is_spent) for index in range(kind_of(self.b, c).counter_count)]

    def stocks(self):
        """What is left of each of its kind's counters."""
        cdef const Creature* c = self.at()
        cdef const Kind* kind = kind_of(self.b, c)
        return [stock_left(self.b, c, kind.stocks[index].name) for index in range(kind.stock_count)]

    def uses(self):
        """How often each limited technique or ability has been used."""
        cdef const Creature* c = self.at()
        cdef const Counter* counter
        cdef int index
        used = []
        for index in range(kind_of(self.b, c).counter_count):
            counter = counter_of(self.b, c, index)
            used.append(counter.used)
        return used

    def conditions(self):
        """For each: its index, its value and the terms of its worst dose, which are None if only a wound imposes it.

        The cost to end it is what shaking off would cost, whichever dose that is for.
        """
        cdef const Creature* c = self.at()
        cdef const Affliction* worst
        cdef const Affliction* dearest
        cdef int condition = NONE
        found = []
        while (condition := next_borne(self.b, c, ANY_KEY, condition)) != NONE:
            worst, dearest = worst_dose(self.b, c, condition, False), worst_dose(self.b, c, condition, True)
            found.append((condition, condition_value(self.b, c, condition), (
                worst.rounds, worst.flat_dc, worst.flat_checks, dearest.end_cost if dearest else 0
            ) if worst else None))
        return found

    def doses(self):
        """Each as the fields of an Affliction."""
        cdef const Creature* c = self.at()
        return [doses_of(self.b, c)[index] for index in range(c.doses)]
