# A battle that Python can run.
# Uses model: events, state, tables; space: geometry; bindings: classes; ai: controllers, tactical/planning,
#   tactical/plans, tactical/survey; tick: attacks, conditions, movement, reactions, tactics, turns, victory; loops:
#   dispatch, loop.


cdef class Engine(Arena):
    """Its calls keep the GIL, since it shares its workspace with its clones."""

    cdef int interrupt(self, int id) except -1:
        cdef Battle* b = &self.battle
        cdef const Provocation* provocation = &b.state.question.provocation
        cdef const Underway* underway = &b.state.underway
        if underway.stage != IDLE and id in (underway.actor, provocation.reactor, provocation.target):
            self.abandon()
        return 0

    cdef void abandon(self) noexcept:
        self.note(TOUCHED, self.battle.state.underway.actor)
        abandon_action(&self.battle)

    def set_up(self, uint64_t seed, uint64_t number):
        self.seed, self.number = seed, number
        set_up_quickly(&self.battle, seed, number)

    def clone(self):
        cdef Engine twin = Engine.__new__(Engine)
        twin.take_on(self)
        return twin

    def tick(self):
        """Only the victory system runs if the battle is decided. So too in `advance`."""
        if is_decided(&self.battle):
            run_victory(&self.battle)
        else:
            tick(&self.battle)

    def tick_until_victory(self):
        """A tick without its last system."""
        run_turns(&self.battle)
        run_actions(&self.battle)

    def would_end(self):
        """Whether `run_victory` would end the battle."""
        return verdict_of(&self.battle) != ONGOING

    def is_decided(self):
        return is_decided(&self.battle)

    def advance(self, int64_t work):
        if is_decided(&self.battle):
            run_victory(&self.battle)
        return <int>advance_quickly(&self.battle, work)

    def stop(self):
        return <int>stop_of(&self.battle)

    def run_turns(self):
        run_turns(&self.battle)

    def run_tactics(self):
        run_tactics(&self.battle)

    def run_movement(self):
        run_movement(&self.battle)

    def run_attacks(self):
        run_attacks(&self.battle)

    def run_conditions(self):
        run_conditions(&self.battle)

    def run_victory(self):
        run_victory(&self.battle)

    def end(self, int winner):
        if not NONE <= winner < self.battle.tables.team_count:
            raise IndexError(winner)
        if self.battle.state.underway.stage != IDLE:
            self.abandon()
        end_battle(&self.battle, HOST_DECIDED, winner)

    def plans(self, int id):
        """The tactical AI's best few plans for a creature whose turn it is: its own first, and the rest by worth.

        Each is the cell where the move ends, the AP spent on getting there, and the attack's option and target.
        """
        cdef Survey survey
        cdef Planner planner
        cdef const Plan* plan
        if not 0 <= id < self.battle.state.count:
            raise IndexError(id)
        cdef const Creature* c = creature(&self.battle, id)
        found = []
        for index in range(list_plans(&self.battle, c, MOST_PLANS, &survey, &planner) if c.acting else 0):
            plan = &planner.plans[index]
            cell = user_column(self.battle.grid, plan.place.spot.x, plan.place.spot.y), user_row(plan.place.spot.y)
            found.append((cell, plan.place.points, plan.prospect.option, plan.prospect.candidate.attack.target.id))
        return found

    def suggest(self, int id, int ai):
        """The order that an AI would give a creature whose turn or question it is, or None if it would give none."""
        cdef Action action
        if not (0 <= ai < HUMAN and 0 <= id < self.battle.state.count):
            raise IndexError((id, ai))
        cdef const Creature* c = creature(&self.battle, id)
        if is_asked(&self.battle, id):
            action = choose_reaction(&self.battle, &self.battle.state.question.provocation, ai)
        elif c.acting:
            action = choose_action(&self.battle, c, ai)
        else:
            return None
        return None if action.verb == WAIT else self.order_for(&action)
