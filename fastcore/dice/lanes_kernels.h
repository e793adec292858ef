/* The bulk kernels. lanes.h includes this once for each set of vector operations, which ISA() names. */

#define Vector ISA(Vector)
#define Generator ISA(Generator)

/* One die in each lane, from 0, by Lemire's multiply and reject. A lane that refuses its word takes its next one. */
LANE_INLINE ISA_TARGET Vector ISA(roll_die)(Generator* generator, Vector sides, Vector surplus) {
    Vector words = ISA(next)(generator);
    Vector refused = ISA(shortfall)(ISA(product_low)(words, sides), surplus);
    while (affray_rare(ISA(any)(refused))) {
        words = ISA(choose)(refused, ISA(next)(generator), words);
        refused = ISA(shortfall)(ISA(product_low)(words, sides), surplus);
    }
    return ISA(product_high)(words, sides);
}

/* Two dice in each lane from one word, which nearly halves the cost: the second is rolled with what the first leaves
   of the product (Brackett-Rozinsky and Lemire's batched method). `surplus` is that of the product of their sides. */
LANE_INLINE ISA_TARGET Vector ISA(roll_pair)(
    Generator* generator, Vector sides, Vector second_sides, Vector surplus, Vector* second) {
    Vector words = ISA(next)(generator), rest = ISA(product_low)(words, sides);
    Vector refused = ISA(shortfall)(ISA(product_low)(rest, second_sides), surplus);
    while (affray_rare(ISA(any)(refused))) {
        words = ISA(choose)(refused, ISA(next)(generator), words);
        rest = ISA(product_low)(words, sides);
        refused = ISA(shortfall)(ISA(product_low)(rest, second_sides), surplus);
    }
    *second = ISA(product_high)(rest, second_sides);
    return ISA(product_high)(words, sides);
}

/* Adds faces to the 32-bit totals if there are any, and otherwise to the 16-bit ones, which may wrap on the way. */
LANE_INLINE ISA_TARGET Vector ISA(tally)(Vector narrow, int32_t* wide, Vector faces, int sign) {
    if (wide) {
        int16_t each[LANES];
        ISA(store)(each, faces);
        for (int lane = 0; lane < LANES; lane++) wide[lane] += (int16_t)(sign * each[lane]);
        return narrow;
    }
    return sign > 0 ? ISA(add)(narrow, faces) : ISA(subtract)(narrow, faces);
}

/* Each new die sinks through the best so far. Flipping every bit reverses the order, to keep the lowest instead. */
LANE_INLINE ISA_TARGET Vector ISA(roll_kept)(Generator* generator, const LaneTerm* term, Vector total, int32_t* wide) {
    const Vector sides = ISA(all)(term->sides), surplus = ISA(all)(term->surplus);
    const Vector order = ISA(all)(term->keep < 0 ? -1 : 0);
    const int kept = abs(term->keep);
    Vector best[LANE_KEPT];
    affray_check(kept <= LANE_KEPT && kept <= term->singles);
    for (int die = 0; die < term->singles; die++) {
        Vector sinking = ISA(flip)(ISA(roll_die)(generator, sides, surplus), order);
        for (int rank = 0; rank < kept && rank < die; rank++) {
            const Vector held = best[rank];
            best[rank] = ISA(higher)(held, sinking);
            sinking = ISA(lower)(held, sinking);
        }
        if (die < kept) best[die] = sinking;
    }
    for (int rank = 0; rank < kept; rank++) total = ISA(tally)(total, wide, ISA(flip)(best[rank], order), term->sign);
    return total;
}

/* One total in each lane: written to `wide`, or else returned. */
LANE_INLINE ISA_TARGET Vector ISA(roll_dice)(Generator* generator, const LaneDice* dice, int32_t* wide, int shape) {
    const int plain = shape != ANY_DICE;
    Vector total = ISA(all)(dice->base);
    for (int lane = 0; wide && lane < LANES; lane++) wide[lane] = dice->base;
    for (int index = 0; index < (plain ? 1 : dice->term_count); index++) {
        const LaneTerm* term = &dice->terms[index];
        if (!plain && term->keep) {
            total = ISA(roll_kept)(generator, term, total, wide);
            continue;
        }
        const Vector sides = ISA(all)(term->sides), surplus = ISA(all)(term->surplus);
        const Vector pair_surplus = ISA(all)(term->pair_surplus);
        const int sign = plain ? 1 : term->sign;
        for (int pair = 0; shape != ONE_DIE && pair < term->pairs; pair++) {
            Vector second;
            const Vector first = ISA(roll_pair)(generator, sides, sides, pair_surplus, &second);
            total = ISA(tally)(total, wide, ISA(add)(first, second), sign);
        }
        for (int die = 0; die < (shape == ONE_DIE ? 1 : term->singles); die++) {
            total = ISA(tally)(total, wide, ISA(roll_die)(generator, sides, surplus), sign);
        }
    }
    return total;
}

