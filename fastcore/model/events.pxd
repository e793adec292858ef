# What happened, as fixed-size records. Places are in the kernels' coordinates.

from libc.stdint cimport int8_t, int16_t, int32_t, uint8_t, uint64_t


cpdef enum EventType:
    # Details. Each belongs to the next record that is not one.
    DIE  # amount: the face; against: the sides
    MODIFIER  # subject: a Modifier; amount; target: the condition behind it, or NONE
    PORTION  # subject: the damage type; total: as rolled and multiplied; amount: after resistance
    SHIFT  # subject: the passive, or inverted the host's name, behind a modifier of a roll; amount
    EXTRA  # subject: the formula of some further damage; target: its passive, or NONE; amount: as rolled
    DEFENCE  # subject: 0 for cover, 1 for flanking; amount: what it adds to the AC
    CELL  # x, y: one cell of an area

    ROUND_BEGAN  # amount: the round
    TURN_BEGAN  # actor; amount: its AP
    TURN_ENDED  # actor
    ACTED  # actor; amount: points paid; and the Action, as `log_action` lays it out. A reaction is a USE.
    REFUSED  # actor; amount: a Refusal; and the Action likewise
    STEPPED  # actor; x, y: the anchor's new cell
    PLACED  # actor; x, y: put there, by arriving (flag) or by being pushed back out of an ally's cell
    ROLLED  # actor; target or NONE; x, y; subject: the row of `strikes`; amount: the face kept; total; against;
    #         part: levels of Advantage; outcome: 0 miss, 1 hit, 2 critical hit; flag: the total is only a DC
    AIMED  # actor; target; part; flag: the aiming square's dice came up
    BURST  # actor; target; amount: rounds that landed
    SCATTERED  # actor; x, y: where it lands
    COVERED  # actor; subject: the row of `strikes`; x, y: the area's origin
    DAMAGED  # actor or NONE; target; amount: taken; total: HP left; part or NONE; against: that part's HP left;
    #          subject: the condition that dealt it, or NONE; flag: nonlethal
    HEALED  # actor or NONE; target; amount; total: HP now
    SAVED  # actor; subject: the Save; amount: the face; total; against; outcome: the Degree;
    #        target: the row of `effects`, or part: that a wound threatens; with neither, it is against an area;
    #        a `target` below NONE counts down through the conditions that it may end; flag: its further d20s
    CHECKED  # actor; subject: the condition; amount: the lowest face; against; flag: passed
    AFFLICTED  # actor; subject: a condition that it did not have; flag: in its critical form
    RECOVERED  # actor; subject: a condition that it no longer has
    WOUNDED  # actor; part
    MENDED  # actor; part
    DISARMED  # actor; subject: the weapon slot; x, y
    FELL  # actor; target: who felled it, or NONE; outcome: the Status; x, y
    ENDED  # subject: the winning team, or NONE; outcome: the Ending; amount: the round
    AFFECTED  # actor: a rider took hold, whether or not that has an event of its own
    TRIGGERED  # actor; subject: the passive; target: the other party, or NONE; amount: RP paid; flag: mid-roll
    CHANCED  # actor; subject: the passive; amount: the face; against: the highest that will do
    RESCUED  # actor: its failed save counts as a success; or with flag, the attack roll that hit it as a miss
    CHANGED  # actor; outcome: the Tag; subject: for a counter, its name; amount: the change; total: what it is now
    RECHARGED  # actor; subject: its Counter; amount: the face; against; flag: passed
    SUMMONED  # actor: the new creature; target: its summoner
    STRUGGLED  # actor; subject: the condition; amount: the face; total; against; flag: it escaped
    DOOR_MOVED  # actor: the door; target: who moved it, or NONE; flag: it is open
    SIGHTED  # actor; subject: the side that sees it now; x, y. It comes before the step that causes it, as LOST does
    LOST  # actor; subject: the side that no longer sees it; x, y: where that last did
    WOKE  # actor
    HAZARD_MET  # actor; subject: the hazard
    HAZARD_LAID  # actor or NONE; subject: the hazard. Its cells come first, as those of the next do
    HAZARD_ENDED  # subject: the hazard
    DEATH_SAVED  # actor; amount: the face; total: its successes; against: its failures


cdef struct Event:
    uint8_t event_type
    uint8_t outcome
    uint8_t flag
    int8_t part
    int16_t x
    int16_t y
    int32_t actor
    int32_t target
    int32_t subject
    int32_t amount
    int32_t total
    int32_t against


cdef struct EventLog:
    Event* events  # From malloc; the log's owner frees it.
    Py_ssize_t count
    Py_ssize_t capacity
    uint64_t skipped  # EventTypes, as bits. Unless it is 0 the log is brief: all that it keeps are milestones.
    bint starved  # Memory ran out and a record was lost: the owner raises MemoryError.
    Event spill


cpdef enum HostEvent:  # What the host did, in the same log as the kernels' events. All the types fit 64 bits.
    TOUCHED = 62  # actor: something about it changed
    RELOCATED  # actor; x, y
