/* Comparing the eight cells round one, in a layer of 32-bit numbers, with no loop and no branch.
 *
 * The answer is a pattern: the cell at (dx, dy) is bit 4 * (dy + 1) + dx + 1. Grid.ways_of turns it into directions.
 */
#ifndef AFFRAY_AROUND_H
#define AFFRAY_AROUND_H

#include <stddef.h>
#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

static inline int affray_compare_around(const int32_t *here, ptrdiff_t stride, int32_t mask, int32_t value, int below) {
    __m128i masks = _mm_set1_epi32(mask), values = _mm_set1_epi32(value);
    __m128i top = _mm_and_si128(_mm_loadu_si128((const __m128i *)(here - stride - 1)), masks);
    __m128i middle = _mm_and_si128(_mm_loadu_si128((const __m128i *)(here - 1)), masks);
    __m128i bottom = _mm_loadu_si128((const __m128i *)(here + stride - 2)); /* So as to stay within the layer. */
    bottom = _mm_and_si128(_mm_srli_si128(bottom, 4), masks);
    top = below ? _mm_cmpgt_epi32(values, top) : _mm_cmpeq_epi32(top, values);
    middle = below ? _mm_cmpgt_epi32(values, middle) : _mm_cmpeq_epi32(middle, values);
    bottom = below ? _mm_cmpgt_epi32(values, bottom) : _mm_cmpeq_epi32(bottom, values);
    return _mm_movemask_epi8(_mm_packs_epi16(_mm_packs_epi32(top, middle), _mm_packs_epi32(bottom, bottom))) & 0x757;
}
#else
static inline int affray_compare_around(const int32_t *here, ptrdiff_t stride, int32_t mask, int32_t value, int below) {
    int pattern = 0;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            int32_t number = here[(row - 1) * stride + column - 1] & mask;
            pattern |= (below ? number < value : number == value) << (4 * row + column);
        }
    }
    return pattern & 0x757;
}
#endif

#endif
