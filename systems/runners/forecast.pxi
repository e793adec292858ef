# The kernels' own answers about an action before it is taken, for the exact odds; and trials of it.
#
# The caller vouches for every id and index that it passes.
#
# Uses base: bits, streams; model: chain, conditions, dice, effects, events, outcomes, passives, state, tables; dice:
#   bursts; space: areas, geometry, neighbours, occupancy; creatures: counters, health, weapons; rules: attack,
#   attack_rolls, cover, damage, effects, formulas, legality, operations, saving_throws, setup, standing, strikes;
#   bindings: classes, store; tick: attacks, reactions; runners: duel.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from collections import defaultdict

GRENADE_FACES = GRENADE_DIE
ATTACKERS_MOMENTS = (ON_HIT, ON_MISS, ON_KILL)
VICTIMS_MOMENTS = (ON_WOULD_BE_HIT, ON_WAS_HIT, ON_WAS_MISSED, ON_HURT, ON_SAVE_FAILED, ON_FALLING, ON_FELL)
LONGEST_DUEL = WIDEST_MAP - 3 * DUEL_MARGIN


cdef list degrees_of(const Battle* b, SaveTerms terms, int dc):
    cdef int face, dice = 1 + magnitude(terms.advantage)
    ways = [0, 0, 0, 0]
    for face in range(1, 21):
        rank = face if terms.advantage >= 0 else 21 - face
        ways[save_degree(b, face, terms.bonus, dc)] += pow(rank, <object>dice) - pow(rank - 1, <object>dice)
    return [each / pow(20, <object>dice) for each in ways]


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
    def additions(self):
        """For each: its portion, its formula, and the values of that one's names."""
        cdef const Addition* each = self.blow.additions
        cdef const Dice* dice = self.arena.battle.tables.dice
        return [
            (each[n].portion, each[n].dice, [each[n].values[name] for name in range(dice[each[n].dice].name_count)])
            for n in range(self.blow.addition_count)
        ]

    @property
    def rolls(self):
        """Of which the best counts."""
        return self.blow.rolls

    def resisted(self, int index, int amount):
        return portion_after(&self.arena.battle, self.victim, &self.blow, index, amount, self.blow.halves)

    @property
    def soak(self):
        return soak_against(&self.arena.battle, self.victim, &self.blow)

    cdef tuple terms(self):
        """All that tells two blows at one victim apart."""
        cdef const Portion* each = self.blow.portions
        guards = [each[n].type for n in range(self.blow.count)]
        guards += [each[n].flat << 2 | each[n].share for n in range(self.blow.count * self.blow.guarded)]
        additions = [(portion, dice, *values) for portion, dice, values in self.additions]
        return self.blow.halves, self.blow.rolls, self.soak, *self.portions, *guards, *additions

    def __eq__(self, other):
        return isinstance(other, PlannedBlow) and self.terms() == (<PlannedBlow>other).terms()

    def __hash__(self):
        return hash(self.terms())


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
    cdef readonly dict covers  # By id, for those caught in the latest landing that was asked about.
    cdef public int cover  # That the victim of an area is taken to have.
    cdef int more_damage[MAX_STRIKES]  # As each strike was last assessed, like the next.
    cdef int advantage[MAX_STRIKES]

    def __cinit__(self, Arena arena not None, int actor, tuple order not None):
        self.arena, self.b, self.actor, self.action = arena, &arena.battle, actor, arena.action_for(order)
        self.c = creature(self.b, actor)
        self.option = option_of(self.b, self.c, self.action.option)

    cdef const Strike* strike(self, int index) noexcept:
        return strike_of(self.b, self.option, index)

    cdef const Effect* effect(self, int row) noexcept:
        return &self.b.tables.effects[row]

    @property
    def names(self):
        return self.arena.names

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
        if self.c.asleep:
            return IS_ASLEEP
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
        return life_of(self.b, creature(self.b, id))

    # Rolls

    cdef dict assessed(self, Attack* attack, int index):
        """The Roll, with `shifts`: what each passive, or inverted each name of the host's, adds to it."""
        cdef EventLog* log = self.b.log
        cdef EventLog shifts
        cdef Roll roll
        memset(&shifts, 0, sizeof(EventLog))
        self.b.log = &shifts
        try:
            roll = assess(self.b, attack, self.strike(index))
            log_passives(self.b, attack, self.strike(index))
            self.more_damage[index], self.advantage[index] = attack.more_damage, attack.advantage
            named = [(shifts.events[n].subject, shifts.events[n].amount) for n in range(shifts.count)]
            return <dict>roll | {"shifts": named}
        finally:
            self.b.log = log
            free(shifts.events)

    def attack_rolls(self):
        """For each strike that will be made at the target: (its index, how many rolls, the Roll)."""
        cdef Creature* target = creature(self.b, self.action.target)
        cdef const Strike* strike
        cdef Attack attack
        cdef int index, rolls, assailed = target.assailed
        cdef bint checked = self.option.trigger == OWN_TURN and not self.option.rush
        spent, limited, made = {}, defaultdict(int), []
        try:
            for index in range(self.option.strike_count):
                strike, attack = self.strike(index), attack_on(self.b, self.c, target)
                if weapon_refusal(self.b, self.c, strike):
                    continue
                if strike.limit and limited[strike.limit] >= uses_left(self.b, self.c, strike.limit):
                    continue
                if checked and range_refusal(self.b, &attack, strike):
                    continue
                loaded = rounds_loaded(self.b, self.c, strike.weapon) - spent.get(strike.weapon, 0)
                if strike.needs_loaded and loaded < strike.needs_loaded:
                    continue
                rolls = 1 if ends_action(self.b, &attack, strike) else strike.rolls
                limited[strike.limit] += 1
                if strike.spends_each_roll:
                    rolls = min(rolls, loaded // strike.spends_each_roll)
                spent[strike.weapon] = spent.get(strike.weapon, 0) + strike.spends + rolls * strike.spends_each_roll
                made.append((index, rolls, self.assessed(&attack, index)))
                target.assailed |= strike.melee
                if ends_action(self.b, &attack, strike):
                    break
        finally:
            target.assailed = assailed
        return made

    cdef Attack on_cell(self) noexcept:
        return attack_on_cell(self.b, self.c, aimed_cell(self.b, self.c, &self.action))

    def roll_at_cell(self):
        cdef Attack attack = self.on_cell()
        return self.assessed(&attack, 0)

    def conditions_to_hit(self, int index):
        """Those that modify a strike's roll."""
        cdef Conditions found = conditions_to_hit(self.b, self.c, self.strike(index))
        return [condition for condition in range(self.b.tables.condition_count) if contains(&found, condition)]

    @staticmethod
    def lowest_hitting_face(dict roll):
        return 1 if roll["automatic"] else lowest_hitting_face(roll["bonus"], roll["against"])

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
        attack.critical, attack.more_damage, attack.advantage = critical, self.more_damage[index], self.advantage[index]
        plan_strike(self.b, &attack, self.strike(index), first, &planned.blow)
        if critical:
            make_critical(self.b, &planned.blow)
        return planned

    def area_blow(self, int victim, int halves):
        cdef PlannedBlow planned = self.blow_at(victim)
        cdef Attack attack = self.on_cell()
        cdef Moment moment = self.moment_at(0, victim, 0, False)
        attack.more_damage = self.more_damage[0]
        plan_area(self.b, &attack, self.strike(0), &planned.blow)
        aim_blow(self.b, &moment, planned.victim, &planned.blow)
        planned.blow.halves = halves
        return planned

    cdef PlannedBlow fatal_blow(self, int victim, int taken):
        """Of all that the victim has left after a hit."""
        cdef PlannedBlow planned = self.blow_at(victim)
        cdef Damage untyped = Damage(0, NONE, 0)
        begin_blow(&planned.blow, False)
        add_portion(self.b, NULL, &untyped, max(life_of(self.b, planned.victim) - taken, 0), &planned.blow)
        return planned

    cdef Moment moment_at(self, int index, int victim, int taken, bint critical) noexcept:
        """In which a strike's effects, or the ability's, come to the victim."""
        cdef const Creature* c = creature(self.b, victim)
        if self.option.strike_count == 0:
            return moment_for(self.c, c)
        cdef Attack attack = attack_on(self.b, self.c, c) if self.strike(index).delivery == DIRECT else self.on_cell()
        attack.critical, attack.advantage = critical, self.advantage[index]
        cdef Moment moment = moment_of_hit(&attack, self.strike(index))
        moment.other = c
        if self.strike(index).delivery != DIRECT:
            moment.facts.cover, moment.facts.present = self.cover, moment.facts.present | AN_AREA
        note_damage(&moment.facts, taken, life_of(self.b, c))
        return moment

    def effect_on(self, int row, int victim, int index, int taken, bint critical):
        """What an effect may do to the victim, after a hit of strike `index` that dealt `taken`.

        None if it does not come to the victim. Otherwise: the chance that its save is failed, its blows then and after
        a save, its healing as formulas with their values, and whether it has a rider.
        """
        cdef const Effect* effect = self.effect(row)
        cdef const Creature* c = creature(self.b, victim)
        cdef Moment moment = self.moment_at(index, victim, taken, critical), inner = moment_within(&moment, effect)
        cdef const Operation* operation
        cdef PlannedBlow planned
        cdef int32_t values[MAX_NAMES]
        cdef int32_t found[MAX_FOUND]
        cdef int step, failure
        if is_for_many(effect):
            if not is_listed(found, list_recipients(self.b, &moment, effect, found), victim):
                return None
            inner.facts.cover = cover_against(self.b, place_of(self.c), place_of(c))
        elif recipient_of(&moment, c, effect) != c:
            return None
        if not effect_applies(self.b, &moment, c, effect):
            return None
        blows, healing = ([], []), []
        cdef int evaded = effect.half_on_save > 0 and evasion_of(self.b, &inner, c, effect.save) != NULL
        for step in range(effect.operation_count):
            operation = operation_of(self.b, effect, step)
            for failure in range(1 + effect.half_on_save - evaded if operation.tag == OP_DAMAGE else 0):
                planned = self.blow_at(victim)
                plan_inner(self.b, &inner, c, &operation.damage, FULL >> failure + evaded, &planned.blow)
                blows[failure].append(planned)
            if operation.tag == OP_KILL:
                blows[0].append(self.fatal_blow(victim, taken))
            if operation.tag == OP_HEAL and would_change(self.b, &inner, c, operation):
                read_names(self.b, &inner, &self.b.tables.dice[operation.damage.dice], values)
                count = self.b.tables.dice[operation.damage.dice].name_count
                healing.append((operation.damage.dice, [values[name] for name in range(count)]))
        fails = 1.0
        if effect.save != NO_SAVE:
            dc = effect_dc(self.b, &moment, effect)
            fails = sum(degrees_of(self.b, save_terms(self.b, &inner, c, effect.save), dc)[:2])
        return fails, blows[0], blows[1], healing, would_take_hold(self.b, &inner, c, effect)

    def set_off(self, int victim):
        """The triggered passives, of the user or of the victim, that the action might set off."""
        cdef const Creature* c
        cdef const Holding* holding
        cdef int index, on
        rows = []
        for id, moments in ((self.actor, ATTACKERS_MOMENTS), (victim, VICTIMS_MOMENTS)):
            c = creature(self.b, id)
            for index in range(kind_of(self.b, c).holding_count):
                holding = holding_of(self.b, c, index)
                on = self.b.tables.passives[holding.passive].on
                if on in moments and (not holding.is_borne or bears_any(self.b, c, &holding.conditions)):
                    uses = [self.strike(n).weapon for n in range(self.option.strike_count)] if id == self.actor else []
                    if limit_refusal(self.b, c, holding.limit) == LEGAL and holding.weapon in (NONE, *uses):
                        rows.append(holding.passive)
        return rows

    def restored(self, int patient, int amount):
        """What healing would give back. It is tried, and undone."""
        cdef Creature* c = creature(self.b, patient)
        cdef Creature before = c[0]
        cdef EventLog* log = self.b.log
        cdef int32_t pools[MAX_PARTS]
        cdef size_t size = body_of(self.b, c).part_count * sizeof(int32_t)
        memcpy(pools, pools_of(self.b, c), size)
        cdef int moments = self.b.chain.count
        self.b.log = NULL
        heal(self.b, NULL, c, amount)
        self.b.chain.count = moments
        cdef int gained = hp_left(c) - hp_left(&before)
        c[0], self.b.log = before, log
        memcpy(pools_of(self.b, c), pools, size)
        return gained

    # Saves

    def area_save(self, int victim, int dc):
        """For each way that it can go: the chance, the damage's multiplier in halves, and whether effects follow."""
        cdef Moment moment = self.moment_at(0, victim, 0, False)
        cdef const Strike* strike = self.strike(0)
        if strike.save == NO_SAVE:
            return [(1.0, FULL, True)]
        cdef int evaded = strike.portion_count > 0 and evasion_of(self.b, &moment, moment.other, strike.save) != NULL
        degrees = enumerate(degrees_of(self.b, save_terms(self.b, &moment, moment.other, strike.save), dc))
        return [(chance, halves_for(each) >> evaded, not escapes_effects(self.b, each)) for each, chance in degrees]

    # Areas

    cdef list caught_by(self, const Blast* blast):
        cdef int32_t ids[MAX_AREA]
        caught = [ids[index] for index in range(caught_in(self.b, self.c, blast, ids))]
        self.covers = {id: cover_against(self.b, blast.origin, place_of(creature(self.b, id))) for id in caught}
        return caught

    @property
    def directions(self):
        return self.b.grid.directions

    def caught(self):
        """The ids in the area, if it lands where it is aimed."""
        cdef Blast blast = aim_blast(self.b, self.c, self.strike(0), &self.action)
        return self.caught_by(&blast)

    def caught_by_stray_splash(self, int direction_face):
        cdef Blast blast = aim_blast(self.b, self.c, self.strike(0), &self.action)
        if not self.b.tables.rules.steady_splash:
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
