# A battle that Python can run.
# Uses base: streams; model: chain, events, features, passives, state, tables; space: geometry, views; creatures:
#   downed; rules: effects, watching; bindings: classes, rulebook; ai: controllers, tactical/planning, tactical/plans,
#   tactical/survey; tick: moments, reactions, tactics, victory; loops: dispatch, loop; search: candidates, margins,
#   playouts, pondering, search; runners: batch.

from cpython.exc cimport PyErr_CheckSignals

from affray.fastcore.errors import AffrayError


ctypedef void (*SystemFunction)(Battle* b) noexcept nogil


cdef void consult_rules(void* host, int on, const Moment* moment, Adjustment* adjustment) noexcept nogil:
    with gil:
        (<Engine>host).consult(on, moment, adjustment)


cdef class Engine(Arena):
    """Its calls keep the GIL, since it shares its workspace with its clones.

    The host's rules run between the kernels' calls, where a chain of moments has stopped for them, so they may change
    anything. Only those that a roll must wait for run under the kernels.
    """

    cdef object rules  # See `set_rules`.
    cdef readonly bint is_in_rule
    cdef readonly Thought thought  # The latest.

    @property
    def is_consulting(self):
        """Whether the rule that is running is one that a roll waits for."""
        return self.battle.chain.consulting

    def set_rules(self, uint32_t moments, rules):
        """Have `rules(on, holder, other, facts)` called at these moments, as bits. It must not raise.

        For ON_ATTACK_ROLL and ON_SAVE_FAILED it returns an Adjustment, and what each of its names adds to hit.
        """
        cdef Chain* chain = &self.battle.chain
        self.demand_rest()
        self.rules, chain.hooks, chain.listed_epoch = rules, moments, 0
        chain.consult, chain.host = consult_rules, <void*>self
        self.battle.features |= PASSIVES * (moments != 0)

    cdef object call_rules(self, int on, const Moment* moment):
        cdef bint was_in_rule = self.is_in_rule
        self.is_in_rule = True
        try:
            return self.rules(on, moment.holder.id, moment.other.id if moment.other else NONE, moment.facts)
        finally:
            self.is_in_rule = was_in_rule

    cdef void consult(self, int on, const Moment* moment, Adjustment* adjustment) noexcept:
        cdef Battle* b = &self.battle
        cdef bint was_consulting = b.chain.consulting
        cdef Event* event
        b.chain.consulting = True
        try:
            adjustment[0], shifts = self.call_rules(on, moment)
        finally:
            b.chain.consulting = was_consulting
        for name, amount in shifts if is_logged(b) else ():
            event = log_event(b.log, SHIFT, moment.holder.id)
            event.subject, event.amount = ~name, amount

    cdef bint serve_rules(self) except -1:
        """Run those that the chain waits for, as far as it can be settled. Say whether there were any."""
        cdef Battle* b = &self.battle
        cdef bint served = b.chain.awaits_host
        cdef Moment moment
        while b.chain.awaits_host:
            moment, b.chain.awaits_host = moment_at(b, b.chain.head), False
            self.call_rules(b.chain.links[b.chain.head].on, &moment)
            settle_changes(b)
        if b.chain.starved:
            b.chain.starved = False
            raise MemoryError
        return served

    cdef int demand_between_ticks(self) except -1:
        if self.is_in_rule:
            raise AffrayError("a rule runs inside an action, so it cannot play the battle on or take anything back")
        return 0

    cdef int play(self, SystemFunction system) except -1:
        """A system, to its end."""
        self.demand_between_ticks()
        system(&self.battle)
        while self.serve_rules() and system != run_turns:
            system(&self.battle)
        return 0

    cdef int play_tactics(self) except -1:
        if self.thought is not None:
            self.thought.lend_to(self)
        return self.play(run_tactics)

    cdef int play_actions(self) except -1:
        self.play(run_turns)
        self.play_tactics()
        self.play(run_movement)
        self.play(run_attacks)
        return self.play(run_conditions)

    def settle(self):
        """What the host's changes have set off. Within one of its rules, that waits until the rule returns."""
        cdef Battle* b = &self.battle
        if has(b, PASSIVES) and b.chain.host_has_changed and not self.is_in_rule and b.state.ending == ONGOING:
            settle_changes(b)
            self.serve_rules()
        if not b.chain.consulting:
            take_sight(b)

    def apply(self, Rulebook rulebook not None, lexicon, int first, int count, int target, int source, hear):
        """Effects on an active creature, under tables that have them and are otherwise the same. With no `source`, the
        dice are the target's. `hear()` is called to read the log before those tables are given back.
        """
        cdef Battle* b = &self.battle
        cdef Tally* tally = b.tally
        cdef Moment moment
        cdef int index, links = b.chain.count
        cdef bint lies_there = 0 <= target < b.state.count and is_downed(b, creature(b, target))
        if not ((lies_there or is_target(b, target)) and NONE <= source < b.state.count):
            raise ValueError("that cannot be affected")
        if rulebook.tables.kind_count != b.tables.kind_count:
            raise ValueError("those tables have other kinds")
        if not 0 <= first <= first + count <= rulebook.counts["effects"]:
            raise IndexError(first)
        self.demand_rest()
        own = self.rulebook, self.lexicon
        self.extend(rulebook, lexicon)
        try:
            b.tally = tally
            moment = moment_for(creature(b, target if source == NONE else source), creature(b, target))
            if source == NONE:
                moment.source = NULL
            self.note(TOUCHED, target)
            apply_effects(b, &moment, moment.other, first, count, LAND)
            for index in range(links, b.chain.count):
                if b.chain.links[index].on == DUE_SUMMONS:  # Its own tables may have no room for any.
                    run_errand(b, index)
                    b.chain.links[index].on = DUE_REVIEW
            hear()
        finally:
            self.extend(*own)
            b.tally = tally
        if b.state.question.asked and creature(b, b.state.question.provocation.reactor).status != ACTIVE:
            self.abandon()

    cdef int interrupt(self, int id) except -1:
        cdef Battle* b = &self.battle
        cdef const Provocation* provocation = &b.state.question.provocation
        cdef const Underway* underway = &b.state.underway
        if underway.stage == IDLE:
            return 0
        if b.state.question.asked and provocation.triggers != 1 << AT_MOMENT:
            if id in (underway.actor, provocation.reactor, provocation.target):
                self.abandon()
        elif underway.stage != SETTLING and id in (underway.actor, underway.action.target):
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

    def new_thought(self):
        """One that is still to be thought, if the next tick would search and the latest is not about that; or None."""
        self.demand_between_ticks()
        if not has(&self.battle, SEARCHING) or is_decided(&self.battle):
            return None
        cdef Engine ahead = self.clone()
        ahead.play(run_turns)
        if team_to_style(&ahead.battle) == NONE or (self.thought is not None and self.thought.is_about(ahead)):
            return None
        self.thought = Thought(ahead)
        return self.thought

    def tick(self):
        """Only the victory system runs if the battle is decided. So too in `advance`."""
        if not is_decided(&self.battle):
            self.play_actions()
        self.play(run_victory)

    def tick_until_victory(self):
        """A tick without its last system."""
        self.play_actions()

    def would_end(self):
        """Whether `run_victory` would end the battle."""
        return verdict_of(&self.battle) != ONGOING

    def is_decided(self):
        return is_decided(&self.battle)

    def advance(self, int64_t work):
        cdef Battle* b = &self.battle
        self.demand_between_ticks()
        if is_decided(b):
            run_victory(b)
        if b.chain.hooks and stop_of(b) == STILL_GOING:
            self.tick()
        elif not b.chain.hooks:
            advance_quickly(b, work)
        return <int>stop_of(b)

    def advance_until_logged(self, uint64_t types, int64_t work):
        """As `advance`, but no farther than a tick that logs one of those types. Earlier ticks' records are dropped.

        Follow it with `run_victory`. It is not for a battle with the host's rules.
        """
        cdef Battle* b = &self.battle
        self.demand_between_ticks()
        advance_quickly(b, work)
        while has_news(b) and not holds_any(b.log, types) and verdict_of(b) == ONGOING:
            work -= b.state.acting_count + 1
            if work <= 0 or has(b, SEARCHING):
                break
            b.log.count = 0
            advance_quickly(b, work)

    def stop(self):
        return <int>stop_of(&self.battle)

    def run_turns(self):
        self.play(run_turns)

    def run_tactics(self):
        self.play_tactics()

    def run_movement(self):
        self.play(run_movement)

    def run_attacks(self):
        self.play(run_attacks)

    def run_conditions(self):
        self.play(run_conditions)

    def run_victory(self):
        self.play(run_victory)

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
            found.append((cell, plan.place.points, plan.prospect.option, plan.prospect.candidate.target.id))
        return found

    def candidates(self, int id):
        """Two lists of orders for a creature whose turn it is, which may not all be legal: uses, and moves."""
        if not (0 <= id < self.battle.state.count and creature(&self.battle, id).acting):
            raise IndexError(id)
        return candidate_orders(self, creature(&self.battle, id))

    def play_out(self, int64_t count, uint64_t seed, int side, int rounds):
        """By side: the playouts that it won, and the sum of its margins, each in MARGIN_SCALE. See `open_sandbox`."""
        cdef Sandbox box
        cdef Battle* b
        cdef int64_t number
        cdef int64_t margins[MAX_TEAMS]
        cdef int each, sides = self.battle.tables.side_count
        wins, totals = [0] * sides, [0] * sides
        try:
            if not open_sandbox(&box, &self.battle, side):
                raise MemoryError
            limit_rounds(&box.root, rounds)
            for number in range(count):
                b = begin_playout(&box, substream(scramble(seed), number))
                if is_decided(b):
                    run_victory(b)
                while advance_quickly(b, SLICE) == STILL_GOING:
                    PyErr_CheckSignals()
                if b.chain.starved:
                    raise MemoryError
                measure_margins(b, margins)
                for each in range(sides):
                    wins[each] += b.state.winner != NONE and b.tables.teams[b.state.winner].side == each
                    totals[each] += margins[each]
                PyErr_CheckSignals()
        finally:
            close_sandbox(&box)
        return wins, totals

    def suggest(self, int id, int ai):
        """The order that an AI would give a creature whose turn or question it is, or None if it would give none."""
        cdef Action action
        if not (is_ai(ai) and ai not in (HUMAN, POLICY) and 0 <= id < self.battle.state.count):
            raise IndexError((id, ai))
        cdef const Creature* c = creature(&self.battle, id)
        if is_asked(&self.battle, id):
            action = choose_reaction(&self.battle, &self.battle.state.question.provocation, ai % (1 << AI_BITS))
        elif c.acting and ai > POLICY and self.battle.state.underway.stage == IDLE and not has_moments(&self.battle):
            action = searched_action(&self.battle, c, ai >> AI_BITS)
        elif c.acting:
            action = choose_action(&self.battle, c, ai % (1 << AI_BITS))
        else:
            return None
        return None if action.verb == WAIT else self.order_for(&action)
