# Everything that changes in a battle, as flat data with no pointers, and the Battle struct that kernels reach it by.
#
# Fields marked "derived" follow from the others: a save leaves them out, and `rebuild` works them out again.
#
# Uses model: effects, events, grid, tables, workspace.

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "model/footprints.h" nogil:
    enum: FEW "AFFRAY_FEW"  # Up to this many creatures, measuring the distance to all beats the spatial index.

    ctypedef struct Footprints "affray_footprints":
        int16_t low[3][FEW]
        int16_t high[3][FEW]


cpdef enum:
    MAX_WAYPOINTS = 64


cdef enum:
    COLD = 30_000
    SEARCH_GOALS = 4
    MAX_CREATURES = (1 << 24) - 2
    MAX_PATH = 250  # Steps in one move.
    MAX_VERBS = 16  # An action's code has four bits for its verb.
    MAX_REACH = 21
    MAX_HP = 100_000_000
    HIGHEST_INITIATIVE = 120
    LOWEST_INITIATIVE = -99
    RANKS = (HIGHEST_INITIATIVE - LOWEST_INITIATIVE + 1) * MAX_TEAMS
    PLENTY = 1 << 30  # Above any count that a battle reaches, and far enough below overflow.
    TOO_MANY = 1 << 30  # More conditions than Creature.telling can list.
    LOOK_AHEAD = 6  # In a group, how many creatures ahead memory is asked for.
    BOARD_MARGIN = 32  # Empty rows and columns round a board, so that no query need mind its edges.


cpdef enum Status:
    ACTIVE
    WAITING  # To arrive, or for room to.
    DEAD
    UNCONSCIOUS
    REMOVED  # By the host.
    DYING  # It makes death saves. Once stable it is UNCONSCIOUS, with no HP.


cpdef enum Verb:  # Saves and action codes hold these numbers, so a new one goes last. rules/verbs.pxi has their rows.
    WAIT  # No intent.
    END_TURN
    MOVE  # To (x, y); by the Itinerary of that number, if it has a `detail`.
    APPROACH  # `target`, until `option` (NONE: the usual attack) reaches it. Or (x, y); the team's zone; the enemy.
    STEP  # To (x, y).
    DASH
    STAND
    USE  # `option`, on `target` or (x, y).
    RELOAD  # The weapon in slot `option`; likewise the next two.
    DRAW
    PICK_UP
    DEFEND
    SHAKE_OFF  # The condition `option`: its own, or that of the ally `target`.
    OPEN_DOOR  # `target`; likewise the next.
    CLOSE_DOOR


cpdef enum Subject:  # What a verb is done to.
    NO_SUBJECT
    A_CELL  # Action.x and Action.y.
    AN_OPTION  # For these three, Action.option is its index.
    A_WEAPON
    A_CONDITION
    A_DOOR  # Action.target.


cdef enum Progress:  # How the creature's latest approach this turn went.
    FREE
    SHORT  # It needs more movement to get anywhere.
    STUCK


cpdef enum Ending:
    ONGOING
    LAST_STANDING
    NOBODY_STANDING
    ROUND_LIMIT
    STALEMATE
    SURVIVED
    REACHED
    QUARRY_DEFEATED
    HOST_DECIDED


cdef enum Staleness:  # Of who sees whom.
    FRESH
    STIRRED  # Some creatures have.
    RESHAPED  # Any line may have changed.


cdef enum Stage:  # Of the action under way.
    IDLE
    LEAVING  # Reactions before a step.
    ENTERING  # Reactions after it.
    PROVOKING  # The answer to an unarmed strike.
    ROLLING
    MISSED  # The attacker's reaction to its own miss.
    SETTLING  # No action is left, only moments.


cdef extern from "model/action.h" nogil:
    ctypedef struct Action "affray_action":
        uint8_t verb
        uint8_t push
        int8_t part  # A called shot, or NONE.
        uint8_t detail  # Of that part, from 1; 0 for the whole. For APPROACH: if not 0, get at least this near.
        int8_t facing  # Of an area; NONE faces away from the user. For a splash aimed at a cell: that corner of it.
        uint8_t speed  # The SpeedMode that a maiming rider stops.
        int16_t option  # Counted from the kind's `first_option`.
        int32_t target  # Or NONE.
        int16_t x  # In the kernels' coordinates; (0, 0) is no cell, and aims at the target's nearest.
        int16_t y

    Action action_of "affray_action_of"(int verb, int option, int target)  # No part, no facing; the rest is 0.


