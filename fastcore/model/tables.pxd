# A scenario as integer tables. They never change once built, so battles and threads share them.
#
# Distances are in cells unless a field says feet. Rows refer to each other by index; NONE is no row. Whatever does not
# depend on the state of a battle (proficiency, traits, which technique suits which weapon) is already settled.
#
# Uses model: dice, effects, passives.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cpdef enum:  # Python shares these.
    NONE = -1
    CELL_FEET = 5
    MEAN_SCALE = 16  # Means are whole numbers of sixteenths.
    AI_BITS = 8
    MOST_PLAYOUTS = 10_000
    GRENADE_SCALE = 50  # A point of d20 modifier is worth this on the d1000.


cdef enum:
    MAX_TEAMS = 33  # The last may be the scenery's.
    MAX_WEAPONS = 16
    MAX_STRIKES = 16  # In one option.
    MAX_EFFECTS = 32  # On one strike.
    MAX_STOCKS = 16
    MAX_PORTIONS = 4  # Of one strike, without its bonus damage.
    MAX_DAMAGE_ROLLS = 8  # Of which the best counts.
    MAX_PARTS = 64
    SAVE_COUNT = 10
    MAX_AREA = 4096  # Cells.
    WHOLE_SHARE = 1000
    BANDS = 5  # Small, medium, large, huge, gargantuan: the rows of the table of reachable parts.
    ANY_BAND = 5  # No limit on parts.
    MOST_TURN_DAMAGE = 1 << 22  # With HP and damage within their limits, this keeps the AI's products within 63 bits.
    PER_POINT = 8  # What the AI takes a point of AC, or to hit, to be worth, in percent of damage.
    PER_ADVANTAGE = 30  # Likewise.


cpdef enum Ai:  # An AI's number is one of these, and for the search AI its playouts shifted by AI_BITS.
    TACTICAL  # The search AI too.
    BRUTE
    RANDOM
    HUMAN  # From here on, the host supplies the intents.
    POLICY


cpdef enum SpeedMode:
    LAND
    FLY
    SWIM


cpdef enum Save:
    NO_SAVE
    FORTITUDE
    REFLEX
    WILL
    STRENGTH_SAVE
    DEXTERITY_SAVE
    CONSTITUTION_SAVE
    INTELLIGENCE_SAVE
    WISDOM_SAVE
    CHARISMA_SAVE


cpdef enum Delivery:
    DIRECT  # A d20 against one creature.
    SPLASH  # The same, or against a cell; then splash around where it lands.
    GRENADE  # A d1000 against a cell. Targeted aerosols too.
    AEROSOL  # No roll.
    SWEEP  # An area technique: the attack total is the DC.
    GLANCE  # No roll: half of `damage[0]` with its modifier.


cpdef enum Aim:
    AT_ENEMY  # Splash weapons may name a cell instead.
    AT_CELL
    AT_ALLY  # Or oneself.
    AT_SELF


cpdef enum Trigger:
    OWN_TURN  # Not a reaction.
    PROVOKED  # An enemy leaves reach, or strikes unarmed.
    MOVES_IN_REACH
    OWN_MISS
    AT_MOMENT  # Of a passive that has a cost.
    MOVES_IN_RANGE


cpdef enum Outline:
    PATTERN  # The offsets listed for the facing.
    ARC  # Three contiguous cells beside the attacker.
    BLOCK  # The cells that meet at one corner of the aimed cell.


cdef struct Offset:  # Axial on hexes.
    int16_t dx
    int16_t dy


cdef struct Area:
    uint8_t outline
    uint8_t from_self  # Spreads from the user's cell nearest the aim, not from the aimed cell, and spares the user.
    uint8_t turns  # The facings differ.
    uint8_t spares_allies
    int16_t radius  # No cell lies farther than this from the origin.
    int32_t count  # At most MAX_AREA.
    int32_t first[8]  # The first of `count` offsets for each facing, clockwise from east (six on hexes).


