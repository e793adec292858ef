# The records that hold a battle's state. fields.pxi lists what is in each.


cpdef enum Home:  # The record that a field lies in.
    IN_BATTLE
    IN_TEAM
    IN_MOVE  # These two count only while such an action waits for an answer.
    IN_ATTACK
    IN_CREATURE  # From here on, each creature has its own.
    IN_INTENT  # It lies in the Creature, and counts only while there is one.
    IN_EXTRA
    IN_POOL
    IN_GEAR
    IN_COUNTER
    IN_SIGHTING
    IN_AFFLICTION  # It counts only while that dose is in use.


cdef enum:
    HOMES = IN_AFFLICTION + 1
