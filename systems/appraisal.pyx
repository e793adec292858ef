"""The tactical AI's estimates. They use the resolver's own modifiers, and means in place of dice."""

from libc.stdint cimport int32_t, uint64_t

from affray.fastcore.state cimport may_take
from affray.fastcore.features cimport MATCHUP_CACHE
from affray.fastcore.afflictions cimport expected_turns
from affray.fastcore.areas cimport Blast, aim_blast, aimed_cell, caught_in
from affray.fastcore.bursts cimport FLOTTO_ROUNDS_DIE, lowest_hitting_face
from affray.fastcore.checks cimport bit, either, magnitude, rare
from affray.fastcore.damage cimport (
    FULL,
    HALF,
    Blow,
    Portion,
    is_plain_blow,
    plan_blow,
    plan_plain_blow,
    resisted,
    soak_against,
)
from affray.fastcore.effects cimport effect_applies, effect_dc, weapon_to_drop
from affray.fastcore.estimates cimport MOST_MENACE, PER_POINT
from affray.fastcore.gear cimport farthest, is_loaded, usual_strike
from affray.fastcore.grid cimport distance as cells_between
from affray.fastcore.rolls cimport (
    GRENADE_DIE,
    GRENADE_SCALE,
    Roll,
    Sway,
    assess,
    band_against,
    roll_under,
    save_bonus,
    sway_of,
)
from affray.fastcore.state cimport between, creature, kind_of, place_of, pools_of, strike_of
from affray.fastcore.tables cimport (
    BANDS,
    GLANCE,
    GRENADE,
    MAX_AREA,
    NONE,
    NO_SAVE,
    SPLASH,
    SWEEP,
    Condition,
    Dice,
    Effect,
    Exposure,
    Kind,
    Team,
    Weight,
)
from affray.fastcore.workspace cimport MATCHUP_BITS, Matchup


cdef enum:
    FRIENDLY_FIRE = 150  # Percent.
    DECISIVE = 4  # Times the stake in a creature that a goal names.
    HITS_A_TURN = 2
    FORESIGHT = 8  # Quarters of a turn.
    WORTH_BITS = 42  # Felling anything is worth about 38.


cdef inline int64_t bounded(int64_t value) noexcept nogil:
    """Keeps sums over every effect of every strike, or every creature in an area, within 63 bits when scored."""
    cdef int64_t most = <int64_t>1 << WORTH_BITS
    return max(-most, min(value, most))


cdef int64_t stake_in(const Battle* b, const Creature* c, const Creature* target) noexcept nogil:
    """Its menace, unless it is an object or a goal names it. One that decides the battle matters to both sides."""
    cdef const Team* team
    cdef int index, other
    cdef bint named = False
    for other in range(b.tables.team_count):
        team = &b.tables.teams[other]
        named |= team.reach.width > 0 and team.runner == target.id
        for index in range(team.first_quarry, team.first_quarry + team.quarry_count):
            named |= b.tables.quarries[index] == target.id
    if named:
        return min(max(menace_of(b, target), menace_of(b, c)) * DECISIVE, <int64_t>MOST_MENACE)
    return 0 if is_object(target) else menace_of(b, target)


cdef inline int with_advantage(int chance, int levels) noexcept nogil:
    """The first level, or none, takes no branch."""
    cdef int _, one = either(levels > 0, CERTAIN - chance, chance)
    cdef int every = one * either(levels != 0, one, CERTAIN) >> CHANCE_BITS
    for _ in range(1, magnitude(levels)):
        every = every * one >> CHANCE_BITS
    return either(levels > 0, CERTAIN - every, max(every, 1))


cdef inline int hit_chance(const Roll* roll) noexcept nogil:
    cdef int chance = <unsigned>(21 - lowest_hitting_face(roll.bonus, roll.against)) * CERTAIN // 20
    return with_advantage(chance, roll.advantage)


