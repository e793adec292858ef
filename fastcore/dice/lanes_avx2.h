/* The vector operations of lanes_portable.h, in AVX2. Part of lanes.h. */
#include <immintrin.h>

typedef __m256i avx2_Vector;

typedef struct {
    __m256i a, b, c, counter;
} avx2_Generator;

#define avx2_add _mm256_add_epi16
#define avx2_subtract _mm256_sub_epi16
#define avx2_mask _mm256_and_si256
#define avx2_flip _mm256_xor_si256
#define avx2_product_low _mm256_mullo_epi16
#define avx2_product_high _mm256_mulhi_epu16
#define avx2_greater _mm256_cmpgt_epi16
#define avx2_higher _mm256_max_epi16
#define avx2_lower _mm256_min_epi16
#define avx2_shortfall(x, y) _mm256_subs_epu16(y, x)
#define avx2_all(value) _mm256_set1_epi16((short)(value))
#define avx2_choose(which, set, clear) _mm256_blendv_epi8(set, clear, _mm256_cmpeq_epi16(which, avx2_all(0)))
#define avx2_store(out, x) _mm256_storeu_si256((__m256i*)(out), x)

LANE_INLINE ISA_TARGET int avx2_any(__m256i x) { return !_mm256_testz_si256(x, x); }

LANE_INLINE ISA_TARGET avx2_Generator avx2_open(const LaneState* state) {
    avx2_Generator generator;
    generator.a = _mm256_loadu_si256((const __m256i*)state->a);
    generator.b = _mm256_loadu_si256((const __m256i*)state->b);
    generator.c = _mm256_loadu_si256((const __m256i*)state->c);
    generator.counter = _mm256_loadu_si256((const __m256i*)state->counter);
    return generator;
}

LANE_INLINE ISA_TARGET void avx2_close(LaneState* state, const avx2_Generator* generator) {
    avx2_store(state->a, generator->a);
    avx2_store(state->b, generator->b);
    avx2_store(state->c, generator->c);
    avx2_store(state->counter, generator->counter);
}

LANE_INLINE ISA_TARGET __m256i avx2_next(avx2_Generator* generator) {
    const __m256i rotate_24 = _mm256_setr_epi8(
        5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12, 5, 6, 7, 0, 1, 2, 3, 4, 13, 14, 15, 8, 9, 10, 11, 12);
    const __m256i b = generator->b, c = generator->c;
    const __m256i output = _mm256_add_epi64(_mm256_add_epi64(b, generator->counter), generator->a);
    generator->counter = _mm256_add_epi64(generator->counter, _mm256_set1_epi64x(1));
    generator->a = _mm256_xor_si256(b, _mm256_srli_epi64(b, 11));
    generator->b = _mm256_add_epi64(c, _mm256_slli_epi64(c, 3));
    generator->c = _mm256_add_epi64(_mm256_shuffle_epi8(c, rotate_24), output);
    return output;
}
