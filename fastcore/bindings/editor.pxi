# The host's changes to one creature. The kernels trust the state, so each value is checked before any is written.
# Uses base: bits; model: chain, dice, effects, events, features, grid, state, tables; dice: rolling; space: geometry,
#   occupancy, trees; creatures: conditions, derived, doses, downed, health, sleep; rules: choices, damage, deployment,
#   doors, dying, footholds, places, setup, standing, watching; bindings: classes, queries, store, validation.

from libc.string cimport memset

from warnings import warn

from affray.fastcore.errors import AffrayError
from affray.fastcore.numbers import whole_number

MAX_POINTS = 255
MAX_ROUNDS = 30_000
MAX_VALUE = 100


cdef inline int index_below(int index, int count) except -1:
    if not 0 <= index < count:
        raise IndexError(index)
    return index


cdef class Editor(Query):
    cdef Creature* touch(self) except NULL:
        cdef Creature* c = self.at()
        self.arena.demand_rest()
        self.arena.note(TOUCHED, self.id)
        stir_sight(self.b, c)
        return c

    cdef int settle(self) except -1:
        """Make its status agree with its HP. Once it has fallen, only its death saves tell dying from dead."""
        cdef Creature* c = self.at()
        cdef int status = status_on_falling(self.b, c)
        if c.status == REMOVED or (status == DYING and (c.status == DEAD or is_downed(self.b, c))):
            return 0
        if hp_left(c) <= 0 and c.status != status:
            self.arena.interrupt(self.id)
            fall(self.b, NULL, c, status)
        elif hp_left(c) > 0 and c.status > WAITING:
            return_to_fight(self.b, c)
        return 0

    cdef void drop_moot_question(self) noexcept:
        """Decline its question, if no reaction is open to it any more."""
        cdef Choices choices = choices_in(NULL, 0)
        if is_asked(self.b, self.id):
            list_reactions(self.b, &self.b.state.question.provocation, &choices)
            self.b.state.question.answer, self.b.state.question.answered = simply(WAIT), choices.count == 0

    cdef int demand_room(self, const Creature* c, Spot spot) except -1:
        if has_room(self.b, c, spot):
            return 0
        bears = entry_cost(self.b.grid, c.shape, c.gait, cell_of(self.b.grid, spot))
        cause = "another creature is in the way" if bears else "the terrain or the map's edge does not allow it"
        raise AffrayError(f"there is no room at {user_cell(self.b.grid, spot.x, spot.y)}: {cause}")

    cdef int demand_room_as(self, const Creature* c, int shape) except -1:
        """For another footprint at the same anchor."""
        cdef Creature grown = c[0]
        grown.shape = shape
        if c.status == ACTIVE and shape > c.shape:
            self.demand_room(&grown, place_of(c))
        elif c.y and not lies_on_map(self.b.grid, spot_at(c.x, c.y, shape)):
            raise AffrayError("there is no room: the map's edge does not allow it")
        return 0

    def order(self, tuple order):
        """Write its intent, legal or not; None takes it back."""
        cdef Action action = simply(WAIT) if order is None else self.arena.action_for(order)
        cdef Creature* c = self.at()
        cdef int id
        if action.verb == MOVE and action.detail:
            for id in range(self.b.state.count):
                if id != c.id and has_waypoints(creature(self.b, id)):
                    raise AffrayError("only one creature at a time can intend a move by waypoints")
            self.b.itineraries[1], action.detail = self.b.itineraries[0], 2
        c.intent, c.ordered = action, order is not None

    def answer(self, tuple order):
        """Answer its question with a legal reaction, or with None to decline."""
        cdef Action action = simply(WAIT) if order is None else self.arena.action_for(order)
        if not is_asked(self.b, self.id) or (order is not None and self.judge(&action)):
            raise ValueError("that is no answer")
        self.b.state.question.answer, self.b.state.question.answered = action, True

    def set_hp(self, hp):
        """More than its greatest HP raises that too. The parts' pools stay."""
        cdef int amount = whole_number("hit points", hp, 0, MAX_HP)
        cdef Creature* c = self.touch()
        c.hp, c.max_hp = amount, max(c.max_hp, amount)
        self.settle()

    def set_max_hp(self, hp):
        cdef int amount = whole_number("the greatest hit points", hp, 1, MAX_HP)
        set_max_hp(self.b, self.touch(), amount)
        self.settle()

    def start_with(self, hp, max_hp):
        """Give it HP as a scenario would, shared among its parts."""
        cdef int amount = whole_number("hit points", hp, 1, MAX_HP)
        cdef int greatest = whole_number("the greatest hit points", max_hp, amount, MAX_HP)
        cdef Creature* c = self.touch()
        c.max_hp = greatest
        set_hit_points(self.b, c, amount)
        for part, pool in enumerate(self.pools()):
            set_pool(self.b, c, part, pool)
        self.settle()

    def set_nonlethal(self, damage):
        cdef int amount = whole_number("nonlethal damage", damage, 0, MAX_HP)
        self.touch().nonlethal = amount
        self.settle()

    def set_pool(self, int part, hp):
        cdef int amount = whole_number("a part's hit points", hp, 0, MAX_HP)
        index_below(part, body_of(self.b, self.at()).part_count)
        set_pool(self.b, self.touch(), part, amount)

    def wound(self, int part):
        index_below(part, body_of(self.b, self.at()).part_count)
        cdef Creature* c = self.touch()
        self.arena.interrupt(self.id)
        set_pool(self.b, c, part, 0)
        disable_parts(self.b, c, bit(part))
        self.drop_moot_question()

    def set_ap(self, points):
        cdef int amount = whole_number("Action Points", points, 0, MAX_POINTS)
        self.touch().ap = amount

    def set_rp(self, points):
        cdef int amount = whole_number("Reaction Points", points, 0, MAX_POINTS)
        self.touch().rp = amount
        self.drop_moot_question()

    def set_strain(self, strain):
        cdef int amount = whole_number("Strain", strain, 0, MAX_POINTS)
        self.touch().strain = amount

    def set_holds(self, bint holds):
        self.touch().holds = holds

    def set_asleep(self, bint asleep):
        if is_object(self.at()) or asleep == self.at().asleep:
            return
        self.touch()
        if asleep:
            self.arena.interrupt(self.id)
        if asleep and not has(self.b, SLEEPERS):
            admit_sleepers(self.arena)
            rebuild(self.b)
        set_asleep(self.b, self.at(), asleep)

    def set_open(self, bint is_open):
        cdef Creature* door = self.at()
        if not (kind_of(self.b, door).opens and door.status == ACTIVE):
            raise AffrayError("that is not a door, or it is gone")
        if door.is_open and not is_open and not can_close(self.b, door):
            raise AffrayError("something stands in the doorway")
        if door.is_open != is_open:
            swing(self.b, NULL, self.touch())

    def set_reach(self, cells):
        cdef int reach = whole_number("reach in cells", cells, 1, MAX_REACH - 1)
        cdef Creature* c = self.touch()
        c.reach = reach
        refresh(self.b, c)

    def set_hand(self, int slot):
        cdef Creature* c = self.at()
        if slot != NONE and c.dropped >> index_below(slot, kind_of(self.b, c).weapon_count) & 1:
            raise AffrayError("that weapon lies on the ground")
        self.touch().hand = slot
        refresh(self.b, c)

    def set_rounds(self, int slot, loaded, spare):
        """`spare` is ignored where there is no limit to it."""
        cdef const Kind* kind = kind_of(self.b, self.at())
        cdef Weapon weapon = kind.weapons[index_below(slot, kind.weapon_count)]
        cdef int fired = weapon.capacity - whole_number("the rounds loaded", loaded, 0, weapon.capacity), drawn = 0
        if weapon.spare != NONE:
            drawn = weapon.spare - whole_number("the spare rounds", spare, 0, weapon.spare)
        cdef Creature* c = self.touch()
        gear_of(self.b, c, slot).fired, gear_of(self.b, c, slot).drawn = fired, drawn
        refresh(self.b, c)

    def set_used(self, int counter, times):
        cdef int used = whole_number("uses", times, -<int>MOST_AMOUNT, 1 << 30)
        index_below(counter, kind_of(self.b, self.at()).counter_count)
        counter_of(self.b, self.touch(), counter).used = used
        counter_of(self.b, self.at(), counter).last_round = NONE
        refresh_usual(self.b, self.at())

    def set_spent(self, int counter, bint is_spent):
        """Whether it must recharge."""
        index_below(counter, kind_of(self.b, self.at()).counter_count)
        counter_of(self.b, self.touch(), counter).is_spent = is_spent
        refresh_usual(self.b, self.at())

    def set_temporary_hp(self, hp):
        cdef int amount = whole_number("temporary hit points", hp, 0, MAX_HP)
        extra_of(self.b, self.touch()).temporary_hp = amount
        self.b.features |= PASSIVES * (amount > 0)

    def afflict(self, int condition, dict terms not None):
        """`terms` holds the fields of an Affliction that differ from the usual. Say whether it took hold."""
        cdef Affliction given = self.b.tables.conditions[index_below(condition, self.b.tables.condition_count)].usual
        limits = {"rounds": MAX_ROUNDS, "flat_dc": 20, "flat_checks": 8, "stand_takes_all": 1, "save": SAVE_COUNT - 1}
        limits |= {"dc": MAX_ROUNDS, "escape_dc": MAX_ROUNDS, "tie": 0, "source": 0}
        checked = {key: whole_number(key, value, 0, limits.get(key, MAX_VALUE)) for key, value in terms.items()}
        given = <dict>given | checked
        cdef Moment moment = moment_for(self.touch(), NULL)
        if is_immune(self.b, &moment, moment.holder, condition):
            return False
        self.b.features |= PASSIVES * (given.save != NO_SAVE)
        afflict(self.b, self.at(), condition, given, False)
        self.drop_moot_question()
        return True

    def recover(self, int condition):
        """Say whether it had the condition, other than by a wound."""
        if not has_dose(self.b, self.at(), index_below(condition, self.b.tables.condition_count)):
            return False
        cure(self.b, self.touch(), condition)
        return True

    def harm(self, damage, int type, bint as_hit, int part, bint nonlethal):
        """Deal damage to an active creature, and return what it took. A hit meets resistance to `type`, and Soak."""
        cdef int amount = whole_number("damage", damage, 0, MAX_HP)
        cdef Creature* c = self.at()
        if c.status != ACTIVE or not (NONE <= part < body_of(self.b, c).part_count and NONE <= type < MAX_DAMAGE_TYPES):
            raise ValueError("that cannot be harmed")
        cdef Blow blow
        cdef Moment moment = moment_for(self.touch(), NULL)
        moment.source = NULL
        begin_blow(&blow, as_hit)
        blow.count, blow.portions[0].type, blow.portions[0].amount = 1, type, amount
        if as_hit:
            aim_blow(self.b, &moment, c, &blow)
        add_tags(&moment.facts, 0 if type == NONE else self.b.tables.rules.type_tags[type])
        amount = damage_after(self.b, c, &blow)
        if amount >= life_of(self.b, c) and self.b.state.question.asked:
            self.arena.interrupt(self.id)
        cdef Harm dealt = harm_of(amount, NONE if nonlethal else part, NONE, nonlethal)
        dealt.facts = &moment.facts
        harm(self.b, NULL, c, dealt)
        return amount

    def heal(self, hp):
        cdef int amount = whole_number("healing", hp, 0, MAX_HP)
        cdef Creature* c = self.touch()
        cdef int before = hp_left(c)
        heal(self.b, NULL, c, amount)
        self.settle()
        return hp_left(c) - before

    def remove(self):
        self.arena.demand_rest()
        if self.at().status != REMOVED:
            self.arena.interrupt(self.id)
            fall(self.b, NULL, self.at(), REMOVED)
            self.touch()

    def place(self, cell):
        """Put an active or a waiting creature on a cell."""
        cdef Spot spot = self.arena.spot_for(cell)
        cdef Creature* c = self.at()
        if c.status > WAITING:
            raise AffrayError("a creature that is out of the fight cannot be placed")
        self.demand_room(c, spot)
        self.arena.demand_rest()
        self.arena.interrupt(self.id)
        if c.status == WAITING:
            arrive(self.b, c, spot)
        else:
            enter_cell(self.b, c, spot, <EventType>RELOCATED)
            come_to_rest(self.b, c)
        self.touch()
        take_sight(self.b)

    def become_variant(self, int kind):
        """Change to a kind that differs only in size or in AP. Its footprint keeps its anchor."""
        cdef Creature* c = self.at()
        cdef const Kind* new = &self.b.tables.kinds[index_below(kind, self.b.tables.kind_count)]
        cdef const Kind* old = kind_of(self.b, c)
        if new.weapon_count != old.weapon_count or new.counter_count != old.counter_count:
            raise ValueError("the kinds are no variants of each other")
        if self.b.tables.bodies[new.body].part_count != body_of(self.b, c).part_count:
            raise ValueError("the kinds are no variants of each other")
        self.demand_room_as(c, new.shape)
        self.arena.demand_rest()
        if new.size != old.size:
            self.arena.interrupt(self.id)
            c.reach, c.round_x, c.round_y = new.reach, 0, 0
            c.intent, c.ordered = simply(WAIT), False
        elif new.option_count != old.option_count:
            raise ValueError("the kinds are no variants of each other")
        c.kind = kind
        rebuild(self.b)
        self.touch()


