# The owner of a scenario's integer tables, and all that is derived from them.
# Uses base: bits; model: features, tables; creatures: health; rules: estimates.

from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.string cimport memset


ctypedef fused Row:
    Rules
    Dice
    Condition
    Effect
    Offset
    Area
    Strike
    Option
    Part
    Body
    Kind
    Squad
    Team


cdef uint64_t strikes_made = 0  # By all Rulebooks, under the GIL.


cdef void list_exposure(const Tables* tables, const Body* body, uint64_t exposed, Exposure* exposure) noexcept nogil:
    cdef int part, share, divisor = 0
    for part in range(body.part_count):  # Dividing out the common factor keeps a humanoid's list in one cache line.
        share = tables.parts[body.first_part + part].share
        while share:
            divisor, share = share, divisor % share
    for part in range(body.part_count):
        if exposed & bit(part):
            share = tables.parts[body.first_part + part].share // divisor
            memset(&exposure.parts[exposure.total], part, share)
            exposure.total += share


cdef void link_options(Tables* tables, Kind* kind, const Profile* profile) noexcept nogil:
    cdef Option* option
    cdef const Strike* strike
    cdef int index
    kind.options = <size_t>&tables.options[kind.first_option]
    for index in range(kind.option_count):
        option = &tables.options[kind.first_option + index]
        strike = &tables.strikes[option.first_strike]
        option.strikes = <size_t>strike
        if option.strike_count == 1 and strike.delivery == DIRECT and not profile.triggers >> OWN_MISS & 1:
            option.one_quiet_roll = strike.rolls == 1 and not (strike.provokes or strike.needs_loaded)


cdef void profile_kind(Tables* tables, const Kind* kind, Profile* profile) noexcept nogil:
    cdef const Option* option
    cdef int index, pushed
    estimate_kind(tables, kind, profile)
    profile.cheapest_reaction[0] = profile.cheapest_reaction[1] = 256
    for index in range(kind.turn_option_count, kind.option_count):
        option = &tables.options[kind.first_option + index]
        profile.triggers |= 1 << option.trigger
        if option.trigger != OWN_MISS:
            pushed = option.cost if option.push_cost == NONE else min(option.cost, option.push_cost)
            profile.cheapest_reaction[0] = min(profile.cheapest_reaction[0], option.cost)
            profile.cheapest_reaction[1] = min(profile.cheapest_reaction[1], pushed)
    profile.guarded = kind.halves | kind.ignores | kind.doubles
    for index in range(MAX_DAMAGE_TYPES):
        if kind.resist[index]:
            profile.guarded |= <uint32_t>bit(index)
    share_out(tables, &tables.bodies[kind.body], max(1, tables.dice[kind.hp].maximum), profile.pools)


def _filled(blank, given):
    """`given`, with the zeros of `blank` for whatever it leaves out."""
    if isinstance(blank, dict):
        return {**blank, **{field: _filled(blank[field], value) for field, value in given.items()}}
    if isinstance(blank, list):
        return [_filled(blank[index], value) for index, value in enumerate(given)] + blank[len(given):]
    return given


cdef int fill(Row* table, list rows) except -1:
    cdef Py_ssize_t index
    if rows:
        blank = table[0]
        for index in range(len(rows)):
            table[index] = _filled(blank, rows[index])
    return 0


