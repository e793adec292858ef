# The few enemies that the tactical AI weighs in one decision.
from affray.fastcore.state cimport Battle, Creature
from affray.systems.appraisal cimport Appraiser, Mark


cdef enum:
    MOST_MARKS = 8  # With the spare, at most 16: `put_best_first` keeps a mark's place in four bits.
    CROWD_MARKS = 4

cdef struct Survey:
    Appraiser appraiser
    int count
    int threats  # Marks that threaten the creature.
    Mark marks[MOST_MARKS + 1]  # The spare one is for a quarry.
    Mark* nearest


cdef void take_survey(const Battle* b, const Creature* c, Survey* survey) noexcept nogil
cdef void survey_one(const Battle* b, const Creature* c, const Creature* enemy, Survey* survey) noexcept nogil
