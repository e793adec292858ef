# Which rules a battle uses, and which of them each shortcut can bear.
#
# A shortcut is any quicker way to a result that the rules would reach without it, caches included. Each is guarded by
# `may_take(b, SHORTCUT)`, which holds only if the battle has no feature outside that shortcut's list. So a new feature
# turns every shortcut off, until it is added to the lists of those that have been shown to bear it.


cdef enum Feature:
    NO_SHORTCUTS = 1 << 0  # AFFRAY_NO_SHORTCUTS=1. Nothing bears it, so the battle is played the slow and simple way.
    HEXES = 1 << 1
    LARGE_CREATURES = 1 << 2  # Some kind covers more than one cell.
    OBJECTS = 1 << 3
    GOALS = 1 << 4
    ZONES = 1 << 5  # A goal is to reach one.


cdef enum:
    CORE_FEATURES = HEXES | LARGE_CREATURES | OBJECTS | GOALS | ZONES


cdef enum Shortcut:  # The features that each bears.
    SPECIALISED_LOOP = 0  # The whole loop, compiled without the branches for any feature.
    SHORT_TICK = CORE_FEATURES  # An AI's tick leaves out the systems with no work, and does not judge its intent again.
    COPIED_SETUP = CORE_FEATURES  # A fresh creature is a copy of the last of its kind.
    UNINTERRUPTED_ROLLS = CORE_FEATURES  # Between one action's rolls, only a reaction or a fall changes anything.
    UNMODIFIED_ROLL = CORE_FEATURES  # Only conditions and wounds modify a roll.
    UNMODIFIED_DAMAGE = CORE_FEATURES  # Only conditions and resistances modify damage.
    UNINTERRUPTED_MOVE = CORE_FEATURES  # A move out of every enemy's reach is one jump.
    OBVIOUS_STEP = CORE_FEATURES  # A walker goes straight on while that is free, without weighing the other steps.
    OPEN_GROUND = CORE_FEATURES  # On a map of nothing but open ground, the terrain is not read.
    SPATIAL_INDEX = CORE_FEATURES  # Enemies are found by vectors and bit boards.
    LINE_CACHE = CORE_FEATURES  # Lines depend on the terrain alone, and leap over open ground.
    ROUTE_CACHE = CORE_FEATURES  # Distance fields depend on the terrain, and on where enemies began the round.
    MATCHUP_CACHE = CORE_FEATURES  # The tactical AI's estimate of a strike depends on kinds, conditions and wounds.
