# The kernels' own answers about an action before it is taken, for the exact odds; and trials of it.
#
# The caller vouches for every id and index that it passes.
#
# Uses base: streams; model: events, state, tables; dice: bursts; space: areas, geometry, occupancy; creatures: health,
#   weapons; rules: attack, attack_rolls, damage, effects, legality, saving_throws, setup, strikes; bindings: classes,
#   store; tick: attacks, reactions; runners: duel.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

WHOLE = FULL
GRENADE_FACES = GRENADE_DIE
LONGEST_DUEL = WIDEST_MAP - 3 * DUEL_MARGIN


def halves_after(int degree):
    """The multiplier of an area's damage, in halves, after a save."""
    return halves_for(degree)


cdef class PlannedBlow:
    """A roll of damage at one creature, before the dice, and the kernels' steps that follow them."""

    cdef Arena arena
    cdef const Creature* victim
    cdef Blow blow

    @property
    def portions(self):
        """For each: its dice, its bonus dice, and its constant."""
        cdef const Portion* each = self.blow.portions
        return [(each[n].dice, each[n].bonus_dice, each[n].constant) for n in range(self.blow.count)]

    @property
    def rolls(self):
        """Of which the best counts."""
        return self.blow.rolls

    def resisted(self, int index, int amount):
        return resisted(&self.arena.battle, self.victim, self.blow.portions[index].type, amount, self.blow.halves)

    @property
    def soak(self):
        return soak_against(&self.arena.battle, self.victim, &self.blow)