cdef struct Strike:  # One weapon's share of an option.
    uint64_t serial  # Derived: no other strike of any Rulebook has the same. It is never 0.
    uint64_t limbs  # The parts that deliver it, as bits.
    int32_t increment  # Feet; 0 for no range penalty.
    int16_t to_hit  # Every modifier that the state of the battle does not decide.
    int16_t advantage
    int16_t reach  # Melee: the limb's or weapon's own, or 0 for the creature's.
    int16_t extra_reach  # Melee: added to either.
    int16_t nearest  # Ranged: the least distance.
    int16_t farthest  # The greatest distance. Melee: a further cap on reach, or 0.
    int16_t needs_loaded  # These three are 0 for a weapon that never runs out.
    int16_t spends  # Once.
    int16_t spends_each_roll
    uint8_t weapon  # Slot in the kind's weapons.
    uint8_t delivery
    uint8_t rolls  # 1 unless DIRECT.
    uint8_t melee
    uint8_t touch
    uint8_t flotto  # Each successful roll lands a random number of rounds.
    uint8_t nonlethal
    uint8_t provokes  # An unarmed strike that an armed target may answer.
    uint8_t weapon_damage  # Critical hits and conditions' bonus damage apply.
    uint8_t any_limb  # One of `limbs` is enough, so a wound tells only when all are disabled.
    uint8_t damage_rolls  # The best of this many rolls of all its damage counts; at least 1.
    uint8_t one_portion  # Derived: `damage[0]`, rolled once and in full, is all that it deals.
    uint8_t portion_count  # 0 for a strike that deals no damage.
    uint8_t save  # For an area: against `dc`, or in a SWEEP against the attack total.
    int16_t dc
    int16_t damage_modifier  # Ability and magic, on `damage[0]`.
    Damage damage[MAX_PORTIONS]
    Damage bonus  # The best lasting bonus damage.
    Damage splash
    int32_t area  # Or NONE.
    int32_t first_effect
    int32_t effect_count
    int32_t limit  # Its weapon's or its ability's; 0 for none.
    uint8_t is_ability  # It is no attack: it needs no roll, and only carries effects.
    uint64_t tags  # What `tagged` and weapon filters find in it, as bits.
    Conditions boosts  # Those whose weapon filter it meets.


cdef struct Option:  # One thing to spend points on: an attack, a technique with a weapon, an ability, a reaction.
    size_t strikes  # Derived: the address of the first. A pointer would keep the row from being filled from a dict.
    int32_t first_strike
    int32_t strike_count  # 0 for an ability. A strike that is not DIRECT, and a reaction's, stands alone.
    uint16_t needs_ready  # Weapon slots that must be in hand, as bits. 0 in a multiattack.
    uint8_t trigger
    uint8_t aim
    uint8_t cost  # AP, or RP for a reaction.
    int8_t push_cost  # Or NONE.
    uint8_t plain  # No technique and no ability.
    uint8_t last_resort  # Derived: not worth an AI's thought while anything else will do.
    uint8_t one_quiet_roll  # Derived: a single direct roll, which nothing can interrupt.
    uint8_t concentrate
    uint8_t rush
    uint8_t maims  # Its user chooses the speed that a rider stops.
    uint8_t taxing
    int16_t uses  # 0 for no limit.
    int16_t counter  # If taxing or limited: the creature's counter, shared by all options of one technique.
    int32_t ap_damage  # Derived, like the next two: see estimates.pxi.
    int32_t promise
    int32_t rider_promise
    int16_t range  # The rest is for abilities.
    uint32_t tags  # Derived: of its effects' operations, as bits.
    int32_t first_effect
    int32_t effect_count
    int32_t limit  # 0 for none.
    uint8_t holding  # For AT_MOMENT: counted from the kind's `first_holding`.


cdef struct Weapon:
    int16_t capacity  # Rounds, or the count of a consumable; 0 if it never runs out.
    int16_t spare  # Rounds, or NONE for unlimited. 0 for a consumable.
    int16_t attack  # The kind's option that is this weapon's plain attack, counted from `first_option`.
    int16_t entry  # The same number in every kind that has it.
    uint8_t reload_cost
    uint8_t two_handed
    uint8_t threatens  # While ready, as far as the first strike of `attack` reaches.
    uint8_t arms  # While ready, its bearer counts as armed.


cdef struct Part:
    int16_t share  # Of WHOLE_SHARE; at least 1.
    int16_t wound  # A condition, or NONE.
    uint16_t numbers  # The d10 faces of the aiming square: bit 0 is a 1.
    uint16_t raised_numbers
    uint8_t wound_is_local
    uint8_t detail_count
    uint16_t details_barred[BANDS]  # By the attacker's band: bit n - 1 bars detail n in melee.


