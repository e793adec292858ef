# What one creature could do. Nothing here changes the battle.
# Uses model: features, grid, outcomes, state, tables; space: areas, geometry, lines, neighbours, occupancy, views;
#   creatures: derived, weapons; paths: journeys, search; rules: attack_rolls, choices, cover, legality, moving,
#   simple_actions, verbs; bindings: reader, values.

from cpython.mem cimport PyMem_Free, PyMem_Malloc

from affray.fastcore.errors import AffrayError


cdef const Option* used_option(const Battle* b, const Creature* c, const Action* action) noexcept nogil:
    """NULL unless the action is a USE of an option that exists."""
    if action.verb != USE or not 0 <= action.option < kind_of(b, c).option_count:
        return NULL
    return option_of(b, c, action.option)


cdef class Viewpoint:
    """Within it the kernels go by what a creature's side knows, and with an origin suppose the creature there."""

    cdef Reader reader
    cdef object origin
    cdef Spot before
    cdef int viewer
    cdef bint was_consulting

    def __cinit__(self, Reader reader not None, origin):
        self.reader, self.origin = reader, origin

    cdef void suppose(self, Spot spot) noexcept:
        cdef Battle* b = self.reader.b
        cdef Creature* c = &b.creatures[self.reader.id]
        mark_cells(b, c, False)
        c.x, c.y = spot.x, spot.y
        mark_cells(b, c, True)
        note_footprint(b, c)

    def __enter__(self):
        cdef Battle* b = self.reader.b
        cdef const Creature* c = self.reader.at()
        cdef Spot spot = place_of(c) if self.origin is None else self.reader.arena.spot_for(self.origin)
        self.before, self.viewer = place_of(c), look_as(b, c.side)
        if self.origin is not None:
            if c.status != ACTIVE or is_object(c) or not has_room(b, c, spot):
                look_as(b, self.viewer)
                raise AffrayError(f"it could not stand at {user_cell(b.grid, spot.x, spot.y)}")
            self.suppose(spot)
        self.was_consulting, b.chain.consulting = b.chain.consulting, True  # So that any change is refused.

    def __exit__(self, *_):
        if self.origin is not None:
            self.suppose(self.before)
        self.reader.b.chain.consulting = self.was_consulting
        look_as(self.reader.b, self.viewer)