cdef inline int below_chance(int bonus, int dc) noexcept nogil:
    """That d20 + bonus falls short of the DC."""
    return max(0, min(dc - bonus - 1, 20)) * CERTAIN // 20


cdef inline int64_t mean_taken(
    const Battle* b, const Creature* target, const Blow* blow, int halves, bint opens_wounds
) noexcept nogil:
    """Where Soak bites into the spread of the dice, they are taken to be uniform."""
    cdef const Portion* portion
    cdef const Dice* dice
    cdef int64_t part, most, mean = 0, spread = 0
    cdef int index
    for index in range(blow.count):
        portion = &blow.portions[index]
        dice = &b.tables.dice[portion.dice]
        part = dice.mean + b.tables.dice[portion.bonus_dice].mean + portion.constant * MEAN_SCALE
        most = <int64_t>dice.maximum * MEAN_SCALE - dice.mean
        if index == 0 and blow.first_rolls > 1:
            part += most // 3
        part = max(part, min(part + most, <int64_t>MEAN_SCALE), 0) * halves >> 1
        if b.tables.profiles[target.kind].guarded >> portion.type & 1:
            part = <int64_t>resisted(b, target, portion.type, part // MEAN_SCALE + 1, FULL) * MEAN_SCALE
            if part == 0:
                part = resisted(b, target, portion.type, dice.maximum + max(portion.constant, 0), halves) > 0
                most = 0
        mean += part
        spread += most * halves >> 1
    cdef int64_t soak = <int64_t>soak_against(b, target, opens_wounds) * MEAN_SCALE
    if soak <= max(mean - spread, 0):
        return mean - soak
    most = max(mean + spread - soak, 0)
    return most * (most + MEAN_SCALE) // (4 * spread + 2 * MEAN_SCALE)


cdef int64_t burden(const Appraiser* a, const Mark* mark, int condition, int value) noexcept nogil:
    """What a turn with the condition costs the marked creature's side. A boon's is negative."""
    cdef const Battle* b = a.b
    cdef const Creature* bearer = mark.creature
    cdef const Kind* kind = kind_of(b, bearer)
    cdef const Condition* row = &b.tables.conditions[condition]
    cdef const Weight* weight = &b.tables.weights[condition]
    cdef bint melee = bearer.usual_reach > 0
    cdef int lost = weight.hinders[melee and mark.distance > bearer.threat]
    cdef int64_t bonus = 0
    if row.action_points:
        lost -= 100 * row.action_points // max(kind.action_points, 1)
    if weight.weakens[0] | weight.weakens[1] | row.bonus.dice | row.bonus_might:
        if usual_strike(b, bearer).boosts & bit(condition):
            lost += weight.weakens[melee]
            bonus = b.tables.dice[row.bonus.dice].mean + row.bonus_might * kind.might * MEAN_SCALE
            bonus = max(0, bonus - b.tables.dice[usual_strike(b, bearer).bonus.dice].mean) * kind.action_points * 3 // 5
    cdef int armor = row.ac_per_value * value + max(0, row.armor - kind.armor) - row.no_dexterity * kind.dexterity_ac
    cdef int64_t let_in = (
        menace_of(b, a.c) * max(-100, min(weight.exposes - PER_POINT * armor, 100)) // 100
        + b.tables.dice[row.damage.dice].mean + <int64_t>(row.damage_taken - row.soak) * HITS_A_TURN * MEAN_SCALE
    )
    cdef int64_t prevented = menace_of(b, bearer) * max(-300, min(lost, 100)) // 100 - min(bonus, <int64_t>MOST_MENACE)
    prevented *= a.enemy_rate if bearer.side == a.c.side else a.own_rate
    return bounded(prevented) + max(-mark.life, min(let_in, mark.life)) * mark.rate


cdef inline int64_t effect_value(
    const Appraiser* a, const Effect* effect, const Mark* mark, int64_t dealt
) noexcept nogil:
    """Of a hit's effect, by the chance that its save is failed. `dealt` is the damage of that hit."""
    cdef const Battle* b = a.b
    cdef const Creature* target = mark.creature
    cdef int taken = <int>min((dealt + MEAN_SCALE - 1) // MEAN_SCALE, 1 << 30)
    if dealt >= mark.life or not effect_applies(b, target, effect, taken):
        return 0
    cdef int fails = CERTAIN, quarters
    if effect.save != NO_SAVE:
        fails = below_chance(save_bonus(b, target, effect.save), effect_dc(effect, taken))
    cdef const Kind* kind = kind_of(b, target)
    cdef int64_t lasting, value = 0, action = bounded(blow_of(b, target) * a.own_rate)
    if effect.condition != NONE and not (target.conditions | kind.immune_conditions) & bit(effect.condition):
        lasting = burden(a, mark, effect.condition, effect.usual.value)
        quarters = min(4 * expected_turns(&effect.usual), <int>FORESIGHT)
        quarters = <int>min(quarters, 1 + 3 * (mark.life - dealt) // menace_of(b, a.c))
        value = lasting // 4 * (1 if b.tables.conditions[effect.condition].prone else quarters)
        if effect.usual.end_cost:  # It can buy its way out.
            value = min(value, action * effect.usual.end_cost + lasting // 4)
    if effect.disarms and weapon_to_drop(b, target) != NONE:
        value += action
    cdef int64_t venom = 0
    if effect.damage.dice:
        venom = resisted(b, target, effect.damage.type, b.tables.dice[effect.damage.dice].mean // MEAN_SCALE, FULL)
        venom = min(venom * MEAN_SCALE, mark.life - dealt) * mark.rate
    value = ((value + venom) >> CHANCE_BITS) * fails
    return value + (venom >> CHANCE_BITS) * (CERTAIN - fails) // 2 if effect.half_on_save else value


cdef int64_t effects_value(
    const Appraiser* a, const Strike* strike, const Mark* mark, int64_t dealt
) noexcept nogil:
    cdef int64_t value = 0
    cdef int index
    for index in range(strike.first_effect, strike.first_effect + strike.effect_count):
        value += effect_value(a, &a.b.tables.effects[index], mark, dealt)
    return value


cdef int64_t mean_of_blow(const Appraiser* a, const Strike* strike, const Creature* target) noexcept nogil:
    cdef Blow blow
    if strike.delivery == GLANCE:
        plan_plain_blow(a.b, &strike.damage[0], strike.damage_modifier, &blow)
        return mean_taken(a.b, target, &blow, HALF, False)
    plan_blow(a.b, a.c, strike, target, True, &blow)
    return mean_taken(a.b, target, &blow, FULL, True)


cdef inline int64_t mean_hit(const Appraiser* a, const Strike* strike, const Creature* target) noexcept nogil:
    if strike.portion_count == 0:
        return 0
    cdef const Dice* dice = &a.b.tables.dice[strike.damage[0].dice]
    cdef int64_t mean = strike.damage_modifier - kind_of(a.b, target).soak
    if is_plain_blow(a.b, a.c, strike, target) and dice.minimum + mean >= 0:
        mean = mean * MEAN_SCALE + dice.mean
    else:
        mean = mean_of_blow(a, strike, target)
    return mean * (FLOTTO_ROUNDS_DIE - 1) // 2 if strike.flotto else mean


cdef void size_up(const Appraiser* a, const Strike* strike, const Creature* target, Matchup* matchup) noexcept nogil:
    cdef Sway sway = sway_of(a.b, a.c, strike, target)
    matchup.to_hit, matchup.advantage, matchup.mean_hit = sway.to_hit, sway.advantage, mean_hit(a, strike, target)


cdef inline const Matchup* matchup_of(const Appraiser* a, const Strike* strike, const Creature* target) noexcept nogil:
    """Valid until the next is asked for. The key must hold all that `size_up` reads; a strike implies its own kind."""
    cdef uint64_t telling = a.b.tables.roll_conditions | a.b.tables.damage_conditions
    cdef uint64_t pair = strike.serial << 16 | target.kind, lame = a.c.wounds & strike.limbs
    cdef uint64_t own = a.c.conditions & telling, theirs = target.conditions & telling
    cdef uint64_t key = (pair + 1021 * own + 40009 * theirs + 1299709 * lame) * 0x9E3779B97F4A7C15ULL
    cdef Matchup* known = &a.b.scratch.matchups[key >> 64 - MATCHUP_BITS]
    cdef uint64_t stale = known.pair ^ pair | known.lame_limbs ^ lame
    if rare(stale | known.own_conditions ^ own | known.their_conditions ^ theirs) or not may_take(a.b, MATCHUP_CACHE):
        known.pair, known.own_conditions, known.lame_limbs, known.their_conditions = pair, own, lame, theirs
        size_up(a, strike, target, known)
    return known


cdef inline int64_t strike_damage(
    const Appraiser* a, const Strike* strike, Mark* mark, int distance, int64_t* riders
) noexcept nogil:
    """Its expected damage, in CERTAIN. What its effects are worth is added to `riders`."""
    cdef const Matchup* matchup = matchup_of(a, strike, mark.creature)
    cdef Sway sway
    sway.to_hit, sway.advantage = matchup.to_hit, matchup.advantage
    cdef Roll roll = roll_under(a.b, a.c, strike, mark.creature, distance, &mark.into_melee, sway)
    cdef int chance = CERTAIN if rare(roll.automatic or strike.delivery == GLANCE) else hit_chance(&roll)
    cdef int64_t hit = matchup.mean_hit
    if strike.effect_count:
        riders[0] += (effects_value(a, strike, mark, hit) >> CHANCE_BITS) * min(chance * strike.rolls, <int>CERTAIN)
    return min(hit, mark.life) * (chance * strike.rolls)


cdef int64_t volley_damage(
    const Appraiser* a, const Option* option, Mark* mark, int distance, int64_t* riders
) noexcept nogil:
    cdef const Strike* strike
    cdef int64_t damage = 0
    cdef int index
    for index in range(option.strike_count):
        strike = strike_of(a.b, option, index)
        if strike.nearest <= distance <= farthest(a.c, strike) and is_loaded(a.b, a.c, strike):
            damage += strike_damage(a, strike, mark, distance, riders)
    return damage


cdef int64_t attack_value(const Appraiser* a, const Option* option, Mark* mark, int distance) noexcept nogil:
    """Of the option's strikes at one creature, were it `distance` away."""
    cdef int64_t damage, riders = 0
    if option.strike_count == 1:
        damage = strike_damage(a, strike_of(a.b, option, 0), mark, distance, &riders)
    else:
        damage = volley_damage(a, option, mark, distance, &riders)
    return min((damage + CERTAIN - 1) >> CHANCE_BITS, mark.life) * mark.rate + riders


cdef inline int mean_halves(const Battle* b, const Creature* victim, int save, int dc) noexcept nogil:
    """The multiplier of an area's damage over the four degrees, in halves of CERTAIN."""
    cdef int bonus = save_bonus(b, victim, save)
    return below_chance(bonus, dc + 10) + below_chance(bonus, dc) + 2 * below_chance(bonus, dc - 9)


cdef int64_t blast_value(
    const Appraiser* a, const Option* option, const Action* action, bint* harms_friends
) noexcept nogil:
    """Of an area, aimed as the action says. For a splash weapon: of the splash alone."""
    cdef const Battle* b = a.b
    cdef const Strike* strike = strike_of(b, option, 0)
    cdef Blast blast = aim_blast(b, a.c, strike, action)
    cdef Roll roll = assess(b, a.c, strike, NULL, cells_between(b.grid, place_of(a.c), aimed_cell(b, a.c, action)))
    cdef int32_t caught[MAX_AREA]
    cdef Mark mark
    cdef Blow blow
    cdef int64_t dealt, value, gain = 0, loss = 0
    cdef int index, share, lands = CERTAIN
    cdef int dc = roll.bonus + 11 + 3 * roll.advantage if strike.delivery == SWEEP else strike.dc
    blow.count = 0
    if strike.delivery == SPLASH:
        plan_plain_blow(b, &strike.splash, 0, &blow)
    elif strike.portion_count:
        plan_blow(b, a.c, strike, NULL, True, &blow)
    for index in range(caught_in(b, a.c, &blast, caught)):
        if strike.delivery == SPLASH and caught[index] == action.target:
            continue
        set_mark(b, a.c, creature(b, caught[index]), between(b, a.c, creature(b, caught[index])), &mark)
        share = CERTAIN if strike.save == NO_SAVE else mean_halves(b, mark.creature, strike.save, dc) // 2
        dealt = min(mean_taken(b, mark.creature, &blow, FULL, False) * share >> CHANCE_BITS, mark.life)
        value = dealt * mark.rate + (0 if strike.delivery == SPLASH else effects_value(a, strike, &mark, dealt))
        if mark.creature.side == a.c.side:
            loss += value >> 4
        else:
            gain += value >> 4
    if strike.delivery == GRENADE:  # A third of the misses still do some good.
        lands = max(0, min(GRENADE_DIE + 1 + GRENADE_SCALE * roll.bonus - roll.against, <int>GRENADE_DIE))
        lands = (CERTAIN + 2 * lands * CERTAIN // GRENADE_DIE) // 3
    harms_friends[0] = loss > 0
    return (gain >> CHANCE_BITS - 4) * lands - loss * 16 // 100 * FRIENDLY_FIRE


cdef int64_t support_value(const Appraiser* a, const Option* option, const Mark* mark, int quarters_now) noexcept nogil:
    """Of an ability on a friend. `quarters_now`: how much of this turn a boon would still serve for."""
    cdef const Creature* friend = mark.creature
    cdef const Effect* effect
    cdef int64_t value = 0, mean = a.b.tables.dice[option.heal].mean
    cdef int64_t missing = <int64_t>(friend.max_hp - vigour(friend)) * MEAN_SCALE
    cdef int index, quarters
    if option.heal and (4 * missing >= 3 * mean or missing > mark.life):
        value = min(mean, missing, 2 * mark.life) * mark.rate
    for index in range(option.first_effect, option.first_effect + option.effect_count):
        effect = &a.b.tables.effects[index]
        if effect.condition == NONE or not effect_applies(a.b, friend, effect, 0):
            continue
        if not friend.conditions & bit(effect.condition):
            quarters = min(3 * expected_turns(&effect.usual), <int>FORESIGHT) + quarters_now
            value -= burden(a, mark, effect.condition, effect.usual.value) // 4 * quarters
    return value


cdef int best_part(const Battle* b, const Creature* c, const Strike* strike, const Creature* target) noexcept nogil:
    """The best part that a wound could still disable to some purpose before the target falls, or NONE."""
    cdef const Kind* kind = kind_of(b, target)
    cdef const Exposure* exposure = &b.tables.exposures[kind.body * (BANDS + 1) + band_against(b, c, strike, target)]
    cdef const int32_t* pools = pools_of(b, target)
    cdef uint64_t limbs = usual_strike(b, target).limbs, useless = target.conditions | kind.immune_conditions
    cdef uint64_t telling = (exposure.crippling | limbs * (limbs & target.wounds == 0)) & ~target.wounds
    cdef int place, index, life = vigour(target)
    cdef bint to_some_purpose
    for place in range(exposure.ranked_count):
        index = exposure.ranked[place]
        to_some_purpose = (telling >> index) & ~(useless >> exposure.ranked_wounds[place]) & 1
        if to_some_purpose & (pools[index] < life):
            return index
    return NONE