cdef struct Body:  # One row for each body plan and size band in use.
    int32_t first_part
    int32_t part_count
    uint64_t legs
    int32_t all_legs  # The condition when every leg is disabled, or NONE.
    uint64_t exposed[BANDS + 1]  # By the attacker's band: the parts that it can strike. Never empty.


cdef struct Kind:
    size_t options  # Derived: the address of the first, as in Option.strikes.
    int32_t hp  # Dice.
    int32_t body
    int32_t soak
    int32_t first_option
    int16_t first_reaction  # Counted from `first_option`. After it come reactions and further options of its own turn.
    int16_t option_count
    int16_t multiattack  # An option counted from `first_option`, or NONE.
    int16_t counter_count
    int16_t ac
    int16_t touch_ac
    int16_t dexterity_ac  # The positive Dexterity within those two.
    int16_t armor  # The armor bonus within `ac`.
    int16_t shield  # Likewise, the shield's.
    int16_t dexterity
    int16_t might
    int16_t saves[SAVE_COUNT]  # By Save.
    int16_t speed[3]  # Feet by SpeedMode.
    uint16_t always_ready  # Natural weapons, spells and consumables, as bits: they need no hand and cannot be dropped.
    uint8_t weapon_count  # At least 1: everybody has an unarmed strike. Slot 0 starts in hand.
    int8_t off_hand  # A slot, or NONE.
    uint8_t hands
    uint8_t size  # 0 (fine) to 8 (colossal).
    uint8_t band
    uint8_t shape  # 0 for one cell, then 1 (large) to 4 (colossal).
    uint8_t reach
    uint8_t type  # Its bit in Effect.immune.
    uint8_t is_object
    uint8_t blocks  # An object that stops lines, as a wall does.
    uint8_t opens  # A door.
    uint8_t cover  # That an object gives.
    uint8_t has_hand
    uint8_t death_saves
    int16_t sight  # 0 for no limit. No strike or ability of its own goes farther.
    uint8_t action_points
    uint8_t reaction_points
    uint32_t halves  # Damage types, as bits.
    uint32_t ignores
    uint32_t doubles
    int32_t resist[MAX_DAMAGE_TYPES]
    Weapon weapons[MAX_WEAPONS]
    uint64_t tags  # What `has` finds in it, as bits.
    Conditions immune_conditions
    Conditions conditions  # Lasting, from the start.
    int16_t scores[7]  # The six abilities, and proficiency.
    int16_t stock_count
    Stock stocks[MAX_STOCKS]
    int32_t first_holding
    int32_t holding_count
    int32_t first_limit
    int32_t limit_count


cdef struct Zone:  # In the user's coordinates, within the map.
    int16_t x
    int16_t y
    int16_t width  # 0 for no zone.
    int16_t height


cdef struct Squad:  # Like creatures that deploy together. Ids run on from squad to squad.
    Conditions conditions
    int32_t kind
    int32_t count
    int32_t current_hp  # 0 for full health.
    int32_t arrives  # The round; 0 or 1 for the start.
    Zone zone  # With `fixed`, x and y are the place of its one creature.
    uint8_t fixed
    uint8_t team
    uint8_t holds
    uint8_t asleep


cdef struct Team:
    uint8_t side  # Allies share one. The scenery has its own, the highest.
    int32_t ai  # Its number.
    uint8_t holds  # For creatures that are spawned into it, like the next.
    uint8_t asleep
    int32_t survive  # Rounds, or 0.
    Zone reach
    int32_t reach_count
    int32_t runner  # The creature that must get there, or NONE for any.
    int32_t first_quarry  # In `quarries`: the creatures that it must defeat.
    int32_t quarry_count


cdef struct Rules:
    int32_t max_rounds
    uint8_t strain_limit
    uint8_t side_initiative
    uint8_t critical_hits
    uint8_t critical_dice  # It and the next six make for VARIANT_ROLLS.
    uint8_t two_degrees
    uint8_t advantage_cancels
    uint8_t long_range_disadvantage
    uint8_t point_blank_disadvantage
    uint8_t free_into_melee
    uint8_t steady_splash
    uint8_t draw_cost
    uint8_t wounds
    uint8_t aiming_square
    uint8_t host_victory
    uint8_t goal_victory
    uint8_t roll_for_objects
    int8_t cover  # NONE: wherever the map has low cover.
    uint8_t corner_cover
    uint8_t flanking
    uint8_t fog
    int16_t off_guard  # The condition, like the next.
    int16_t prone
    int32_t max_summons
    int32_t scenery  # A team, or NONE.
    uint64_t type_tags[MAX_DAMAGE_TYPES]  # The tag of each damage type, as a bit; or 0.
    uint64_t save_tags[SAVE_COUNT]


