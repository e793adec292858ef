# The owner of a scenario's integer tables, and all that is derived from them.
# Uses base: bits; model: dice, effects, features, grid, passives, state, tables; space: occupancy; creatures: health;
#   rules: estimates, options, standing.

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
    Name
    Passive
    Holding
    Limit
    Hazard
    Squad
    Team


cdef uint64_t strikes_made = 0  # By all Rulebooks, under the GIL.

cdef dict ROW_SIZES = {
    "dice": sizeof(Dice),
    "conditions": sizeof(Condition),
    "operations": sizeof(Operation),
    "effects": sizeof(Effect),
    "offsets": sizeof(Offset),
    "areas": sizeof(Area),
    "strikes": sizeof(Strike),
    "options": sizeof(Option),
    "parts": sizeof(Part),
    "bodies": sizeof(Body),
    "kinds": sizeof(Kind),
    "names": sizeof(Name),
    "passives": sizeof(Passive),
    "holdings": sizeof(Holding),
    "limits": sizeof(Limit),
    "hazards": sizeof(Hazard),
    "squads": sizeof(Squad),
    "teams": sizeof(Team),
    "quarries": sizeof(int32_t),
    "exposures": sizeof(Exposure) * (BANDS + 1),
    "profiles": sizeof(Profile),
    "weights": sizeof(Weight),
}
cdef dict DERIVED_FROM = {"exposures": "bodies", "profiles": "kinds", "weights": "conditions"}  # Row for row.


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
    cdef Condition* row
    cdef uint32_t stats = 0
    cdef int index, stat
    cdef bint is_capped
    for index in range(t.condition_count):
        row = &t.conditions[index]
        estimate_condition(row, &t.weights[index])
        for stat in range(MAX_STATS):
            row.keys |= <uint32_t>(row.stats[stat] != 0) << stat
        stats |= row.keys
        t.has_aid |= row.aid_cost > 0
        is_capped = max(row.max_speed[0], row.max_speed[1], row.max_speed[2]) != NONE
        row.keys |= ANY_KEY | (is_capped or row.speed_percent != 100) << KEY_SPEED
        row.keys |= (row.bonus.dice != 0) << KEY_BONUS_DAMAGE | (row.damage.dice != 0) << KEY_DAMAGE
    return stats


cdef void describe_options(Tables* tables, const Kind* kind, const Profile* profile) noexcept nogil:
    cdef Option* option
    cdef const Strike* strike
    cdef int index, row
    for index in range(kind.option_count):
        option = &tables.options[kind.first_option + index]
        strike = &tables.strikes[option.first_strike]
        for row in range(option.first_effect, option.first_effect + option.effect_count):
            option.tags |= tags_among(tables, tables.effects[row].first_operation, tables.effects[row].operation_count)
        if option.strike_count == 1 and strike.delivery == DIRECT and not profile.triggers >> OWN_MISS & 1:
            option.one_quiet_roll = strike.rolls == 1 and not strike.provokes


cdef bint has_names(const Tables* tables, const Passive* passive) noexcept nogil:
    cdef int index, names = tables.dice[passive.bonus.dice].name_count + tables.dice[passive.damage.dice].name_count
    for index in range(MAX_STATS):
        names += tables.dice[passive.stats[index]].name_count
    for index in range(MAX_EXTRAS):
        names += tables.dice[passive.extra[index].dice].name_count
    return names > 0


cdef void profile_passives(Tables* tables, const Kind* kind, Profile* profile) noexcept nogil:
    cdef Passive* passive
    cdef int index, row
    for index in range(kind.first_holding, kind.first_holding + kind.holding_count):
        passive = &tables.passives[tables.holdings[index].passive]
        if passive.on != STANDING:
            profile.moments |= bit(passive.on)
        elif passive.aura == NONE:
            profile.keys, profile.quirks = profile.keys | passive.keys, profile.quirks | passive.quirks
        else:
            passive.varies = has_names(tables, passive)
            profile.aura_keys |= passive.keys
            tables.aura_quirks |= passive.quirks
            profile.auras[0] |= aura_bit(tables.holdings[index].passive) * (passive.to != ITS_ENEMIES)
            profile.auras[1] |= aura_bit(tables.holdings[index].passive) * (passive.to != ITS_ALLIES)
            tables.widest_aura = max(tables.widest_aura, passive.aura)
        for row in range(passive.first_effect, passive.first_effect + passive.effect_count):
            if tables.effects[row].to >= ITS_ALLIES and PERILOUS_MOMENTS >> passive.on & 1:
                tables.widest_burst = max(tables.widest_burst, tables.effects[row].within)
    tables.moments, tables.keys = tables.moments | profile.moments, tables.keys | profile.keys
    tables.aura_keys |= profile.aura_keys


