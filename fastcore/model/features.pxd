# Which rules a battle uses, and which of them each shortcut can bear.
#
# A shortcut is any quicker way to a result that the rules would reach without it, caches included. Each is guarded by
# `may_take(b, SHORTCUT)`, which holds only if the battle has no feature outside that shortcut's list. So a new feature
# turns every shortcut off, until it is added to the lists of those that have been shown to bear it.
#
# Uses model: effects.


cdef enum Feature:
    NO_SHORTCUTS = 1 << 0  # AFFRAY_NO_SHORTCUTS=1. Nothing bears it, so the battle is played the slow and simple way.
    HEXES = 1 << 1
    LARGE_CREATURES = 1 << 2  # Some kind covers more than one cell.
    OBJECTS = 1 << 3
    GOALS = 1 << 4
    ZONES = 1 << 5  # A goal is to reach one.
    BLOCKERS = 1 << 6  # Some object stops lines.
    OTHER_RULES = 1 << 7  # A Stat or a Tag with no other feature to stand for it: see `features_of_rules`.
    PASSIVES = 1 << 8  # Or what goes with them: the host's rules, limits on use, formulas, effects beyond CORE_TAGS.
    MANY_CONDITIONS = 1 << 9  # More than one word's worth.
    COVER = 1 << 10
    FLANKING = 1 << 11
    DOORS = 1 << 12  # Some object opens.
    HIDING = 1 << 13  # Fog, or a condition that makes its bearer unseen.
    SLEEPERS = 1 << 14
    OVERWATCH = 1 << 15  # Some reaction is to a move in range.
    HAZARDS = 1 << 16  # It comes with PASSIVES.
    SHIFTING_GROUND = 1 << 17  # Some hazard adds to the terrain.
    SHORT_SIGHT = 1 << 18  # Some kind's has a limit.
    VARIANT_ROLLS = 1 << 19  # Some setting changes how attacks or saves are rolled.
    DEATH_SAVES = 1 << 20  # Some kind makes them. It comes with PASSIVES.
    SEARCHING = 1 << 21  # Some team is played by the search AI.


cdef enum:
    CORE_FEATURES = HEXES | LARGE_CREATURES | OBJECTS | GOALS | ZONES | BLOCKERS
    # Every shortcut bears these.
    CORE_STATS = (
        1 << ACTION_POINTS | 1 << AC | 1 << AC_PER_VALUE | 1 << ARMOR | 1 << SAVES | 1 << SOAK | 1 << DAMAGE_TAKEN
        | 1 << TO_HIT | 1 << ADVANTAGE | 1 << MELEE_ADVANTAGE | 1 << BONUS_MIGHT | 1 << ADVANTAGE_AGAINST
        | 1 << MELEE_ADVANTAGE_AGAINST | 1 << STOPS_CHOSEN_SPEED | 1 << IMMOBILE | 1 << PRONE | 1 << AIDED
        | 1 << RAISED_ARMS | 1 << WITHOUT_REACTIONS | 1 << WITHOUT_FOCUS | 1 << WITHOUT_DEXTERITY_TO_AC
    )
    CORE_TAGS = 1 << OP_HEAL | 1 << OP_DAMAGE | 1 << OP_CONDITION | 1 << OP_DISARM
    PASSIVE_TAGS = (2 << OP_ADVANCE) - (1 << OP_MAX_HP)
    FIELD_FEATURES = COVER | FLANKING | DOORS | HIDING | SLEEPERS | OVERWATCH | HAZARDS | SHIFTING_GROUND | SHORT_SIGHT
    SIGHT_FEATURES = HIDING | SLEEPERS | OVERWATCH
    RULE_FEATURES = CORE_FEATURES | PASSIVES | MANY_CONDITIONS | FIELD_FEATURES | VARIANT_ROLLS | DEATH_SAVES
    OPEN_FEATURES = RULE_FEATURES | SEARCHING


cdef enum Shortcut:  # The features that each bears.
    PLAIN_LOOP = 0  # The whole loop, compiled without the branches for any feature.
    VARIED_LOOP = CORE_FEATURES  # Likewise, with the branches for these alone.
    SHORT_TICK = RULE_FEATURES  # An AI's tick leaves out the systems with no work, and does not judge its intent again.
    COPIED_SETUP = OPEN_FEATURES  # A fresh creature is a copy of the last of its kind.
    UNINTERRUPTED_ROLLS = CORE_FEATURES  # Between one action's rolls, only a reaction or a fall changes anything.
    SHARED_VERDICTS = OPEN_FEATURES  # A mask judges an option's price once, and its aim only at those within range.
    SHARED_SEARCH = OPEN_FEATURES & ~(HAZARDS | SHIFTING_GROUND)  # Only the map and creatures decide where one gets.
    UNMODIFIED_ROLL = OPEN_FEATURES  # Conditions and wounds that change no roll need not be read.
    ONE_PORTION = CORE_FEATURES | FIELD_FEATURES | VARIANT_ROLLS  # Only its row and its user's conditions add dice.
    QUIET_STEPS = OPEN_FEATURES & ~(SLEEPERS | OVERWATCH | HAZARDS)  # A step out of all reach provokes nobody.
    UNINTERRUPTED_MOVE = OPEN_FEATURES & ~(SIGHT_FEATURES | HAZARDS)  # A move of such steps is a jump.
    OBVIOUS_STEP = OPEN_FEATURES & ~SHIFTING_GROUND  # A walker goes straight on if it can, and weighs no other step.
    STEP_CACHE = OPEN_FEATURES  # On open ground, a step depends on where the walker heads and who is on the way.
    OPEN_GROUND = OPEN_FEATURES  # On a map of nothing but open ground, the terrain is not read.
    SPATIAL_INDEX = OPEN_FEATURES  # Enemies are found by vectors and bit boards.
    SIGHT_INDEX = OPEN_FEATURES  # Only those who moved look again, and in a crowd they look through trees.
    LINE_CACHE = OPEN_FEATURES  # Objects and hazards aside, lines depend on the terrain alone, and leap.
    ROUTE_CACHE = OPEN_FEATURES  # Distance fields depend on the terrain, and on where enemies began the round.
    PLACEMENT_CACHE = OPEN_FEATURES  # A full zone stays so until a cell is left, and only terrain bars the way out.
    MATCHUP_CACHE = OPEN_FEATURES  # The tactical AI's estimate of a strike depends on kinds, conditions and wounds.