cdef struct Creature:  # At most 128 bytes; what an enemy reads lies in the first 64. Rare state goes in Extra.
    uint64_t stream  # See base/streams.pxi.
    uint32_t keys  # Derived: those of all its conditions.
    uint32_t telling  # Derived: a list of its conditions with KEYS_OF_ROLL or KEYS_OF_BLOW, for caches; or TOO_MANY.
    int32_t id  # Derived.
    int32_t hp
    int32_t nonlethal
    int16_t x  # Its anchor. Kept when it leaves the fight; (0, 0) before it arrives.
    int16_t y
    uint16_t kind
    uint8_t team
    uint8_t status
    uint8_t side  # Derived, as far as `is_object`.
    uint8_t shape
    uint8_t threat  # How far it threatens; 0 for not at all.
    uint8_t armed
    int16_t ac
    int16_t touch_ac
    uint16_t ready  # Weapon slots, as bits.
    uint8_t reacts
    uint8_t prone
    uint8_t immobile
    uint8_t focused
    uint8_t aided
    uint8_t is_object
    uint8_t rp
    uint8_t assailed  # Attacked in melee since its last turn.
    uint8_t defending
    uint8_t reach  # Natural.
    uint64_t wounds  # Disabled parts, as bits.
    Action intent
    int32_t max_hp
    int32_t target  # The creature that it last attacked or approached, or NONE.
    int32_t moved  # Feet this turn.
    int16_t speed  # Derived: feet.
    uint8_t gait  # Derived.
    uint8_t dashes  # This turn.
    uint8_t ap
    uint8_t strain
    uint8_t acting  # Its turn has begun and not ended.
    uint8_t ordered  # The host wrote `intent`: it is neither overwritten nor redirected.
    uint8_t idle  # Ticks begun since it last spent anything.
    uint8_t progress
    uint8_t detour  # It is going the long way round an obstacle, and must not turn straight back.
    uint8_t holds
    int16_t round_x  # Where it stood when the round began, or (0, 0): what distance fields lead to.
    int16_t round_y
    uint16_t rank  # Derived: its group's place in the round. Lower goes first.
    uint16_t dropped  # Weapon slots, as bits.
    int8_t hand  # The slot in its main hand, or NONE.
    uint8_t attacked  # One more than the option of its latest attack this turn, up to 255; or 0.
    int16_t usual  # Derived: the option that it attacks with if it does not think.
    uint8_t usual_reach  # Derived: within which all of that option's strikes land, if it is direct melee; else 0.
    uint8_t usual_cost  # Derived.
    uint16_t doses  # How many of its `afflictions` are in use. A save lists those, and not this.
    uint8_t is_open  # A door that holds no cell.
    uint8_t asleep
    uint8_t has_stirred  # Derived: what it sees, or who sees it, may have changed since sight was last taken.
    uint8_t shifts  # Moves to a chosen cell in this turn. Counted only with FIELD_FEATURES.
    uint32_t hidden_from  # Sides, as bits.


cdef struct Stance:  # What standing passives made of a creature's turn when it was last reviewed. All zero for nothing.
    int16_t speed_change  # Percent.
    int16_t max_speed[3]  # One more than the feet; 0 for no cap.
    int8_t action_points
    int32_t flags  # Stats, as bits.


cdef struct Extra:  # What a tick seldom reads of a creature. It may grow freely.
    int16_t initiative
    uint8_t is_tied  # Derived: it may bear a tied dose, or be the source of one.
    uint8_t has_fired  # Derived: a passive of its own may have gone off in the present chain.
    uint8_t is_summoned
    uint8_t uses  # Of options, this turn. Counted only with PASSIVES.
    int16_t rounds_left  # Of a summoned creature; 0 for no limit.
    int16_t granted  # Feet of movement that effects have added this turn, by taking them off `moved`.
    int32_t temporary_hp
    uint32_t hazards_met  # As bits, in the turn of this round and rank.
    int32_t met_round
    int32_t first_sighting  # Derived: one more than the index of the first of which it is the witness.
    int32_t sibling  # Derived: one more than the next id in its leaf of a quadtree.
    int32_t next_downed  # Derived: see creatures/downed.pxi.
    int16_t met_rank
    uint8_t has_fallen  # It has been DYING.
    uint8_t successes  # Of its death saves since it last fell, like the next.
    uint8_t failures
    Stance stance
    Conditions conditions  # Derived: those of which it has a dose, and what its wounds add.


