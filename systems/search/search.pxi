# The search AI: as a group's turn begins, play out a few styles on the same dice, and keep the best.
#
# This is Portfolio Greedy Search (Churchill and Buro, 2013), with successive halving to share out the playouts. The
# tactical AI's own style is kept unless another is clearly better, since the best of many noisy means is mostly luck.
#
# Uses base: streams; model: digest, features, state, tables; space: occupancy; creatures: health; ai: common,
#   controllers, styles, tactical/place_values, tactical/worth; tick: turns; loops: dispatch, loop; search: playouts.


cdef enum:
    MOST_STYLES = 48
    OUTCOME_SCALE = 4096
    SLIGHT = OUTCOME_SCALE // 256  # A mean lead that is not worth more playouts.
    GOAL_ROUNDS = 30  # The most that a playout waits for a goal.
    SEARCH_SEEDS = 1 << 30  # Children of the battle's lot, by turn.


cdef struct Contender:
    Style style
    uint64_t digest  # Of how its turn went, on the first dice.
    int64_t lead  # Over the tactical AI's own style, summed over the playouts.
    int64_t squares  # Of those leads.


cdef struct Contest:
    Sandbox box
    int team
    uint64_t seed
    int64_t might  # Of all sides, at the root.
    bint to_the_end  # Since might says nothing of who will win.
    int playouts  # That each contender that is left has had.
    int count
    Contender contenders[MOST_STYLES]  # The first is the tactical AI's own.


cdef inline int64_t square_root(uint64_t number) noexcept nogil:
    cdef uint64_t root = 0, place = <uint64_t>1 << 62
    while place > number:
        place >>= 2
    while place:
        if number >= root + place:
            number, root = number - root - place, root + 2 * place
        root, place = root >> 1, place >> 2
    return root


cdef int64_t might_of(const Battle* b, const Creature* c) noexcept nogil:
    """By Lanchester's square law, the root of its HP times the damage that its wounds leave it."""
    cdef const Part* parts = &b.tables.parts[body_of(b, c).first_part]
    cdef int index, percent = 100
    for index in range(body_of(b, c).part_count if c.wounds else 0):
        if c.wounds >> index & 1 and parts[index].wound != NONE:
            percent -= percent * min(max(b.tables.weights[parts[index].wound].severity, 0), 90) // 100
    return square_root(turn_damage_of(b, c) * max(hp_left(c), 1) * percent) << is_irreplaceable(b, c)


cdef void weigh_sides(const Battle* b, int side, int64_t* might) noexcept nogil:
    """The side's, and then its enemies'."""
    cdef const Creature* c
    cdef int id
    might[0] = might[1] = 0
    for id in range(b.state.count):
        c = creature(b, id)
        if c.status <= WAITING and not is_object(c):
            might[c.side != side] += might_of(b, c)


cdef int64_t outcome_of(const Contest* contest, const Battle* b) noexcept nogil:
    """For the team's side, within twice OUTCOME_SCALE."""
    cdef int side = b.tables.teams[contest.team].side
    cdef int64_t might[2]
    weigh_sides(b, side, might)
    cdef int64_t margin = max(-contest.might, min(2 * (might[0] - might[1]), contest.might))
    margin = margin * OUTCOME_SCALE // contest.might
    if b.state.winner == NONE:
        return margin
    cdef int64_t prize = OUTCOME_SCALE if has(b, GOALS) else OUTCOME_SCALE // 4
    return margin + (prize if b.tables.teams[b.state.winner].side == side else -prize)


cdef bint has_far_goal(const Battle* b) noexcept nogil:
    cdef int team
    for team in range(b.tables.team_count):
        if b.tables.teams[team].survive or b.tables.teams[team].reach.width:
            return True
    return False


cdef inline void set_style(Battle* b, int team, Style style) noexcept nogil:
    b.state.teams[team].style = style
    b.state.teams[team].styled_round, b.state.teams[team].styled_rank = b.state.round, b.state.turn_rank


cdef bint has_open_turns(const Battle* b) noexcept nogil:
    cdef int index
    for index in range(b.state.acting_count):
        if creature(b, b.acting[index]).acting:
            return True
    return False


cdef Battle* play_turn(Contest* contest, Style style, int playout) noexcept nogil:
    """The rest of the active group's, on that playout's dice."""
    cdef Battle* b = begin_playout(&contest.box, substream(contest.seed, playout))
    cdef TeamState* team = &b.state.teams[contest.team]
    set_style(b, contest.team, style)
    b.features, team.playouts = b.features | SEARCHING, 1
    finish_tick(b)
    while b.state.ending == ONGOING and has_open_turns(b) and is_styled(b, contest.team):
        run_turns(b)
        team.playouts = is_styled(b, contest.team)
        finish_tick(b)
    b.features, team.playouts, team.style = b.features & ~SEARCHING, 0, Style(0, 0, AS_USUAL)
    return b


cdef inline bint has_come_round(const Battle* b, const Battle* root) noexcept nogil:
    """Whether the group that was active at the root has begun its next turn, or would have."""
    return b.state.round - (b.state.turn_rank < root.state.turn_rank) > root.state.round


cdef int64_t play_out(Contest* contest, Style style) noexcept nogil:
    """Playing further than the group's next turn adds more noise than foresight. Single ticks stop every loop alike."""
    cdef Battle* b = play_turn(contest, style, contest.playouts)
    limit_rounds(b, GOAL_ROUNDS)
    while advance_quickly(b, PLAYOUT_SLICE if contest.to_the_end else 1) == STILL_GOING:
        if not contest.to_the_end and has_come_round(b, &contest.box.root):
            break
    return outcome_of(contest, b)


