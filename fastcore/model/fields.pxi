# The one list of a battle's state. Saves, the digest and the range checks on loading all follow from it.
#
# A field's name is its name in a save, so it never changes, though the field may move to another record. An older save
# that lacks a field gets its default, and a field at its default adds nothing to the digest. So a new field leaves both
# old saves and the signature as they were. What is derived is not listed: `rebuild` works it out.
#
# Uses base: streams; model: state, tables.

from collections import namedtuple


cdef enum:
    HOMES = IN_AFFLICTION + 1
    MOST_FIELDS = 64  # In one record.


cdef struct Summand:  # A field's share of the digest.
    uint64_t mask
    uint64_t factor  # Follows from its name.
    uint32_t offset
    uint32_t size


cdef struct Layout:  # Of one record.
    int count
    uint64_t fresh  # The sum when every field is at its default.
    Summand summands[MOST_FIELDS]


ctypedef fused Integer:
    int8_t
    uint8_t
    int16_t
    uint16_t
    int32_t
    int64_t
    uint64_t


Field = namedtuple("Field", "name home offset type low high default")
FIELDS = []


cdef Layout layouts[HOMES]


cdef Home open_home


cdef const char* open_record


cdef void begin_record(Home home, void* record) noexcept:
    """The fields declared next lie in this specimen of a record."""
    global open_home, open_record
    open_home, open_record = home, <const char*>record


cdef object at(Integer* field):
    """Where a field of the open record lies, its size, and whether it has a sign."""
    return <const char*>field - open_record, sizeof(Integer), <Integer>(-1) < 1


def declare(name, place, low=None, high=None, *, default=0, setting=False):
    """A `default` of None makes it required in a save. A `setting` says who plays, and is not in the digest."""
    offset, size, signed = place
    least = -(1 << 8 * size - 1) if signed else 0
    low, high = least if low is None else low, least + (1 << 8 * size) - 1 if high is None else high
    FIELDS.append(Field(name, <int>open_home, offset, f"{'i' if signed else 'u'}{size}", low, high, default))
    if setting:
        return
    cdef Layout* layout = &layouts[<int>open_home]
    if layout.count == MOST_FIELDS:
        raise OverflowError("a record has too many fields")
    cdef Summand* summand = &layout.summands[layout.count]
    summand.offset, summand.size, summand.mask = offset, size, (1 << 8 * size) - 1
    for letter in name.encode():
        summand.factor = scramble(summand.factor + <uint8_t>letter) | 1
    layout.fresh += (<uint64_t><int64_t>(default or 0) & summand.mask) * summand.factor
    layout.count += 1


cdef int declare_battle() except -1:
    cdef State state
    cdef TeamState team
    begin_record(IN_BATTLE, &state)
    declare("key", at(&state.key), default=None)
    declare("lot", at(&state.lot), default=None)
    declare("stream", at(&state.stream), default=None)
    declare("actions", at(&state.actions), 0, 1 << 60)
    declare("round", at(&state.round), 0, PLENTY, default=None)
    declare("turn_rank", at(&state.turn_rank), NONE, RANKS - 1, default=NONE)
    declare("lively_round", at(&state.lively_round), 0, PLENTY)
    declare("winner", at(&state.winner), NONE, MAX_TEAMS - 1, default=NONE)
    declare("ending", at(&state.ending), 0, HOST_DECIDED)
    declare("longest_threat", at(&state.longest_threat), 0, MAX_REACH)
    declare("asks", at(&state.asks), 0, 1, setting=True)

    begin_record(IN_TEAM, &team)
    declare("side_initiative", at(&team.initiative), LOWEST_INITIATIVE, HIGHEST_INITIATIVE)
    declare("minds", at(&team.ai), 0, HUMAN, setting=True)

    begin_record(IN_MOVE, &state)
    declare("step", at(&state.underway.step), 0, MAX_PATH)
    declare("reactor", at(&state.underway.reactor), 0, MAX_CREATURES)

    begin_record(IN_ATTACK, &state)
    declare("strike", at(&state.underway.strike), 0, MAX_STRIKES - 1)
    declare("roll", at(&state.underway.roll), 0, 255)
    declare("hits", at(&state.underway.hits), 0, PLENTY)
    declare("inflicted", at(&state.underway.inflicted), 0, PLENTY)
    declare("wounds", at(&state.underway.riders.wounds))