cdef struct Gear:  # One weapon of one creature. All zero when fresh.
    int16_t fired  # Rounds missing from its capacity.
    int16_t drawn  # Spare rounds used.
    int16_t x  # Where it lies, if dropped.
    int16_t y


cdef struct Counter:  # For one Stock, or for something whose use is limited. All zero when fresh.
    int32_t used
    int32_t last_round
    int16_t last_rank  # These three are for a Limit.
    uint8_t in_turn  # Uses in the turn of that round and rank.
    uint8_t is_spent  # It must recharge.


cdef struct Sighting:  # What one side knows of one enemy. All zero until it has seen it.
    int16_t x  # Where it last did.
    int16_t y
    int16_t lead_x  # Where it meant to look for it when the round began, or (0, 0).
    int16_t lead_y
    int16_t age  # Rounds since it was seen; or COLD, once the side has given up looking there.
    int32_t witness  # Derived: one more than the id of one who sees it; or 0.
    int32_t previous  # Derived: its neighbours among the sightings with that witness, each as one more than its index.
    int32_t next  # Derived.


cdef struct Itinerary:  # The waypoints of a move.
    int32_t count
    int32_t cells[MAX_WAYPOINTS]


cdef struct Node:  # Of a side's quadtree. It may claim more than lies below it, but never less.
    uint64_t roles  # As bits: each Role; and below those, the sides from which somebody is hidden.
    int16_t left  # A box round the footprints.
    int16_t top
    int16_t right
    int16_t bottom
    int32_t least  # Of its sentries: the least id, and the longest range.
    int32_t range
    int32_t first  # Of a leaf: one more than the id that starts its list.


cdef enum Role:  # For which a creature is looked for.
    SKULKER  # It is hidden from the side that is looking.
    LOOKOUT = 32  # Any in the fight.
    SLEEPER
    SENTRY  # It could react to a move in range.


cdef struct Path:
    int32_t length
    uint8_t directions[MAX_PATH]


cdef struct Riders:  # What an attack action has earned against its present target. It takes hold when the action ends.
    uint64_t wounds
    uint8_t any
    int32_t damage  # Of the hits that earned them.
    uint32_t failed[MAX_STRIKES]  # For each strike: its effects whose save was failed, as bits.
    uint32_t fumbled[MAX_STRIKES]  # Failed critically.


cdef struct Underway:  # The action being resolved. It outlives a tick only while a question waits for its answer.
    uint8_t stage
    int32_t actor
    Action action  # `target` follows redirected rolls.
    int32_t strike  # Within the option.
    int32_t roll
    int32_t hits  # Successful rolls so far; for an area with no roll to hit, creatures that it harmed or affected.
    int32_t inflicted  # Effects that took hold.
    Riders riders
    int32_t step  # Steps of `path` taken.
    int32_t reactor  # At this stage of this step, those with lower ids have had their chance.
    int16_t start_x
    int16_t start_y
    Path path


cdef struct Provocation:  # A chance to react.
    int32_t reactor
    int32_t target
    int32_t distance
    int32_t closest  # The least distance earlier in this move.
    uint8_t triggers  # Trigger bits.
    uint8_t weapon  # The slot that missed; for AT_MOMENT, the holding.


cdef struct Question:
    uint8_t asked
    uint8_t answered
    Provocation provocation
    Action answer  # USE with a reaction's option, or WAIT to decline.


cdef enum Manner:  # In which the tactical AI can be made to play a turn. See ai/styles.pxi.
    AS_USUAL
    BOLD
    WARY
    STEADFAST
    BRUTISH
    GUARDED
    EVASIVE
    SKIRMISHING
    CLOSING
    DEADLY
    MANNERS


cdef struct Style:  # All zero for the tactical AI's own.
    int32_t focus  # One more than the id of the enemy to go for; or 0.
    int32_t favourite  # One more than the row of the option to use; or 0.
    uint8_t manner


