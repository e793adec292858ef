# The owner of a scenario's integer tables, and all that is derived from them.
# Uses base: bits; model: features, state, tables; creatures: health; rules: estimates, options.

from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.string cimport memset


ctypedef fused Row:
    int32_t
    Dice
    Condition
    Operation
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


cdef uint32_t tags_among(const Tables* tables, int first, int count) noexcept nogil:
    cdef uint32_t tags = 0
    cdef int index
    for index in range(first, first + count):
        tags |= bit(tables.operations[index].tag)
    return tags


cdef uint32_t index_conditions(Tables* t) noexcept:
    """Return the Stats in use, as bits."""
    cdef const Condition* condition
    cdef uint32_t stats = 0
    cdef int index, stat
    for index in range(t.condition_count):
        condition = &t.conditions[index]
        estimate_condition(condition, &t.weights[index])
        for stat in range(MAX_STATS):
            if condition.stats[stat]:
                t.conditions_with[stat] |= bit(index)
                stats |= bit(stat)
        t.bonus_conditions |= bit(index) * (condition.bonus.dice != 0 or stat_of(condition, BONUS_MIGHT) != 0)
        t.bleeding_conditions |= bit(index) * (condition.damage.dice != 0)
    t.damage_conditions = t.bonus_conditions | t.conditions_with[<int>SOAK] | t.conditions_with[<int>DAMAGE_TAKEN]
    for stat in (TO_HIT, ADVANTAGE, MELEE_ADVANTAGE, ADVANTAGE_AGAINST, MELEE_ADVANTAGE_AGAINST):
        t.roll_conditions |= t.conditions_with[stat]
    return stats


cdef void link_options(Tables* tables, Kind* kind, const Profile* profile) noexcept nogil:
    cdef Option* option
    cdef const Strike* strike
    cdef int index, row
    kind.options = <size_t>&tables.options[kind.first_option]
    for index in range(kind.option_count):
        option = &tables.options[kind.first_option + index]
        strike = &tables.strikes[option.first_strike]
        option.strikes = <size_t>strike
        for row in range(option.first_effect, option.first_effect + option.effect_count):
            option.tags |= tags_among(tables, tables.effects[row].first_operation, tables.effects[row].operation_count)
        if option.strike_count == 1 and strike.delivery == DIRECT and not profile.triggers >> OWN_MISS & 1:
            option.one_quiet_roll = strike.rolls == 1 and not strike.provokes


cdef void profile_kind(Tables* tables, const Kind* kind, Profile* profile) noexcept nogil:
    cdef const Option* option
    cdef int index, pushed
    estimate_kind(tables, kind, profile)
    profile.cheapest_reaction[0] = profile.cheapest_reaction[1] = 256
    for index in range(kind.first_reaction, kind.option_count):
        option = &tables.options[kind.first_option + index]
        if option.trigger == OWN_TURN:
            continue
        profile.triggers |= 1 << option.trigger
        if option.plain:
            profile.reaction_attack_cost = option.cost
        if option.trigger != OWN_MISS:
            pushed = lowest_price(option)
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


cdef int add_table(Rulebook rulebook, Row** table, list rows) except -1:
    cdef Py_ssize_t index
    table[0] = <Row*>rulebook.allocate(len(rows), sizeof(Row))
    blank = table[0][0]
    for index in range(len(rows)):
        table[0][index] = _filled(blank, rows[index])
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
        add_table(self, &t.dice, rows["dice"])
        add_table(self, &t.conditions, rows["conditions"])
        add_table(self, &t.operations, rows["operations"])
        add_table(self, &t.effects, rows["effects"])
        add_table(self, &t.offsets, rows["offsets"])
        add_table(self, &t.areas, rows["areas"])
        add_table(self, &t.strikes, rows["strikes"])
        add_table(self, &t.options, rows["options"])
        add_table(self, &t.parts, rows["parts"])
        add_table(self, &t.bodies, rows["bodies"])
        add_table(self, &t.kinds, rows["kinds"])
        add_table(self, &t.squads, rows["squads"])
        add_table(self, &t.teams, rows["teams"])
        add_table(self, &t.quarries, rows["quarries"])
        t.exposures = <Exposure*>self.allocate(len(rows["bodies"]) * (BANDS + 1), sizeof(Exposure))
        t.profiles = <Profile*>self.allocate(len(rows["kinds"]), sizeof(Profile))
        t.weights = <Weight*>self.allocate(len(rows["conditions"]), sizeof(Weight))

        t.rules = _filled(t.rules, rows["rules"])
        t.operation_count = len(rows["operations"])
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
        cdef int index
        t.features = features_of_rules(index_conditions(t), tags_among(t, 0, t.operation_count))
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
            t.features |= OBJECTS * kind.is_object | BLOCKERS * kind.blocks | LARGE_CREATURES * (kind.shape > 0)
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