cdef class Rulebook:
    """Tables made from `rows`: `rules`, and a list of rows under the name of each table in tables.pxd.

    A row is a dict of its struct's fields; those left out are zero. The caller vouches for every index.
    """

    def __cinit__(self, dict rows):
        self.blocks = []
        self.copy_rows(rows)
        self.derive()

    cdef void* allocate(self, Py_ssize_t count, size_t size) except NULL:
        block = bytearray(max(count, 1) * size)
        self.blocks.append(block)
        return PyByteArray_AS_STRING(block)

    cdef int copy_rows(self, dict rows) except -1:
        cdef Tables* t = &self.tables
        cdef int index
        t.dice = <Dice*>self.allocate(len(rows["dice"]), sizeof(Dice))
        t.conditions = <Condition*>self.allocate(len(rows["conditions"]), sizeof(Condition))
        t.effects = <Effect*>self.allocate(len(rows["effects"]), sizeof(Effect))
        t.offsets = <Offset*>self.allocate(len(rows["offsets"]), sizeof(Offset))
        t.areas = <Area*>self.allocate(len(rows["areas"]), sizeof(Area))
        t.strikes = <Strike*>self.allocate(len(rows["strikes"]), sizeof(Strike))
        t.options = <Option*>self.allocate(len(rows["options"]), sizeof(Option))
        t.parts = <Part*>self.allocate(len(rows["parts"]), sizeof(Part))
        t.bodies = <Body*>self.allocate(len(rows["bodies"]), sizeof(Body))
        t.kinds = <Kind*>self.allocate(len(rows["kinds"]), sizeof(Kind))
        t.squads = <Squad*>self.allocate(len(rows["squads"]), sizeof(Squad))
        t.teams = <Team*>self.allocate(len(rows["teams"]), sizeof(Team))
        t.quarries = <int32_t*>self.allocate(len(rows["quarries"]), sizeof(int32_t))
        t.exposures = <Exposure*>self.allocate(len(rows["bodies"]) * (BANDS + 1), sizeof(Exposure))
        t.profiles = <Profile*>self.allocate(len(rows["kinds"]), sizeof(Profile))
        t.weights = <Weight*>self.allocate(len(rows["conditions"]), sizeof(Weight))

        fill(&t.rules, [rows["rules"]])
        fill(t.dice, rows["dice"])
        fill(t.conditions, rows["conditions"])
        fill(t.effects, rows["effects"])
        fill(t.offsets, rows["offsets"])
        fill(t.areas, rows["areas"])
        fill(t.strikes, rows["strikes"])
        fill(t.options, rows["options"])
        fill(t.parts, rows["parts"])
        fill(t.bodies, rows["bodies"])
        fill(t.kinds, rows["kinds"])
        fill(t.squads, rows["squads"])
        fill(t.teams, rows["teams"])
        for index, quarry in enumerate(rows["quarries"]):
            t.quarries[index] = quarry

        t.condition_count = len(rows["conditions"])
        t.strike_count = len(rows["strikes"])
        t.option_count = len(rows["options"])
        t.part_count = len(rows["parts"])
        t.kind_count = len(rows["kinds"])
        t.squad_count = len(rows["squads"])
        t.team_count = len(rows["teams"])
        t.body_count = len(rows["bodies"])
        return 0

    cdef void derive(self) noexcept:
        global strikes_made
        cdef Tables* t = &self.tables
        cdef const Kind* kind
        cdef const Team* team
        cdef const Body* body
        cdef Strike* strike
        cdef const Condition* condition
        cdef int index
        for index in range(t.condition_count):
            condition = &t.conditions[index]
            estimate_condition(condition, &t.weights[index])
            if condition.bonus.dice or condition.bonus_might or condition.soak or condition.damage_taken:
                t.damage_conditions |= bit(index)
            if condition.to_hit or condition.advantage or condition.melee_advantage:
                t.roll_conditions |= bit(index)
            if condition.advantage_against or condition.melee_advantage_against:
                t.roll_conditions |= bit(index)
            t.save_conditions |= bit(index) * (condition.saves != 0)
            t.point_conditions |= bit(index) * (condition.action_points != 0)
            t.bleeding_conditions |= bit(index) * (condition.damage.dice != 0)
        for index in range(t.strike_count):
            strike = &t.strikes[index]
            strike.serial = strikes_made = strikes_made + 1
            strike.one_portion = strike.portion_count == strike.damage_rolls == 1 and not strike.bonus.dice
            strike.one_portion &= strike.delivery != GLANCE
        for index in range(t.body_count * (BANDS + 1)):
            body = &t.bodies[index // (BANDS + 1)]
            list_exposure(t, body, body.exposed[index % (BANDS + 1)], &t.exposures[index])
            rank_parts(t, body, body.exposed[index % (BANDS + 1)], &t.exposures[index])
        for index in range(t.kind_count):
            kind = &t.kinds[index]
            profile_kind(t, kind, &t.profiles[index])
            link_options(t, &t.kinds[index], &t.profiles[index])
            t.triggers |= t.profiles[index].triggers
            t.features |= OBJECTS * kind.is_object | LARGE_CREATURES * (kind.shape > 0)
            t.most_parts = max(t.most_parts, t.bodies[kind.body].part_count)
            t.most_weapons = max(t.most_weapons, kind.weapon_count)
            t.most_counters = max(t.most_counters, kind.counter_count)
        for index in range(t.squad_count):
            t.creature_count += t.squads[index].count
            t.last_arrival = max(t.last_arrival, t.squads[index].arrives)
        for index in range(t.team_count):
            team = &t.teams[index]
            t.side_count = max(t.side_count, team.side + 1)
            t.features |= ZONES * (team.reach.width > 0)
            t.features |= GOALS * (team.reach.width > 0 or team.survive > 0 or team.quarry_count > 0)