cdef struct TeamState:
    int16_t initiative  # Where sides roll it together.
    uint8_t ai
    uint16_t playouts  # For each turn, if the search AI plays it.
    Style style  # That the search AI has chosen for the turn of this round and rank.
    int32_t styled_round
    int16_t styled_rank
    int16_t search_age  # Rounds. It and the next are of the side with this number: see rules/searching.pxi.
    int16_t search_goals[SEARCH_GOALS][2]  # The user's x and y, each plus 1; or 0.


cdef struct State:
    uint64_t key  # Of (seed, battle): the parent of every stream.
    uint64_t lot  # Settles ties of initiative between teams.
    uint64_t stream  # For deployment, and for dice that belong to no creature.
    int64_t actions
    int32_t count  # Creatures so far, in or out of the fight.
    int32_t round  # 0 before the first tick.
    int32_t turn_rank  # Of the active group; NONE before the round's first.
    int32_t lively_round  # The latest in which anything moved or was harmed, or the host stepped in.
    int32_t melee_round  # The latest in which anybody made a melee attack on its own turn.
    int32_t winner  # A team, or NONE.
    int32_t summoned  # Creatures, so far.
    uint8_t ending
    uint8_t asks  # Humans are asked about their reactions; otherwise the tactical AI answers.
    uint8_t longest_threat  # The farthest that any creature has threatened so far.
    uint8_t order_is_stale  # Derived, as far as `footprints`.
    int32_t order_count
    int32_t next_in_order
    int32_t acting_count
    int32_t waiting  # Creatures.
    int32_t sides_left
    uint64_t sleepers  # The sides that may have some, as bits.
    int32_t stirred_count
    int32_t unknown_count[MAX_TEAMS]  # By side: the active creatures that are hidden from it.
    uint32_t next_expiry  # The least that any timed hazard has left.
    uint8_t sight_is_stale  # A Staleness.
    uint64_t unknown[MAX_TEAMS]  # By side, in a battle of few: the active ids that are hidden from it, as bits.
    int32_t side_members[MAX_TEAMS]  # Active or waiting; objects do not count.
    int32_t standing[MAX_TEAMS]  # By team: active.
    int32_t in_zone[MAX_TEAMS]  # By team: standing in the zone that it must reach.
    uint64_t foes[MAX_TEAMS]  # By side, in a battle of few: the ids of its enemies, as bits.
    Footprints footprints
    TeamState teams[MAX_TEAMS]
    Question question
    Underway underway


cdef struct Facts:  # Of a moment, besides who is in it.
    uint64_t tags
    int32_t damage
    int32_t overkill
    int32_t distance  # Of an attack.
    int16_t x  # The cell that an ability was aimed at; (0, 0) for none.
    int16_t y
    int16_t margin  # By which an attack roll's total passes the AC.
    int8_t advantage  # Of an attack roll that has been made.
    int8_t weapon  # The slot with which the holder attacks, or NONE.
    uint8_t present  # Need bits, but for AN_OTHER.
    uint8_t melee
    uint8_t critical
    uint8_t cover  # Against AN_AREA.


cdef struct Moment:  # As a formula sees it.
    const Creature* holder
    const Creature* other  # Or NULL.
    const Creature* bearer
    const Creature* source  # Who gets the credit: the holder, or NULL if that is only where the host aimed an effect.
    Facts facts


cdef struct Link:  # A moment in a chain.
    Facts facts
    int32_t holder
    int32_t other  # Or NONE.
    int32_t parent  # The link whose holder set it off, or NONE.
    int32_t rule  # By which it did: a passive; or for the host's rule at a moment, the moment inverted.
    int32_t subject  # For DUE_SUMMONS a kind, with the count and the rounds in `facts`; a weapon; or hazards, as bits.
    int16_t next  # The holding to try next. After the last comes the host's rule.
    uint8_t on


cdef struct Adjustment:  # That the host's rules make to an attack roll, or to a save.
    int to_hit
    int ac
    int advantage
    int damage
    bint succeeds


ctypedef void (*Consult)(void* host, int on, const Moment* moment, Adjustment* adjustment) noexcept nogil