cdef bint needs_passives(const Tables* tables, const Effect* effect) noexcept nogil:
    """Whether an effect has more to it than a battle without PASSIVES looks at, its Tags aside."""
    cdef const Operation* operation
    cdef int index
    for index in range(effect.first_operation, effect.first_operation + effect.operation_count):
        operation = &tables.operations[index]
        if tables.dice[operation.damage.dice].name_count or operation.usual.tie or operation.usual.save:
            return True
        if operation.drains or operation.leeches:
            return True
    return effect.to != THE_TARGET or effect.when or effect.dc_formula or effect.saved_count or effect.margin


cdef bint varies_rolls(const Rules* rules) noexcept nogil:
    cdef bint of_range = rules.long_range_disadvantage or rules.point_blank_disadvantage or rules.free_into_melee
    return of_range or rules.critical_dice or rules.two_degrees or rules.advantage_cancels or rules.steady_splash


cdef void limit_to_sight(Tables* tables, const Kind* kind) noexcept nogil:
    """Ruling: nothing can be aimed farther than its user sees."""
    cdef Option* option
    cdef int index, row
    for index in range(kind.first_option, kind.first_option + kind.option_count if kind.sight else 0):
        option = &tables.options[index]
        option.range = min(option.range, kind.sight)
        for row in range(option.first_strike, option.first_strike + option.strike_count):
            if tables.strikes[row].farthest or tables.strikes[row].melee:
                tables.strikes[row].farthest = min(tables.strikes[row].farthest or kind.sight, kind.sight)


cdef void profile_watch(const Tables* tables, const Option* option, Profile* profile) noexcept nogil:
    cdef const Strike* strike = &tables.strikes[option.first_strike]
    cdef int reach = (strike.reach or MAX_REACH) + strike.extra_reach if strike.melee else strike.farthest
    profile.watch_range = max(profile.watch_range, reach)
    profile.cheapest_watch[0] = min(profile.cheapest_watch[0], option.cost)
    profile.cheapest_watch[1] = min(profile.cheapest_watch[1], lowest_price(option))


cdef void profile_kind(Tables* tables, const Kind* kind, Profile* profile) noexcept nogil:
    cdef const Option* option
    cdef int index, pushed
    estimate_kind(tables, kind, profile)
    profile_passives(tables, kind, profile)
    profile.cheapest_reaction[0] = profile.cheapest_reaction[1] = 256
    profile.cheapest_watch[0] = profile.cheapest_watch[1] = 256
    for index in range(kind.first_reaction, kind.option_count):
        option = &tables.options[kind.first_option + index]
        if option.trigger == OWN_TURN or option.trigger == AT_MOMENT:
            continue
        profile.triggers |= 1 << option.trigger
        if option.plain:
            profile.reaction_attack_cost = option.cost
        if option.trigger == MOVES_IN_RANGE:
            profile_watch(tables, option, profile)
        elif option.trigger != OWN_MISS:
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
    if isinstance(blank, dict) and isinstance(given, int):  # Conditions.
        return {"words": [given >> 64 * word & 0xFFFF_FFFF_FFFF_FFFF for word in range(CONDITION_WORDS)]}
    if isinstance(blank, dict):
        return {**blank, **{field: _filled(blank[field], value) for field, value in given.items()}}
    if isinstance(blank, list):
        return [_filled(blank[index], value) for index, value in enumerate(given)] + blank[len(given):]
    return given


cdef int fill_table(Rulebook rulebook, Row** table, str name, dict rows, dict first) except -1:
    """Write the rows from the table's `first` on."""
    cdef Py_ssize_t index
    cdef Row blank
    cdef list given = rows[name]
    memset(&blank, 0, sizeof(Row))
    table[0] = <Row*>PyByteArray_AS_STRING(rulebook.blocks[name])
    zeros = blank
    for index in range(first.get(name, 0), len(given)):
        table[0][index] = _filled(zeros, given[index])
    return 0