LANE_INLINE ISA_TARGET Vector ISA(land_rounds)(Generator* generator, const LaneBurst* burst) {
    const Vector attack_sides = ISA(all)(burst->attack_sides), rounds_sides = ISA(all)(burst->rounds_sides);
    const Vector surplus = ISA(all)(burst->pair_surplus), highest_miss = ISA(all)(burst->misses - 1);
    Vector landed = ISA(all)(0);
    for (int roll = 0; roll < burst->rolls; roll++) {
        Vector rounds;
        const Vector attack = ISA(roll_pair)(generator, attack_sides, rounds_sides, surplus, &rounds);
        landed = ISA(add)(landed, ISA(mask)(ISA(greater)(attack, highest_miss), rounds));
    }
    return landed;
}

/* All lanes roll damage as often as the luckiest needs, and each counts only its own rounds. */
LANE_INLINE ISA_TARGET Vector ISA(roll_burst)(
    Generator* generator, const LaneDice* dice, const LaneBurst* burst, int32_t* wide, int shape) {
    const Vector zero = ISA(all)(0);
    Vector left = ISA(land_rounds)(generator, burst), total = zero;
    for (int lane = 0; wide && lane < LANES; lane++) wide[lane] = 0;
    for (Vector counts = ISA(greater)(left, zero); ISA(any)(counts); counts = ISA(greater)(left, zero)) {
        if (wide) {
            int32_t damage[LANES];
            int16_t counted[LANES];
            ISA(roll_dice)(generator, dice, damage, shape);
            ISA(store)(counted, counts);
            for (int lane = 0; lane < LANES; lane++) wide[lane] += damage[lane] > 0 ? damage[lane] & counted[lane] : 0;
        } else {
            const Vector damage = ISA(higher)(ISA(roll_dice)(generator, dice, NULL, shape), zero);
            total = ISA(add)(total, ISA(mask)(counts, damage));
        }
        left = ISA(add)(left, counts);
    }
    return total;
}

/* The dice and the generator are copied so that `out` cannot alias them, and they stay in registers. */
LANE_INLINE ISA_TARGET void ISA(fill_blocks)(
    LaneState* state, LaneDice dice, const LaneBurst* burst, void* out, size_t blocks, int wide, int shape) {
    Generator generator = ISA(open)(state);
    for (size_t block = 0; block < blocks; block++) {
        int32_t totals[LANES];
        const Vector total = burst ? ISA(roll_burst)(&generator, &dice, burst, wide ? totals : NULL, shape)
                                   : ISA(roll_dice)(&generator, &dice, wide ? totals : NULL, shape);
        if (wide) {
            memcpy((int32_t*)out + block * LANES, totals, sizeof totals);
        } else {
            ISA(store)((int16_t*)out + block * LANES, total);
        }
    }
    ISA(close)(state, &generator);
}

/* A LaneKernel. Each call below is inlined with its constants, which takes their tests out of the loops. */
static ISA_TARGET void ISA(fill)(
    LaneState* state, const LaneDice* dice, const LaneBurst* burst, void* out, size_t blocks, int wide) {
    const int plain = dice->term_count == 1 && !dice->terms[0].keep && dice->terms[0].sign > 0;
    if (wide) {
        ISA(fill_blocks)(state, *dice, burst, out, blocks, 1, ANY_DICE);
    } else if (!plain) {
        ISA(fill_blocks)(state, *dice, burst, out, blocks, 0, ANY_DICE);
    } else if (burst) {
        ISA(fill_blocks)(state, *dice, burst, out, blocks, 0, ONE_TERM);
    } else if (dice->terms[0].singles == 1 && !dice->terms[0].pairs) {
        ISA(fill_blocks)(state, *dice, NULL, out, blocks, 0, ONE_DIE);
    } else {
        ISA(fill_blocks)(state, *dice, NULL, out, blocks, 0, ONE_TERM);
    }
}

#undef Vector
#undef Generator