def roll(Arena arena not None, dict row not None):
    """Roll a row of dice from the stream that is no creature's. Its dice belong to no event, so they are not logged."""
    cdef Battle* b = &arena.battle
    cdef EventLog* log = b.log
    cdef Dice dice
    memset(&dice, 0, sizeof(Dice))
    dice = _filled(dice, row)
    b.log = NULL
    cdef int total = compute(b, &b.state.stream, &dice, NULL)
    b.log = log
    return total


def spawn(Arena arena not None, int kind, int team, cell, tuple zone not None):
    """Add a creature on a cell, or for None at random in a zone on the map, and return its id."""
    cdef Battle* b = &arena.battle
    cdef Spot spot
    cdef Zone area
    index_below(kind, b.tables.kind_count)
    index_below(team, b.tables.team_count)
    area.x, area.y, area.width, area.height = zone
    if cell is not None:
        spot = arena.spot_for(cell)
    if b.state.count == MAX_CREATURES:
        raise AffrayError(f"a battle holds at most {<int>MAX_CREATURES:,} creatures")
    arena.demand_rest()
    if b.state.count + max(b.tables.summon_room - b.state.summoned, 0) >= b.capacity:
        arena.resize(arena.rulebook, min(b.capacity + b.capacity // 4 + 4, <int>MAX_CREATURES))
        rebuild(b)
    cdef State before = b.state
    cdef int moments = b.chain.count
    cdef Py_ssize_t logged = arena.log.count
    cdef Creature* c = add_creature(b, kind, team)
    cdef Editor editor = Editor(arena, c.id)
    try:
        if cell is not None:
            editor.demand_room(c, spot)
            arrive(b, c, spot)
        elif deploy_in(b, c.id, 1, area):
            ground = "water" if c.gait == SWIMMING else "room"
            raise AffrayError(f"there is no {ground} on the map that is free, and from which it could get to the fight")
        elif is_cut_off(b, c, area):
            warn("no cell of its team's zone leads to the fight, so the spawned creature is cut off", stacklevel=3)
    except (AffrayError, Warning):
        b.state, b.chain.count = before, moments
        rebuild(b)
        raise
    finally:
        arena.log.count = logged  # The caller announces it whole.
    b.chain.host_has_changed = True
    return c.id