cdef void enter_style(Contest* contest, Style style) noexcept nogil:
    """Unless its turn goes just as that of an earlier one does."""
    cdef int index
    if contest.count == MOST_STYLES:
        return
    cdef uint64_t digest = digest_of(play_turn(contest, style, 0))
    for index in range(contest.count):
        if contest.contenders[index].digest == digest:
            return
    contest.contenders[contest.count] = Contender(style, digest, 0, 0)
    contest.count += 1


cdef inline bint is_passive(int manner) noexcept nogil:
    return manner in (WARY, STEADFAST, GUARDED, EVASIVE, SKIRMISHING)


cdef void enter_styles(Contest* contest, const Creature* c) noexcept nogil:
    """For the group of which `c` is the first. Two sides that searched could wait for ever, so in time it does not."""
    cdef const Battle* b = &contest.box.root
    cdef const Kind* kind = kind_of(b, c)
    cdef int32_t found[MAX_FOUND]
    cdef int index
    for index in range(<int>MANNERS):
        if not (is_passive(index) and b.state.round - b.state.melee_round > WARY_ROUNDS + 2):
            enter_style(contest, Style(0, 0, index))
    for index in range(enemies_in_mind(b, c, HORIZON, found)):
        enter_style(contest, Style(found[index] + 1, 0, AS_USUAL))
    for index in range(min(kind.first_reaction, <int>MOST_STYLES)):
        if not option_of(b, c, index).last_resort:
            enter_style(contest, Style(0, kind.first_option + index + 1, AS_USUAL))


cdef void play_round(Contest* contest, int playouts) noexcept nogil:
    """So many more for each, and then put the challengers in order, the best first."""
    cdef Contender* each = contest.contenders
    cdef int64_t usual, lead
    cdef int _, index, place
    for _ in range(playouts):
        usual = play_out(contest, each[0].style)
        for index in range(1, contest.count):
            lead = play_out(contest, each[index].style) - usual
            each[index].lead, each[index].squares = each[index].lead + lead, each[index].squares + lead * lead
        contest.playouts += 1
    for index in range(2, contest.count):
        place = index
        while place > 1 and each[place].lead > each[place - 1].lead:
            each[place], each[place - 1] = each[place - 1], each[place]
            place -= 1


cdef inline int64_t error_of(const Contender* each, int playouts) noexcept nogil:
    """The standard error of its `lead`."""
    return square_root(each.squares - each.lead * each.lead // playouts)


cdef inline bint is_hopeless(const Contender* each, int playouts) noexcept nogil:
    return playouts > 1 and each.lead + error_of(each, playouts) <= SLIGHT * playouts


cdef void add_blend(Contest* contest) noexcept nogil:
    """Of the best focus and the best other style, if both lead. It starts with the record of the better."""
    cdef Contender* each = contest.contenders
    cdef int index, focus = 0, other = 0
    for index in range(contest.count - 1, 0, -1):
        if each[index].style.focus and (each[index].style.manner or each[index].style.favourite):
            return
        if each[index].lead > 0 and each[index].style.focus:
            focus = index
        elif each[index].lead > 0 and each[index].style.manner != BRUTISH:
            other = index
    if focus and other:
        each[contest.count] = each[min(focus, other)]
        each[contest.count].style = each[other].style
        each[contest.count].style.focus = each[focus].style.focus
        contest.count += 1


cdef Style best_style(Contest* contest, int budget) noexcept nogil:
    cdef const Contender* best = &contest.contenders[1]
    cdef int playouts, stages = 1
    while 1 << stages < contest.count:
        stages += 1
    while contest.count > 1 and stages:
        playouts = max(budget // stages // contest.count, 1)
        budget, stages = budget - playouts * contest.count, stages - 1
        play_round(contest, playouts)
        contest.count = 1 + contest.count // 2
        add_blend(contest)
        while contest.count > 1 and is_hopeless(&contest.contenders[contest.count - 1], contest.playouts):
            contest.count -= 1
    if contest.count > 1 and 2 * best.lead > error_of(best, contest.playouts):
        return best.style
    return contest.contenders[0].style


cdef void search_for_style(Battle* b, int team) noexcept nogil:
    """Set the team's, for the rest of its active group's turn."""
    cdef Contest contest
    cdef Style style = Style(0, 0, AS_USUAL)
    cdef int64_t might[2]
    cdef int index = 0, side = b.tables.teams[team].side
    contest.team, contest.playouts, contest.count, contest.to_the_end = team, 0, 0, has_far_goal(b)
    contest.seed = substream(substream(b.state.lot, SEARCH_SEEDS + b.state.turn_rank), b.state.round)
    while not creature(b, b.acting[index]).acting:
        index += 1
    if open_sandbox(&contest.box, b, side):
        weigh_sides(&contest.box.root, side, might)
        contest.might = might[0] + might[1]
        if might[1]:
            enter_styles(&contest, creature(&contest.box.root, b.acting[index]))
            style = best_style(&contest, b.state.teams[team].playouts)
    b.chain.starved |= contest.box.memory == NULL or contest.box.trial.chain.starved
    close_sandbox(&contest.box)
    set_style(b, team, style)


style_turn = search_for_style


cdef Action searched_action(Battle* b, const Creature* c, int playouts) noexcept nogil:
    """As `choose_action`. It keeps to a style that the team has already, and leaves none behind."""
    cdef TeamState* team = &b.state.teams[c.team]
    cdef TeamState before = team[0]
    cdef uint32_t features = b.features
    b.features |= SEARCHING
    cdef bint has_style = team.playouts and is_styled(b, c.team)
    team.playouts = playouts
    if not has_style:
        search_for_style(b, c.team)
    cdef Action action = choose_action(b, c, TACTICAL)
    team[0], b.features = before, features
    return action
