# Two creatures alone in the open, for the odds of one action between them.
# Uses model: state; space: geometry; creatures: derived; rules: deployment, setup; bindings: classes, rulebook,
#   terrain.


cdef enum:
    ENDLESS_HP = 1 << 30
    DUEL_MARGIN = 14  # Cells round a duel: the widest footprint, and the farthest that a grenade strays.
    WIDEST_MAP = 4096


cdef void give_endless_hp(Battle* b, Creature* c) noexcept nogil:
    """Give it more HP than an action can take, and room for any healing."""
    cdef int part
    c.max_hp, c.hp, c.nonlethal = ENDLESS_HP, ENDLESS_HP // 2, 0
    for part in range(body_of(b, c).part_count):
        pools_of(b, c)[part] = ENDLESS_HP


def stage_duel(Rulebook rulebook not None, bint hex, int attacker, int target, int gap, bint allied, int hand):
    """Two fresh creatures of these kinds in the open, `gap` cells apart, with ids 0 and 1 and endless HP.

    The rulebook has two teams and no squads. The first creature is acting, with the weapon of slot `hand` drawn.
    """
    cdef int width = gap + 3 * DUEL_MARGIN, height = 2 * DUEL_MARGIN
    cdef Arena arena = Arena.__new__(Arena)
    arena.make_room(rulebook, Terrain(width, height, hex, bytes(width * height)), 2, False)
    cdef Battle* b = &arena.battle
    set_up(b, 0, 0)
    cdef Creature* first = add_creature(b, attacker, 0)
    cdef Creature* second = add_creature(b, target, 0 if allied else 1)
    arrive(b, first, from_user(b.grid, DUEL_MARGIN, DUEL_MARGIN - 4, first.shape))
    cdef int x = first.x + gap
    while distance(b.grid, place_of(first), spot_at(x, first.y, second.shape)) < gap:
        x += 1
    arrive(b, second, spot_at(x, first.y, second.shape))
    give_endless_hp(b, first)
    give_endless_hp(b, second)
    first.acting, first.ap, first.hand = True, 255, hand
    refresh(b, first)
    return arena
