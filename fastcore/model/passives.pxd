# Passives, the names in formulas, and limits on use, as rows of the tables. A formula is a row of `dice`; 0 is none.
# Uses model: effects.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint32_t, uint64_t


cdef enum:
    MAX_SPENDS = 4
    MAX_EXTRAS = 3  # Types of extra damage.
    MOST_IN_FORCE = 64  # Standing passives that count at once.


cpdef enum On:  # A moment. After ON_, its name is that in a scenario. Saves hold the numbers, so a new one goes last.
    STANDING
    ON_BATTLE_START
    ON_TURN_START
    ON_TURN_END
    ON_OTHER_TURN_END
    ON_HIT
    ON_MISS
    ON_WAS_HIT
    ON_WAS_MISSED
    ON_HURT
    ON_SAVE_FAILED
    ON_FALLING
    ON_FELL
    ON_KILL
    ON_ATTACK_ROLL  # For the host's rules alone.
    DUE_REVIEW  # A DUE_ is work of the kernels' own that waits its turn among the moments.
    DUE_END_OF_TURN
    DUE_SUMMONS
    DUE_ATTACK
    DUE_HAZARDS
    DUE_DEATH_SAVE
    ON_OTHER_TURN_START
    ON_WOULD_BE_HIT
    ON_DYING


cdef enum:  # As bits.
    ERRANDS = (2 << DUE_DEATH_SAVE) - (1 << DUE_REVIEW)
    OTHERS_TURNS = 1 << ON_OTHER_TURN_START | 1 << ON_OTHER_TURN_END
    PERILOUS_MOMENTS = 1 << ON_FELL | 1 << ON_TURN_START | 1 << ON_TURN_END  # Harm with no act of the holder's.


cpdef enum Need:  # What a moment may have, as bits.
    AN_OTHER = 1
    AN_ATTACK = 2
    AN_OUTCOME = 4
    SOME_DAMAGE = 8
    SOME_TAGS = 16
    AN_AREA = 32
    A_MARGIN = 64


cpdef enum Party:
    SELF
    OTHER
    BEARER


cpdef enum Fact:  # What a name in a formula stands for. After FACT_, its name is that in a scenario.
    FACT_STRENGTH  # These seven are Kind.scores.
    FACT_DEXTERITY
    FACT_CONSTITUTION
    FACT_INTELLIGENCE
    FACT_WISDOM
    FACT_CHARISMA
    FACT_PROFICIENCY
    FACT_HP
    FACT_MAX_HP
    FACT_MOVED
    FACT_SIZE
    FACT_HAS
    FACT_COUNTER
    FACT_ACTING
    FACT_ACTED
    FACT_HOLDING
    FACT_TIED
    FACT_ALLIES_NEAR
    FACT_ENEMIES_NEAR
    FACT_DAMAGE
    FACT_OVERKILL
    FACT_TAGGED
    FACT_DISTANCE
    FACT_ROUND
    FACT_MELEE
    FACT_RANGED
    FACT_ADVANTAGE
    FACT_MARGIN
    FACT_CRITICAL
    FACT_COVER
    FACT_FLANKING


cpdef enum Key:  # Of a condition or a standing passive, besides the Stats. They share a mask.
    KEY_QUIRKS = 22  # Any Quirk.
    KEY_SPEED = 24
    KEY_SAVE_ADVANTAGE
    KEY_RESIST  # With immunity to damage.
    KEY_IMMUNE  # To conditions.
    KEY_EXTRA_DAMAGE
    KEY_BONUS_DAMAGE
    KEY_DAMAGE


cpdef enum Quirk:  # A flag of a standing passive, named after its key. WITHOUT_ means that the key is false.
    WITHOUT_PROVOKES
    WITHOUT_HEALING
    WITHOUT_EXTRA_ATTACKS
    WITHOUT_FREE_ACTIONS
    EVASION
    CRITICAL
    CRITICAL_AGAINST