cdef struct Exposure:  # An uncalled hit in one lookup: `parts[n]` for a uniform n below `total`.
    uint8_t ranked[MAX_PARTS]  # The parts that a wound disables, best first for a called shot.
    uint16_t ranked_wounds[MAX_PARTS]  # Their conditions.
    uint64_t crippling  # Those whose wounds are not local, as bits.
    int32_t ranked_count
    int32_t total
    uint8_t parts[WHOLE_SHARE]


cdef struct Profile:  # Of a kind.
    int64_t turn_damage  # Its rough damage in a turn, in MEAN_SCALE.
    int64_t ap_damage  # The same, for one AP.
    uint64_t menu[2]  # Of its first 64 options, those worth weighing, as bits: when it cannot Push, and when it can.
    int16_t plain_count  # Its plain options come first.
    uint64_t mainstays[3]  # Of its first 64 options, as bits: plain attacks on a creature; on an area; last resorts.
    uint8_t shoots  # Some plain attack of its own reaches past the cells beside it, whatever its natural reach.
    int16_t range  # The greatest of its ranged strikes'.
    uint8_t rushes
    uint8_t has_free_options
    uint8_t versatile  # It can help friends, or strike an area from afar.
    uint32_t guarded  # The damage types that it treats specially.
    uint8_t triggers  # Of its reactions, as bits.
    uint8_t reaction_attack_cost  # In RP.
    int16_t cheapest_reaction[2]  # To a move in reach, in RP: when it cannot Push, and when it can.
    int16_t cheapest_watch[2]  # Likewise, to a move in range.
    int16_t watch_range  # The farthest of those.
    uint32_t moments  # That its passives wait for, as bits.
    uint32_t keys  # That its standing passives give itself, as bits.
    uint32_t aura_keys  # That they give others.
    uint32_t quirks  # Of its standing passives, auras aside.
    uint64_t auras[2]  # As `aura_bit`s: those that it may give to its own side, and to others.
    int32_t pools[MAX_PARTS]  # At its greatest HP.


cdef struct Weight:  # Of a condition, in percent of the damage that its bearer deals or takes. See estimates.pxi.
    int32_t weakens[2]  # The strikes that it applies to: ranged, melee.
    int32_t hinders[2]  # Through speed and reactions: usually; and for a melee fighter with no enemy in reach.
    int32_t exposes
    int32_t severity  # All told, for anybody.


cdef struct Tables:
    Rules rules
    Dice* dice
    Condition* conditions
    Operation* operations
    Effect* effects
    Offset* offsets
    Area* areas
    Strike* strikes
    Option* options
    Part* parts
    Body* bodies
    Kind* kinds
    Name* names
    Passive* passives
    Holding* holdings
    Limit* limits
    Hazard* hazards
    Squad* squads
    Team* teams
    int32_t* quarries
    Exposure* exposures  # BANDS + 1 for each body.
    Profile* profiles
    Weight* weights
    Conditions renewable_conditions  # The boons that an ability can give again and again.
    uint64_t named  # The ids that goals name, modulo 64, as bits.
    int32_t condition_count
    int32_t operation_count
    int32_t holding_count
    int32_t strike_count
    int32_t option_count
    int32_t part_count
    int32_t body_count
    int32_t kind_count
    int32_t hazard_count
    int32_t squad_count
    int32_t team_count  # With the scenery.
    int32_t side_count
    int32_t creature_count  # In the squads.
    int32_t most_parts  # That any kind has.
    int32_t most_weapons
    int32_t most_counters
    int32_t last_arrival  # A round.
    int32_t summon_room  # The most creatures that effects can add.
    int32_t longest_sight  # Of all kinds.
    int32_t widest_aura
    int32_t widest_burst  # Of the effects on many that PERILOUS_MOMENTS set off.
    uint32_t aura_quirks
    uint8_t has_aid  # Some condition has an `aid_cost`.
    uint32_t moments  # Of all profiles together; likewise the next two.
    uint32_t keys
    uint32_t aura_keys
    uint8_t triggers  # Of all reactions, as bits.
    uint32_t features  # Feature bits.
