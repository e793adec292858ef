/* The vector operations in plain C, as fixed loops that a compiler can turn into SSE2 or NEON. Part of lanes.h. */

/* The generators' words belong in this union, and in no array of their own. GCC 12 puts temporaries of different types
   in one stack slot, and then treats accesses to that slot as if they could not alias, which gives wrong dice. */
typedef union {
    uint16_t lane[LANES];
    uint64_t word[LANE_GENERATORS];
} portable_Vector;

typedef LaneState portable_Generator;

#define PORTABLE_LANEWISE(value) \
    portable_Vector result; \
    for (int i = 0; i < LANES; i++) result.lane[i] = (uint16_t)(value); \
    return result
#define PORTABLE_BINARY(name, value) \
    LANE_INLINE portable_Vector portable_##name(portable_Vector x, portable_Vector y) { PORTABLE_LANEWISE(value); }

PORTABLE_BINARY(add, x.lane[i] + y.lane[i])
PORTABLE_BINARY(subtract, x.lane[i] - y.lane[i])
PORTABLE_BINARY(mask, x.lane[i] & y.lane[i])
PORTABLE_BINARY(flip, x.lane[i] ^ y.lane[i])
PORTABLE_BINARY(product_low, (uint32_t)x.lane[i] * y.lane[i])
PORTABLE_BINARY(product_high, (uint32_t)x.lane[i] * y.lane[i] >> 16)
/* These three are signed. A comparison gives all ones where it holds. */
PORTABLE_BINARY(greater, (int16_t)x.lane[i] > (int16_t)y.lane[i] ? -1 : 0)
PORTABLE_BINARY(higher, (int16_t)x.lane[i] > (int16_t)y.lane[i] ? (int16_t)x.lane[i] : (int16_t)y.lane[i])
PORTABLE_BINARY(lower, (int16_t)x.lane[i] < (int16_t)y.lane[i] ? (int16_t)x.lane[i] : (int16_t)y.lane[i])
/* Unsigned: not zero exactly where x < y. */
PORTABLE_BINARY(shortfall, x.lane[i] < y.lane[i] ? -1 : 0)

LANE_INLINE portable_Vector portable_all(int value) { PORTABLE_LANEWISE(value); }

LANE_INLINE portable_Vector portable_choose(portable_Vector which, portable_Vector set, portable_Vector clear) {
    PORTABLE_LANEWISE((set.lane[i] & -(which.lane[i] != 0)) | (clear.lane[i] & -(which.lane[i] == 0)));
}

LANE_INLINE int portable_any(portable_Vector x) {
    return ((x.word[0] | x.word[2]) | (x.word[1] | x.word[3])) != 0;
}

LANE_INLINE void portable_store(void* out, portable_Vector x) { memcpy(out, &x, sizeof x); }

LANE_INLINE portable_Generator portable_open(const LaneState* state) { return *state; }

LANE_INLINE void portable_close(LaneState* state, const portable_Generator* generator) { *state = *generator; }

LANE_INLINE portable_Vector portable_next(portable_Generator* generator) {
    portable_Vector outputs;
    for (int i = 0; i < LANE_GENERATORS; i++) {
        const uint64_t b = generator->b[i], c = generator->c[i];
        outputs.word[i] = generator->a[i] + b + generator->counter[i]++;
        generator->a[i] = b ^ b >> 11;
        generator->b[i] = c + (c << 3);
        generator->c[i] = (c << 24 | c >> 40) + outputs.word[i];
    }
#if defined(_MSC_VER) || __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return outputs;
#else
    PORTABLE_LANEWISE(outputs.word[i / 4] >> 16 * (i % 4));
#endif
}