cdef enum:  # Keys, as bits, by when they are read.
    KEYS_TO_HIT = 1 << TO_HIT | 1 << ADVANTAGE | 1 << MELEE_ADVANTAGE
    KEYS_OF_AC = 1 << AC | 1 << ARMOR | 1 << WITHOUT_DEXTERITY_TO_AC
    KEYS_TO_BE_HIT = KEYS_OF_AC | 1 << ADVANTAGE_AGAINST | 1 << MELEE_ADVANTAGE_AGAINST
    KEYS_TO_HARM = 1 << KEY_EXTRA_DAMAGE | 1 << KEY_BONUS_DAMAGE | 1 << BONUS_MIGHT
    KEYS_TO_BE_HARMED = 1 << KEY_RESIST | 1 << SOAK | 1 << DAMAGE_TAKEN
    KEYS_TO_SAVE = 1 << SAVES | 1 << KEY_SAVE_ADVANTAGE
    STANCE_FLAGS = 1 << IMMOBILE | 1 << AIDED | 1 << RAISED_ARMS | 1 << WITHOUT_REACTIONS | 1 << WITHOUT_FOCUS
    KEYS_OF_STANCE = STANCE_FLAGS | 1 << ACTION_POINTS | 1 << KEY_SPEED
    KEYS_OF_BONUS = 1 << KEY_BONUS_DAMAGE | 1 << BONUS_MIGHT
    KEYS_OF_ROLL = KEYS_TO_HIT | 1 << ADVANTAGE_AGAINST | 1 << MELEE_ADVANTAGE_AGAINST  # A condition's, AC aside.
    KEYS_OF_BLOW = KEYS_OF_BONUS | 1 << SOAK | 1 << DAMAGE_TAKEN
    ANY_KEY = 1 << 23  # Every condition has it.


cdef struct Name:
    uint8_t fact
    uint8_t party
    int32_t number  # Cells, or a counter's name.
    uint64_t tags  # For `has` and `tagged`.
    int32_t condition  # For `has` and `tied`; or NONE.


cdef struct Passive:
    uint8_t on
    uint8_t chance  # Percent.
    uint8_t to  # Of its aura.
    uint8_t varies  # Derived, for an aura: its numbers have names in them, so one holder's may be stronger.
    int16_t aura  # Cells, or NONE.
    uint32_t keys
    uint32_t quirks  # As bits.
    int32_t when
    uint64_t filter  # A tag that its holder's strike must have; or 0.
    int32_t first_effect
    int32_t effect_count
    int32_t stats[MAX_STATS]  # Formulas, by Stat and by Key. KEY_SPEED has the percentage.
    int16_t max_speed[3]  # Feet by SpeedMode, or NONE.
    Damage extra[MAX_EXTRAS]
    Damage bonus
    Damage damage  # At the end of each turn.
    Conditions immune_conditions
    uint32_t halves  # Damage types, as bits.
    uint32_t ignores
    int32_t resist[MAX_DAMAGE_TYPES]


cdef struct Holding:  # A passive of a kind's own, or one that it has by a weapon or may have by a condition.
    int32_t passive
    int32_t limit  # 0 for none.
    int16_t option  # If it has a cost: the reaction that pays it. Otherwise NONE.
    int8_t weapon  # A slot, or NONE.
    uint8_t is_borne
    Conditions conditions  # If it is borne: any of these gives it.


cdef struct Stock:  # One of the `counters` of a kind. Its Counter holds how far below `full` it is.
    int16_t name
    int16_t counter
    int32_t full


cdef struct Spend:
    int16_t name
    int32_t amount


cdef struct Limit:  # On one kind's use of a weapon, a technique, an ability or a passive. Row 0 is none.
    int32_t when
    int16_t counter
    int16_t uses  # For these three, 0 is no limit.
    uint8_t per_turn
    uint8_t recharge  # The least face of a d6.
    uint8_t spend_count
    Spend spends[MAX_SPENDS]