cdef class Query(Reader):
    def viewpoint(self, origin=None):
        return Viewpoint(self, origin)

    cdef inline bint is_outside_view(self) except -1:
        return has(self.b, HIDING) and self.b.viewer != self.at().side + 1 and self.at().side < self.b.views

    cdef object by_knowledge(self, question, tuple arguments):
        with Viewpoint(self, None):
            return question(*arguments)

    def known_occupant(self, cell):
        with Viewpoint(self, None):
            return self.arena.occupant(cell)

    def whole_path(self, cell):
        """To a cell however far; none if there is no way."""
        cdef const Creature* c = self.at()
        cdef Spot spot = place_of(c), goal = self.arena.spot_for(cell)
        cdef int index
        if c.status != ACTIVE or is_object(c):
            return []
        cdef int viewer = look_as(self.b, c.side)
        cdef Journey journey = plan_journey(self.b, c, goal, 0)
        look_as(self.b, viewer)
        cdef bytes steps = (<char*>self.b.scratch.queue)[:journey.length * journey.arrives * sizeof(int32_t)]
        cells = []
        for index in range(journey.length * journey.arrives - 1, -1, -1):
            spot = beside(self.b.grid, spot, (<const int32_t*><char*>steps)[index])
            cells.append(user_cell(self.b.grid, spot.x, spot.y))
        return cells

    cdef int judge(self, const Action* action) except -1:
        """The Refusal of an action as the host's order, or as the answer to this creature's question."""
        cdef Creature* c = self.at()
        if is_asked(self.b, self.id):
            return reaction_refusal(self.b, &self.b.state.question.provocation, action)
        return order_refusal(self.b, c, action, NULL)

    def refusal(self, tuple order not None):
        cdef Action action = self.arena.action_for(order)
        return self.judge(&action)

    def legal_orders(self):
        if self.is_outside_view():
            return self.by_knowledge(self.legal_orders, ())
        cdef const Creature* c = self.at()
        cdef Choices choices = choices_in(NULL, 0)
        cdef int32_t* targets = <int32_t*>PyMem_Malloc(self.b.state.count * sizeof(int32_t))
        cdef int id, index, room = 256, count = 0
        try:
            if targets == NULL:
                raise MemoryError
            for id in range(self.b.state.count):
                targets[count] = id
                count += is_target(self.b, id) or is_patient(self.b, c, id)
            while choices.actions == NULL or choices.count > choices.capacity:
                PyMem_Free(choices.actions)
                room = max(room, choices.count)
                choices = choices_in(<Action*>PyMem_Malloc(room * sizeof(Action)), room)
                if choices.actions == NULL:
                    raise MemoryError
                if is_asked(self.b, self.id):
                    list_reactions(self.b, &self.b.state.question.provocation, &choices)
                else:
                    list_actions(self.b, c, targets, count, &choices)
            return [self.arena.order_for(&choices.actions[index]) for index in range(choices.count)]
        finally:
            PyMem_Free(targets)
            PyMem_Free(choices.actions)

    def legal_approaches(self):
        """Toward each enemy; in a crowd, toward the nearest, or else the front."""
        if self.is_outside_view():
            return self.by_knowledge(self.legal_approaches, ())
        cdef const Creature* c = self.at()
        cdef int32_t found[MAX_FOUND]
        cdef Action action
        cdef int gap
        if not c.acting or cells_left(c) == 0:
            return []
        if is_crowd(self.b):
            targets = id_list(found, nearest_enemies(self.b, c, HORIZON, found, &gap)) or [NONE]
        else:
            targets = [id for id in range(self.b.state.count) if is_enemy(c, &self.b.creatures[<int>id])]
        orders = []
        for target in targets:
            action = action_of(APPROACH, NONE, target)
            if self.judge(&action) == LEGAL:
                orders.append(self.arena.order_for(&action))
        return orders

    def cost(self, tuple order not None):
        cdef const Creature* c = self.at()
        cdef Action action = self.arena.action_for(order)
        if row_of(action.verb).judge == NULL or not has_known_subject(self.b, c, &action):
            raise IndexError(action.option)
        return points_for(self.b, c, &action)

    def feet_to_stand(self):
        return cost_of_standing(self.b, self.at()).feet

    def span(self, tuple order not None):
        """For a use on a creature or a cell: its distance, and the least and the greatest allowed. Otherwise None."""
        if self.is_outside_view():
            return self.by_knowledge(self.span, (order,))
        cdef const Creature* c = self.at()
        cdef Action action = self.arena.action_for(order)
        cdef const Option* option = used_option(self.b, c, &action)
        cdef const Strike* strike
        cdef int index
        cdef bint is_there = is_target(self.b, action.target) or is_patient(self.b, c, action.target)
        if option == NULL or not (action.y or is_there):
            return None
        cdef Spot aim = spot_at(action.x, action.y, 0) if action.y else place_of(&self.b.creatures[action.target])
        cdef int nearest = 1 << 15, greatest = option.range
        for index in range(option.strike_count):
            strike = strike_of(self.b, option, index)
            nearest, greatest = min(nearest, max(strike.nearest, 1)), max(greatest, farthest(c, strike))
        if option.rush:
            greatest = rush_reach(c)
        return distance(self.b.grid, place_of(c), aim), nearest if option.strike_count else 0, greatest

    def reachable(self):
        """The feet to each cell where a move can end. Out of its turn, a move at its Speed."""
        if self.is_outside_view():
            return self.by_knowledge(self.reachable, ())
        cdef const Creature* c = self.at()
        if c.status != ACTIVE or c.prone or c.asleep:
            return {}
        cdef Search search = begin_search(self.b, c, cells_left(c) if c.acting else c.speed // CELL_FEET)
        cdef int cell = next_reached(self.b, c, &search)
        cdef int32_t* found = <int32_t*>PyMem_Malloc(2 * sizeof(int32_t) * (2 * search.limit + 1) ** 2)
        cdef int index, count = 0
        if found == NULL:
            raise MemoryError
        while True:  # No object is made until the search ends: a finalizer could start another in the same scratch.
            cell = next_reached(self.b, c, &search)
            if cell == NONE:
                break
            found[count], found[count + 1] = cell, cost_to(self.b, cell) * CELL_FEET
            count += 2 * (obstruction(self.b, c, cell) == VACANT)
        try:
            return {cell_at(self.b.grid, found[index]): found[index + 1] for index in range(0, count, 2)}
        finally:
            PyMem_Free(found)

    def path(self, tuple order not None):
        """The cells that a legal move or rush would enter."""
        if self.is_outside_view():
            return self.by_knowledge(self.path, (order,))
        cdef Creature* c = self.at()
        cdef Action action = self.arena.action_for(order)
        cdef const Option* option = used_option(self.b, c, &action)
        cdef Spot spot = place_of(c)
        cdef int index
        cdef Path path
        path.length = 0
        if self.judge(&action) != LEGAL:
            return []
        if is_move(action.verb):
            order_refusal(self.b, c, &action, &path)
        elif option and option.rush:
            find_rush(self.b, c, &self.b.creatures[action.target], &path)
        cells = []
        for index in range(path.length):
            spot = beside(self.b.grid, spot, path.directions[index])
            cells.append(user_cell(self.b.grid, spot.x, spot.y))
        return cells

    def threatened(self):
        """The cells around it in which it would threaten a creature."""
        cdef const Creature* c = self.at()
        cdef const Grid* grid = self.b.grid
        cdef Spot here = place_of(c), cell
        cdef int x, y, threat = c.threat if c.status == ACTIVE else 0
        cdef int left = c.x + grid.shapes[c.shape].low_x, right = c.x + grid.shapes[c.shape].high_x
        cells = []
        for y in range(c.y - threat, c.y + grid.shapes[c.shape].high_y + threat + 1):
            for x in range(left - threat, right + threat + 1):
                cell = spot_at(x, y, 0)
                if on_map(grid, x, y) and 0 < distance(grid, here, cell) <= threat:
                    if not is_solid(grid, cell_of(grid, cell)) and has_line(self.b, here, cell):
                        cells.append(user_cell(grid, x, y))
        return cells

    def cover_from(self, int attacker):
        if not 0 <= attacker < self.b.state.count:
            raise IndexError(attacker)
        cdef const Creature* other = creature(self.b, attacker)
        if self.at().status != ACTIVE or other.status != ACTIVE:
            return 0
        return cover_against(self.b, place_of(other), place_of(self.at()))

    def danger(self):
        """The cells that its enemies threaten."""
        cdef int id
        cells = set()
        for id in range(self.b.state.count):
            if is_enemy(self.at(), &self.b.creatures[id]) and self.b.creatures[id].threat:
                cells.update(Query(self.arena, id).threatened())
        return cells

    def area(self, tuple order not None):
        """The cells that a use would cover if it landed where it is aimed, and the creatures in them."""
        if self.is_outside_view():
            return self.by_knowledge(self.area, (order,))
        cdef const Creature* c = self.at()
        cdef Action action = self.arena.action_for(order)
        cdef const Option* option = used_option(self.b, c, &action)
        cdef int32_t found[MAX_AREA]
        cdef int index
        if option == NULL or option.strike_count == 0 or strike_of(self.b, option, 0).area == NONE:
            return [], []
        if c.status != ACTIVE or not (action.y or is_target(self.b, action.target)):
            return [], []
        cdef Spot aim = aimed_cell(self.b, c, &action)
        if not NONE <= action.facing < self.b.grid.directions or distance(self.b.grid, place_of(c), aim) == 0:
            return [], []
        if is_solid(self.b.grid, cell_of(self.b.grid, aim)):
            return [], []
        cdef Blast blast = aim_blast(self.b, c, strike_of(self.b, option, 0), &action)
        cells = [cell_at(self.b.grid, found[index]) for index in range(covered_cells(self.b, c, &blast, found))]
        return cells, id_list(found, caught_in(self.b, c, &blast, found))

    def exposed(self, tuple order not None):
        """The parts and details of its target that a use could be called at, wherever the two stand."""
        if self.is_outside_view():
            return self.by_knowledge(self.exposed, (order,))
        cdef const Creature* c = self.at()
        cdef Action action = self.arena.action_for(order)
        cdef const Option* option = used_option(self.b, c, &action)
        cdef const Strike* strike
        cdef const Part* part
        cdef int index, number, detail, band
        if option == NULL or option.aim == AT_CELL or not (c.focused and is_target(self.b, action.target)):
            return []
        cdef const Creature* target = &self.b.creatures[action.target]
        found = set()
        for index in range(option.strike_count):
            strike = strike_of(self.b, option, index)
            band = band_against(self.b, c, strike, target)
            for number in range(body_of(self.b, target).part_count):
                part = &self.b.tables.parts[body_of(self.b, target).first_part + number]
                for detail in range(part.detail_count + 1):
                    if is_exposed(self.b, target, band, number, detail):
                        found.add((number, detail))
        return sorted(found)