cdef class Rulebook:
    """Tables made from `rows`: `rules`, and a list of rows under the name of each table in tables.pxd.

    A row is a dict of its struct's fields; those left out are zero. The caller vouches for every index.

    Given an `earlier` one, whose rows these repeat with further kinds after them, it reads only the new rows. It writes
    them in the spare room of the earlier one's blocks if it can, where that one never looks.
    """

    def __cinit__(self, dict rows not None, Rulebook earlier=None):
        cdef Tables before
        memset(&before, 0, sizeof(Tables))
        self.counts = {name: len(rows[DERIVED_FROM.get(name, name)]) for name in ROW_SIZES}
        if earlier is not None:
            if any([self.counts[name] < count for name, count in earlier.counts.items()]):
                raise ValueError("the rows do not extend the earlier ones")
            self.tables = before = earlier.tables
        cdef bint shares = earlier is not None and self.share_blocks(earlier)
        if not shares:
            self.allocate(earlier)
        self.copy_rows(rows, {} if earlier is None else earlier.counts)
        if earlier is None:
            self.derive_from_scenario()
        self.link(before.strike_count if shares else 0, before.kind_count if shares else 0)
        self.derive_from_kinds(&before)
        self.derive_from_effects(0 if earlier is None else earlier.counts["effects"])

    @property
    def has_field_rules(self):
        """Whether it has any of the FIELD_FEATURES that the tables decide, other than doors."""
        return self.tables.features & FIELD_FEATURES & ~DOORS != 0 or self.tables.rules.cover > 0

    cdef int derive_from_effects(self, int first) except -1:
        cdef Tables* t = &self.tables
        cdef const Effect* effect
        cdef int index
        t.features |= PASSIVES * (t.holding_count > 0 or self.counts["limits"] > 1)
        for index in range(first, self.counts["effects"]):
            effect = &t.effects[index]
            t.features |= PASSIVES * needs_passives(t, effect)
            if tags_among(t, effect.first_operation, effect.operation_count) >> OP_SUMMON & 1:
                t.summon_room = t.rules.max_summons
        return 0

    cdef bint share_blocks(self, Rulebook earlier) except -1:
        fits = all([self.counts[name] * size <= len(earlier.blocks[name]) for name, size in ROW_SIZES.items()])
        if earlier.is_extended or not fits:
            return False
        self.blocks, earlier.is_extended = earlier.blocks, True
        return True

    cdef int allocate(self, Rulebook earlier) except -1:
        """Tables that have grown once get room to double, so that all their growth costs no more than their size."""
        self.blocks = {}
        for name, size in ROW_SIZES.items():
            block = self.blocks[name] = bytearray((self.counts[name] + 1) * size * (1 if earlier is None else 2))
            if earlier is not None:
                used = earlier.counts[name] * size
                block[:used] = memoryview(earlier.blocks[name])[:used]
        return 0

    cdef int copy_rows(self, dict rows, dict first) except -1:
        cdef Tables* t = &self.tables
        fill_table(self, &t.dice, "dice", rows, first)
        fill_table(self, &t.conditions, "conditions", rows, first)
        fill_table(self, &t.operations, "operations", rows, first)
        fill_table(self, &t.effects, "effects", rows, first)
        fill_table(self, &t.offsets, "offsets", rows, first)
        fill_table(self, &t.areas, "areas", rows, first)
        fill_table(self, &t.strikes, "strikes", rows, first)
        fill_table(self, &t.options, "options", rows, first)
        fill_table(self, &t.parts, "parts", rows, first)
        fill_table(self, &t.bodies, "bodies", rows, first)
        fill_table(self, &t.kinds, "kinds", rows, first)
        fill_table(self, &t.names, "names", rows, first)
        fill_table(self, &t.passives, "passives", rows, first)
        fill_table(self, &t.holdings, "holdings", rows, first)
        fill_table(self, &t.limits, "limits", rows, first)
        fill_table(self, &t.hazards, "hazards", rows, first)
        fill_table(self, &t.squads, "squads", rows, first)
        fill_table(self, &t.teams, "teams", rows, first)
        fill_table(self, &t.quarries, "quarries", rows, first)
        t.exposures = <Exposure*>PyByteArray_AS_STRING(self.blocks["exposures"])
        t.profiles = <Profile*>PyByteArray_AS_STRING(self.blocks["profiles"])
        t.weights = <Weight*>PyByteArray_AS_STRING(self.blocks["weights"])

        t.rules = _filled(t.rules, rows["rules"])
        t.operation_count = len(rows["operations"])
        t.condition_count = len(rows["conditions"])
        t.holding_count = len(rows["holdings"])
        t.strike_count = len(rows["strikes"])
        t.option_count = len(rows["options"])
        t.part_count = len(rows["parts"])
        t.kind_count = len(rows["kinds"])
        t.hazard_count = len(rows["hazards"])
        t.squad_count = len(rows["squads"])
        t.team_count = len(rows["teams"])
        t.body_count = len(rows["bodies"])
        return 0

    cdef void derive_from_scenario(self) noexcept:
        cdef Tables* t = &self.tables
        cdef const Team* team
        cdef int index, quarry
        t.features = features_of_rules(index_conditions(t), 0) | MANY_CONDITIONS * (t.condition_count > 64)
        t.features |= HIDING * t.rules.fog | FLANKING * t.rules.flanking | PASSIVES * t.has_aid
        t.features |= VARIANT_ROLLS * varies_rolls(&t.rules)
        for index in range(t.hazard_count):
            t.features |= HAZARDS | PASSIVES | SHIFTING_GROUND * (t.hazards[index].ground != OPEN)
        for index in range(t.squad_count):
            t.creature_count += t.squads[index].count
            t.last_arrival = max(t.last_arrival, t.squads[index].arrives)
            t.features |= SLEEPERS * t.squads[index].asleep
        for index in range(t.team_count):
            team = &t.teams[index]
            t.side_count = max(t.side_count, team.side + 1)
            t.features |= ZONES * (team.reach.width > 0) | SLEEPERS * team.asleep | SEARCHING * (team.ai > POLICY)
            t.features |= GOALS * (team.reach.width > 0 or team.survive > 0 or team.quarry_count > 0)
            t.named |= bit(team.runner & 63) * (team.runner != NONE)
            for quarry in range(team.first_quarry, team.first_quarry + team.quarry_count):
                t.named |= bit(t.quarries[quarry] & 63)

    cdef void link(self, int first_strike, int first_kind) noexcept:
        """Set what depends on the blocks: addresses, and serial numbers.

        A cache knows a strike by its serial and its target by a kind's index. Copied rows may be followed by other
        kinds than their originals are, so they need serials of their own.
        """
        global strikes_made
        cdef Tables* t = &self.tables
        cdef Kind* kind
        cdef int index, option
        for index in range(first_strike, t.strike_count):
            t.strikes[index].serial = strikes_made = strikes_made + 1
        for index in range(first_kind, t.kind_count):
            kind = &t.kinds[index]
            kind.options = <size_t>&t.options[kind.first_option]
            for option in range(kind.first_option, kind.first_option + kind.option_count):
                t.options[option].strikes = <size_t>&t.strikes[t.options[option].first_strike]

    cdef void derive_from_kinds(self, const Tables* earlier) noexcept:
        """From the rows that the earlier tables lack."""
        cdef Tables* t = &self.tables
        cdef const Kind* kind
        cdef const Body* body
        cdef Strike* strike
        cdef int index, first = earlier.operation_count
        t.features |= features_of_rules(0, tags_among(t, first, t.operation_count - first))
        for index in range(earlier.strike_count, t.strike_count):
            strike = &t.strikes[index]
            strike.one_portion = strike.portion_count == strike.damage_rolls == 1 and not strike.bonus.dice
            strike.one_portion &= strike.delivery != GLANCE
            t.features |= PASSIVES * strike.is_ability
        for index in range(earlier.body_count * (BANDS + 1), t.body_count * (BANDS + 1)):
            body = &t.bodies[index // (BANDS + 1)]
            list_exposure(t, body, body.exposed[index % (BANDS + 1)], &t.exposures[index])
            rank_parts(t, body, body.exposed[index % (BANDS + 1)], &t.exposures[index])
        for index in range(earlier.kind_count, t.kind_count):
            kind = &t.kinds[index]
            limit_to_sight(t, kind)
            profile_kind(t, kind, &t.profiles[index])
            describe_options(t, kind, &t.profiles[index])
            t.triggers |= t.profiles[index].triggers
            t.features |= OBJECTS * kind.is_object | BLOCKERS * kind.blocks | LARGE_CREATURES * (kind.shape > 0)
            t.features |= DOORS * kind.opens | OVERWATCH * (t.profiles[index].watch_range > 0)
            t.features |= SHORT_SIGHT * (kind.sight > 0) | (DEATH_SAVES | PASSIVES) * kind.death_saves
            t.longest_sight = max(t.longest_sight, 0 if kind.is_object else kind.sight or ANY_DISTANCE)
            t.most_parts = max(t.most_parts, t.bodies[kind.body].part_count)
            t.most_weapons = max(t.most_weapons, kind.weapon_count)
            t.most_counters = max(t.most_counters, kind.counter_count)