cdef int declare_creature() except -1:
    """A pair of names that end in x and y is a cell, which a save holds in the user's coordinates."""
    cdef Creature c
    begin_record(IN_CREATURE, &c)
    declare("creatures.stream", at(&c.stream), default=None)
    declare("creatures.kind", at(&c.kind), default=None)
    declare("creatures.team", at(&c.team), default=None)
    declare("creatures.status", at(&c.status), 0, REMOVED, default=None)
    declare("creatures.x", at(&c.x), default=None)
    declare("creatures.y", at(&c.y), default=None)
    declare("creatures.anchor_x", at(&c.anchor_x))
    declare("creatures.anchor_y", at(&c.anchor_y))
    declare("creatures.reach", at(&c.reach), 1, MAX_REACH - 1, default=None)
    declare("creatures.holds", at(&c.holds), 0, 1)
    declare("creatures.hp", at(&c.hp), 0, MAX_HP, default=None)
    declare("creatures.max_hp", at(&c.max_hp), 1, MAX_HP, default=None)
    declare("creatures.nonlethal", at(&c.nonlethal), 0, PLENTY + MAX_HP)
    declare("creatures.wounds", at(&c.wounds))
    declare("creatures.ap", at(&c.ap))
    declare("creatures.rp", at(&c.rp))
    declare("creatures.strain", at(&c.strain))
    declare("creatures.hand", at(&c.hand), NONE)
    declare("creatures.dropped", at(&c.dropped))
    declare("creatures.defending", at(&c.defending), 0, 1)
    declare("creatures.assailed", at(&c.assailed), 0, 1)
    declare("creatures.acting", at(&c.acting), 0, 1)
    declare("creatures.ordered", at(&c.ordered), 0, 1)
    declare("creatures.idle", at(&c.idle))
    declare("creatures.moved", at(&c.moved), 0, 1 << 20)
    declare("creatures.dashes", at(&c.dashes))
    declare("creatures.progress", at(&c.progress), 0, STUCK)
    declare("creatures.detour", at(&c.detour), 0, 1)
    declare("creatures.target", at(&c.target), NONE, default=NONE)
    declare("creatures.attacked", at(&c.attacked))

    begin_record(IN_INTENT, &c)
    declare("intents.verb", at(&c.intent.verb), 0, MAX_VERBS - 1)
    declare("intents.option", at(&c.intent.option), default=NONE)
    declare("intents.target", at(&c.intent.target), default=NONE)
    declare("intents.x", at(&c.intent.x))
    declare("intents.y", at(&c.intent.y))
    declare("intents.push", at(&c.intent.push))
    declare("intents.part", at(&c.intent.part), default=NONE)
    declare("intents.detail", at(&c.intent.detail))
    declare("intents.facing", at(&c.intent.facing), default=NONE)
    declare("intents.speed", at(&c.intent.speed), 0, SWIM)


cdef int declare_slices() except -1:
    cdef Extra extra
    cdef int32_t pool
    cdef Gear gear
    cdef Counter counter
    cdef Affliction affliction
    begin_record(IN_EXTRA, &extra)
    declare("creatures.initiative", at(&extra.initiative), LOWEST_INITIATIVE, HIGHEST_INITIATIVE, default=None)

    begin_record(IN_POOL, &pool)
    declare("pools", at(&pool), 0, MAX_HP, default=None)

    begin_record(IN_GEAR, &gear)
    declare("gear.fired", at(&gear.fired), 0)
    declare("gear.drawn", at(&gear.drawn), 0)
    declare("gear.x", at(&gear.x))
    declare("gear.y", at(&gear.y))

    begin_record(IN_COUNTER, &counter)
    declare("counters.used", at(&counter.used), 0, PLENTY)
    declare("counters.last_round", at(&counter.last_round))

    begin_record(IN_AFFLICTION, &affliction)
    declare("afflictions.rounds", at(&affliction.rounds), 0, 30_001)
    declare("afflictions.value", at(&affliction.value), 0, 100)
    declare("afflictions.flat_dc", at(&affliction.flat_dc), 0, 20)
    declare("afflictions.flat_checks", at(&affliction.flat_checks), 0, 8)
    declare("afflictions.end_cost", at(&affliction.end_cost))
    declare("afflictions.stand_takes_all", at(&affliction.stand_takes_all))


declare_battle()
declare_creature()
declare_slices()
