# Conditions and effects, as rows of the tables.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef enum:
    MAX_STATS = 32
    CONDITION_WORDS = 5
    MAX_CONDITIONS = 64 * CONDITION_WORDS
    CONDITION_BITS = 9  # Enough for one more than a condition's index.
    MAX_DAMAGE_TYPES = 32
    MAX_HAZARDS = 32
    MOST_AMOUNT = 1_000_000  # Of damage or of a counter, from one formula.


cpdef enum Stat:  # A number or a flag of a condition, named after its key. WITHOUT_ means that the key is false.
    ACTION_POINTS
    AC
    AC_PER_VALUE
    ARMOR  # Only the best counts.
    SAVES
    SOAK
    DAMAGE_TAKEN
    TO_HIT  # This and the next three hold only for strikes that list the condition in `boosts`.
    ADVANTAGE
    MELEE_ADVANTAGE
    BONUS_MIGHT
    ADVANTAGE_AGAINST
    MELEE_ADVANTAGE_AGAINST
    STOPS_CHOSEN_SPEED
    IMMOBILE
    PRONE
    AIDED
    RAISED_ARMS
    WITHOUT_REACTIONS
    WITHOUT_FOCUS
    WITHOUT_DEXTERITY_TO_AC
    UNSEEN


cpdef enum Tag:  # Of an Operation. After OP_, its name is that of its key in an effect.
    OP_HEAL
    OP_DAMAGE
    OP_CONDITION
    OP_DISARM
    OP_MAX_HP
    OP_TEMPORARY_HP
    OP_ACTION_POINTS
    OP_MOVEMENT
    OP_COUNTERS
    OP_CURE
    OP_PUSH
    OP_PULL
    OP_TELEPORT
    OP_SUMMON
    OP_ATTACK
    OP_SUCCEED
    OP_HAZARD
    OP_KILL
    OP_STABILIZE
    OP_ADVANCE


cpdef enum Whom:  # An effect or an aura goes to.
    THE_TARGET
    THE_HOLDER
    THE_OTHER
    ITS_ALLIES  # These three leave out the holder.
    ITS_ENEMIES
    EVERYONE
    NEAREST_ENEMY  # Of those on whom the effect would do anything.


cpdef enum Tie:  # What ends a dose, of what becomes of its source.
    UNTIED
    WHILE_UP
    WHILE_IN_REACH


cdef struct Damage:
    int32_t dice
    int32_t type  # On bonus damage, NONE is the weapon's own type.
    uint32_t alternatives  # Further types that the attacker may choose instead, as bits.


cdef struct Conditions:  # A set of them, as bits. In a row it is one Python integer.
    uint64_t words[CONDITION_WORDS]


cdef struct Affliction:  # One dose of a condition. With no terms but its value, it lasts until something removes it.
    int16_t rounds  # Ends of the creature's turns still to pass; 0 for no limit.
    uint16_t condition  # Not set in a table.
    uint8_t value  # The n of Off-Guard n. For a condition that stops a chosen speed, SpeedMode bits.
    uint8_t flat_dc
    uint8_t flat_checks  # All must succeed; 0 for no flat check.
    uint8_t end_cost  # AP to shake it off, 0 if it cannot be. For a prone condition, the AP that standing adds.
    uint8_t stand_takes_all  # For this many more turns (1 in a table), standing takes all of its Speed.
    uint8_t save  # That is repeated at the end of each turn, against `dc`; or NO_SAVE.
    uint8_t tie
    int16_t dc
    int16_t escape_dc  # Of the check that shaking it off takes; 0 for none.
    int32_t source  # If it is tied: an id.


cdef struct Condition:
    uint32_t keys  # Derived: the Stats and Keys that it has, as bits; and ANY_KEY.
    int32_t stats[MAX_STATS]  # By Stat.
    Affliction usual  # When the host or a scenario applies it with no terms of its own.
    uint8_t aid_cost  # AP for which an ally beside its bearer can end it; 0 if none can.
    int16_t speed_percent
    int16_t max_speed[3]  # Feet by SpeedMode, or NONE.
    Damage bonus  # For strikes that list the condition in `boosts`.
    Damage damage  # At the end of each turn.
    uint64_t tags  # Of its name, and of those that it counts as.


cdef struct Operation:  # One thing that an effect does.
    uint8_t tag
    int32_t amount  # Its key's number, 1 for a flag, or the condition, counter, kind, weapon or hazard that it names.
    int16_t radius  # For OP_HAZARD.
    uint8_t drains  # These three are for OP_DAMAGE.
    uint8_t leeches
    uint8_t stabilizes
    int32_t worse  # For OP_CONDITION: the one that a critically failed save gives.
    Damage damage  # Its key's formula.
    Affliction usual  # For OP_CONDITION; and for OP_SUMMON and OP_HAZARD, its `rounds`.
    Affliction critical  # After a critically failed save.


cdef struct Effect:  # Operations, and what lets a target escape them.
    int32_t first_operation
    int32_t operation_count
    int16_t dc  # NONE: 10 + half the damage taken.
    uint8_t save
    uint8_t margin  # By which a save must fail to do so critically; 0 for the usual.
    uint8_t needs_damage  # False on a strike that deals none, and on abilities.
    uint8_t half_on_save
    uint8_t immune  # Creature types, as bits.
    uint8_t to
    int16_t within
    int32_t when  # A formula, like the next; 0 for none.
    int32_t dc_formula  # In place of `dc`.
    int32_t first_saved  # The effects of a save that succeeds, which have none of their own.
    int32_t saved_count
    uint64_t tags


cdef struct Hazard:
    int32_t first_effect
    int32_t effect_count
    int32_t first_cell  # In `offsets`: where it lies at the start, in the user's coordinates.
    int32_t cell_count
    uint8_t ground  # That it adds to the land beneath it; OPEN for none.
    uint8_t spares_fliers