cdef class Forecast:
    """An order to USE that a creature might carry out. Asking about it changes nothing.

    All but `refusal` need the action to be legal, and the arena to have stayed as it was. Strikes count from the
    option's first; effects are rows of their table.
    """
    cdef Arena arena
    cdef Battle* b
    cdef Creature* c
    cdef const Option* option
    cdef Action action
    cdef readonly int actor

    def __cinit__(self, Arena arena not None, int actor, tuple order not None):
        self.arena, self.b, self.actor, self.action = arena, &arena.battle, actor, arena.action_for(order)
        self.c = creature(self.b, actor)
        self.option = option_of(self.b, self.c, self.action.option)

    cdef const Strike* strike(self, int index) noexcept:
        return strike_of(self.b, self.option, index)

    cdef const Effect* effect(self, int row) noexcept:
        return &self.b.tables.effects[row]

    @property
    def option_number(self):
        return self.action.option

    @property
    def target(self):
        """Whom it is aimed at: for a cell, whoever stands there, or NONE."""
        if self.option.aim == AT_SELF or (self.option.aim == AT_ALLY and self.action.target == NONE):
            return self.actor
        if self.action.target == NONE or (self.option.aim == AT_CELL and self.action.y):
            return occupant(self.b, cell_of(self.b.grid, aimed_cell(self.b, self.c, &self.action)))
        return self.action.target

    @property
    def at_cell(self):
        return self.option.aim == AT_CELL or (self.option.strike_count > 0 and self.action.target == NONE)

    def refusal(self):
        """Why it cannot be done, leaving aside whose turn it is and what would trigger it."""
        return price_refusal(self.b, self.c, self.option, False, 255) or aim_refusal(
            self.b, self.c, self.option, &self.action
        )

    def farthest(self):
        """In cells."""
        if self.option.strike_count == 0:
            return self.option.range
        return max([farthest(self.c, self.strike(index)) for index in range(self.option.strike_count)])

    def kind(self, int id):
        return creature(self.b, id).kind

    def hp_left(self, int id):
        return hp_left(creature(self.b, id))

    # Rolls

    def attack_rolls(self):
        """For each strike that will be made at the target: (its index, how many rolls, the Roll)."""
        cdef Creature* target = creature(self.b, self.action.target)
        cdef const Strike* strike
        cdef Attack attack
        cdef int index, rolls, assailed = target.assailed
        cdef bint checked = self.option.trigger == OWN_TURN and not self.option.rush
        spent, made = {}, []
        try:
            for index in range(self.option.strike_count):
                strike, attack = self.strike(index), attack_on(self.b, self.c, target)
                if weapon_refusal(self.b, self.c, strike):
                    continue
                if checked and range_refusal(self.b, &attack, strike):
                    continue
                loaded = rounds_loaded(self.b, self.c, strike.weapon) - spent.get(strike.weapon, 0)
                if strike.needs_loaded and loaded < strike.needs_loaded:
                    continue
                rolls = strike.rolls
                if strike.spends_each_roll:
                    rolls = min(rolls, loaded // strike.spends_each_roll)
                spent[strike.weapon] = spent.get(strike.weapon, 0) + strike.spends + rolls * strike.spends_each_roll
                made.append((index, rolls, assess(self.b, &attack, strike)))
                target.assailed |= strike.melee
        finally:
            target.assailed = assailed
        return made

    cdef Attack on_cell(self) noexcept:
        return attack_on_cell(self.b, self.c, aimed_cell(self.b, self.c, &self.action))

    def roll_at_cell(self):
        cdef Attack attack = self.on_cell()
        return assess(self.b, &attack, self.strike(0))

    def conditions_to_hit(self, int index):
        """Those that modify a strike's roll, as bits."""
        return conditions_to_hit(self.b, self.c, self.strike(index))

    @staticmethod
    def lowest_hitting_face(Roll roll):
        return 1 if roll.automatic else lowest_hitting_face(roll.bonus, roll.against)

    def exposed(self, int index):
        """The target's parts that a strike can reach, as bits."""
        cdef const Creature* target = creature(self.b, self.action.target)
        return body_of(self.b, target).exposed[band_against(self.b, self.c, self.strike(index), target)]

    def called_shot(self):
        """The part called or NONE, its d10 faces on the aiming square as bits, and the d10 rolls that it needs."""
        if self.action.part == NONE:
            return NONE, 0, 0
        numbers = aiming_numbers(self.b, creature(self.b, self.action.target), self.action.part)
        return self.action.part, numbers, self.b.tables.rules.aiming_square * (2 if self.action.detail else 1)

    # Damage

    cdef PlannedBlow blow_at(self, int victim):
        cdef PlannedBlow planned = PlannedBlow()
        planned.arena, planned.victim = self.arena, creature(self.b, victim)
        return planned

    def strike_blow(self, int index, int victim, bint first, bint critical):
        cdef PlannedBlow planned = self.blow_at(victim)
        cdef Attack attack = attack_on(self.b, self.c, planned.victim)
        plan_strike(self.b, &attack, self.strike(index), first, &planned.blow)
        planned.blow.halves = DOUBLE if critical else planned.blow.halves
        return planned

    def area_blow(self, int victim, int halves):
        cdef PlannedBlow planned = self.blow_at(victim)
        cdef Attack attack = self.on_cell()
        plan_area(self.b, &attack, self.strike(0), &planned.blow)
        planned.blow.halves = halves
        return planned

    def effect_blows(self, int row, int victim, bint saved):
        cdef const Effect* effect = self.effect(row)
        cdef PlannedBlow planned
        cdef int index
        blows = []
        for index in range(effect.operation_count if not saved or effect.half_on_save else 0):
            if operation_of(self.b, effect, index).tag == OP_DAMAGE:
                planned = self.blow_at(victim)
                blows.append(planned)
                plan_inner(self.b, &operation_of(self.b, effect, index).damage, HALF if saved else FULL, &planned.blow)
        return blows

    def healing_dice(self):
        """Of an ability."""
        cdef const Operation* operation
        cdef int row, index
        dice = []
        for row in range(self.option.first_effect, self.option.first_effect + self.option.effect_count):
            for index in range(self.effect(row).operation_count):
                operation = operation_of(self.b, self.effect(row), index)
                dice += [operation.damage.dice] * (operation.tag == OP_HEAL)
        return dice

    def restored(self, int patient, int amount):
        """What healing would give back. It is tried, and undone."""
        cdef Creature* c = creature(self.b, patient)
        cdef Creature before = c[0]
        cdef EventLog* log = self.b.log
        cdef int32_t pools[MAX_PARTS]
        cdef size_t size = body_of(self.b, c).part_count * sizeof(int32_t)
        memcpy(pools, pools_of(self.b, c), size)
        self.b.log = NULL
        heal(self.b, NULL, c, amount)
        cdef int gained = hp_left(c) - hp_left(&before)
        c[0], self.b.log = before, log
        memcpy(pools_of(self.b, c), pools, size)
        return gained

    # Saves and effects

    def save_faces(self, int victim, int save, int dc):
        """How many faces of the d20 give each Degree."""
        cdef int face, bonus = save_bonus(self.b, creature(self.b, victim), save)
        faces = [0, 0, 0, 0]
        for face in range(1, 21):
            faces[save_degree(face, bonus, dc)] += 1
        return tuple(faces)

    def effect_dc(self, int row, int victim, int taken):
        """None if a hit that dealt `taken` does not bring the effect into play."""
        if effect_applies(self.b, creature(self.b, victim), self.effect(row), taken):
            return effect_dc(self.effect(row), taken)

    def takes_hold(self, int row, int victim):
        return would_take_hold(self.b, creature(self.b, victim), self.effect(row))

    # Areas

    cdef list caught_by(self, const Blast* blast):
        cdef int32_t ids[MAX_AREA]
        return [ids[index] for index in range(caught_in(self.b, self.c, blast, ids))]

    @property
    def directions(self):
        return self.b.grid.directions

    def caught(self):
        """The ids in the area, if it lands where it is aimed."""
        cdef Blast blast = aim_blast(self.b, self.c, self.strike(0), &self.action)
        return self.caught_by(&blast)

    def caught_by_stray_splash(self, int direction_face):
        cdef Blast blast = aim_blast(self.b, self.c, self.strike(0), &self.action)
        scatter_splash(self.b, self.c, &blast, direction_face)
        return self.caught_by(&blast)

    def grenade_misses(self, Roll roll):
        """For each face of the d1000, None on target, or how it strays: (sides, plus, from the thrower)."""
        cdef Miss miss
        cdef int face, total
        misses = []
        for face in range(1, GRENADE_DIE + 1):
            total = total_of(self.strike(0), &roll, face)
            miss = grenade_miss(total)
            misses.append(None if total >= roll.against else (miss.sides, miss.plus, miss.from_thrower))
        return misses

    def caught_by_stray_grenade(self, tuple way, int direction_face, int distance_face):
        cdef Blast blast = aim_blast(self.b, self.c, self.strike(0), &self.action)
        cdef Miss miss
        miss.sides, miss.plus, miss.from_thrower = way
        scatter_grenade(self.b, self.c, &blast, miss, direction_face, distance_face)
        return self.caught_by(&blast)

    # Trials

    cdef bint resolve(self, Battle* b) noexcept:
        """Carry it out in a copy that has an empty log, and say whether it hit."""
        cdef Provocation provocation
        cdef Py_ssize_t index
        if self.option.trigger == OWN_TURN:
            use_option(b, creature(b, self.actor), &self.action)
            return b.state.underway.hits > 0 or self.option.strike_count == 0
        provocation.reactor, provocation.target = self.actor, self.action.target
        provocation.distance = between(b, creature(b, self.actor), creature(b, self.action.target))
        react(b, &provocation, self.action)
        for index in range(b.log.count):
            if b.log.events[index].event_type == ROLLED:
                return b.log.events[index].outcome > 0
        return True

    def sample(self, int watched, int64_t trials, uint64_t seed):
        """Resolve it afresh many times, on a copy in which nobody reacts or falls.

        Return the trials that hit, those that left a rider on `watched`, and its total damage and healing.
        """
        cdef Store start = Store.__new__(Store), trial = Store.__new__(Store)
        cdef Battle* b = &trial.battle
        cdef EventLog log
        cdef const Event* event
        cdef int64_t number, hits = 0, riders = 0
        cdef double damage = 0, healing = 0
        cdef Py_ssize_t index
        cdef bint rider
        start.copy_from(self.arena)
        for index in range(start.battle.state.count):
            give_endless_hp(&start.battle, creature(&start.battle, index))
            creature(&start.battle, index).rp = creature(&start.battle, index).reacts = 0
        creature(&start.battle, self.actor).rp = self.option.cost * (self.option.trigger != OWN_TURN)
        memset(&log, 0, sizeof(EventLog))
        b.log = &log
        try:
            for number in range(trials):
                trial.copy_from(start)
                reseed(b, substream(scramble(seed), number))
                log.count, rider = 0, False
                hits += self.resolve(b)
                for index in range(log.count):
                    event = &log.events[index]
                    if event.target == watched:
                        damage += event.amount * (event.event_type == DAMAGED)
                        healing += event.amount * (event.event_type == HEALED)
                    rider |= event.actor == watched and event.event_type == AFFECTED
                riders += rider
                if log.starved:
                    raise MemoryError
                PyErr_CheckSignals()
        finally:
            free(log.events)
        return hits, riders, damage, healing