cdef struct Chain:  # The moments that have come since it was last empty, in order. See model/chain.pxi.
    Link* links  # From malloc, like `listeners`; the store frees them.
    int32_t capacity
    int32_t count
    int32_t head  # Those before it are settled.
    int32_t caused  # Links that have a parent.
    int32_t parent  # For the links that come now, like `rule`.
    int32_t rule
    bint rescuing  # A failed save's passives are going off.
    bint succeeded  # One of them has turned it into a success.
    bint awaits_host  # The link at `head` is ready for the host's rule.
    bint host_has_changed  # Something, since its changes were last settled.
    bint consulting  # One of the host's rules is running with kernels under it, so nothing may change.
    bint starved  # Memory ran out and a link was lost.
    uint32_t hooks  # The moments for which the host has rules, as bits.
    Consult consult  # For those that cannot wait.
    void* host
    int32_t* listeners  # A cache: the ids of those that wait for ON_OTHER_TURN_END.
    int32_t listener_count
    int32_t listed_count  # It holds while the count of creatures and the epoch are these.
    uint64_t listed_epoch


cdef struct Script:  # Die faces to use in place of the streams'. Tie-breaks and uncalled parts are not dice.
    const int32_t* faces
    int32_t count
    int32_t used  # Past `count` if a face was missing.
    bint misfit  # A face did not fit its die.


cdef struct Tally:  # Sums over many battles.
    int64_t* dealt  # By team * kind_count + kind.
    int64_t* taken
    int64_t* uses  # By team * option_count + option.
    int64_t* triggers  # By team * holding_count + holding.
    int64_t* struck  # Hits, by row of the parts table.
    int64_t* fell  # By cell.


cdef struct Battle:
    Tables tables
    uint32_t features  # Those of the tables, the grid and the switch.
    const Grid* grid  # As hazards leave it: with SHIFTING_GROUND it is `own_grid`, and otherwise `terrain`.
    const Grid* terrain  # What the workspace's caches are of.
    Scratch* scratch
    uint64_t epoch  # Unique among the users of `scratch`; renewed whenever the state is replaced.
    uint64_t departures  # Counts the times that a cell is left.
    EventLog* log  # These three may be NULL.
    Script* script
    Tally* tally
    Creature* creatures  # From here to `own_grid`, slices of one block.
    Extra* extras
    int32_t* pools  # `most_parts` for each creature.
    Gear* gear  # `most_weapons` for each.
    Counter* counters  # `most_counters` for each.
    Sighting* sightings  # `views` for each.
    Affliction* afflictions  # Room for `condition_count` doses for each.
    int32_t* order  # Derived: ids by rank, then id. Those that fell this round may linger.
    int32_t* acting  # Derived: the ids of the active group.
    int32_t* agenda  # Scratch for the compiled loop: three ids for each creature, and some to spare.
    uint32_t* cells  # Derived: see space/occupancy.pxi.
    uint8_t* boards  # Derived; kept only for more than FEW creatures.
    uint8_t* strips  # Likewise. With HIDING, these three are followed by each side's own: see space/views.pxi.
    uint32_t* layers  # A number for each cell: a layer for each hazard, and with HIDING one of who has searched it.
    int32_t* stirred  # Derived: `stirred_count` ids. These three need SIGHT_FEATURES.
    int32_t* seen  # Scratch: ids that were found by sight.
    Node* nodes  # Derived, for a crowd: a quadtree for each side. See space/trees.pxi.
    Itinerary* itineraries  # That of the latest question, and that of a creature's intent.
    int32_t* downed  # Derived, with DEATH_SAVES: see creatures/downed.pxi.
    Grid* own_grid  # Derived.
    const Style* style  # While the tactical AI decides in one; otherwise NULL.
    int32_t tree_depth
    int32_t views  # The sides that have one; 0 without HIDING.
    int32_t viewer  # One more than the side by whose knowledge the kernels go just now; or 0.
    Py_ssize_t view_size  # Bytes.
    Py_ssize_t board_stride  # Bytes in a row.
    Py_ssize_t board_rows  # Bytes in a strip.
    Py_ssize_t board_size
    int32_t capacity  # Creatures.
    State state
    Chain chain


cpdef enum Stop:
    STILL_GOING  # The work allowed ran out.
    FINISHED
    AWAITS_INTENT  # The active group is the host's, and none of it has an intent.
    AWAITS_ANSWER  # State.question.
