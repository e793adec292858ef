/* The enemies within seven cells of one, read from the strips (see bitboards.pxi) with no loop and no branch. */
#ifndef AFFRAY_VICINITY_H
#define AFFRAY_VICINITY_H

#include <stddef.h>
#include <stdint.h>

#include "base/checks.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

#define AFFRAY_VICINITY 7

/* A row of 16 bits to each lane, with the centre in bit 7 of the last row `above`. */
typedef struct {
    __m128i above, below;
} affray_vicinity;

/* The top left corner is bit `shift` of the byte at `corner`. A strip is `height` bytes. */
static inline affray_vicinity affray_look_around(const uint8_t *corner, size_t height, int shift) {
    __m128i left = _mm_loadu_si128((const __m128i *)corner);
    __m128i middle = _mm_loadu_si128((const __m128i *)(corner + height));
    __m128i right = _mm_loadu_si128((const __m128i *)(corner + 2 * height));
    __m128i down = _mm_cvtsi32_si128(shift), up = _mm_cvtsi32_si128(16 - shift);
    affray_vicinity seen;
    seen.above = _mm_or_si128(_mm_srl_epi16(_mm_unpacklo_epi8(left, middle), down),
                              _mm_sll_epi16(_mm_unpacklo_epi8(right, right), up));
    seen.below = _mm_or_si128(_mm_srl_epi16(_mm_unpackhi_epi8(left, middle), down),
                              _mm_sll_epi16(_mm_unpackhi_epi8(right, right), up));
    return seen;
}

static inline __m128i affray_widened(__m128i rows) {
    return _mm_or_si128(rows, _mm_or_si128(_mm_slli_epi16(rows, 1), _mm_srli_epi16(rows, 1)));
}

/* The cells beside an enemy that hold nobody. Those on the rim may be missed. */
static inline affray_vicinity affray_openings(affray_vicinity enemies, affray_vicinity friends) {
    __m128i above = affray_widened(enemies.above), below = affray_widened(enemies.below);
    __m128i over = _mm_or_si128(_mm_or_si128(above, _mm_slli_si128(below, 14)),
                                _mm_or_si128(_mm_slli_si128(above, 2), _mm_srli_si128(above, 2)));
    __m128i under = _mm_or_si128(_mm_or_si128(below, _mm_srli_si128(above, 14)),
                                 _mm_or_si128(_mm_slli_si128(below, 2), _mm_srli_si128(below, 2)));
    affray_vicinity openings = {_mm_andnot_si128(_mm_or_si128(enemies.above, friends.above), over),
                                _mm_andnot_si128(_mm_or_si128(enemies.below, friends.below), under)};
    return openings;
}

/* The radius of the least box that holds an enemy, from 1; or 8. */
static inline int affray_least_box(affray_vicinity seen) {
    __m128i rows = _mm_shufflelo_epi16(_mm_shufflehi_epi16(_mm_shuffle_epi32(seen.above, 0x4E), 0x1B), 0x1B);
    rows = _mm_or_si128(rows, _mm_slli_si128(seen.below, 2)); /* Lane n has the two rows that are n away... */
    rows = _mm_or_si128(rows, _mm_slli_si128(rows, 2));
    rows = _mm_or_si128(rows, _mm_slli_si128(rows, 4));
    rows = _mm_or_si128(rows, _mm_slli_si128(rows, 8)); /* ...and now those between them too. */
    rows = _mm_and_si128(rows, _mm_setr_epi16(0, 0x01C0, 0x03E0, 0x07F0, 0x0FF8, 0x1FFC, 0x3FFE, 0x7FFF));
    return affray_lowest_bit(~(uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi16(rows, _mm_setzero_si128()))) >> 1;
}

/* Write the box of `radius` as 32 half rows, and return those that hold an enemy, as bits. */
static inline uint32_t affray_cut_box(affray_vicinity seen, int radius, uint8_t *halves) {
    __m128i columns = _mm_set1_epi16((short)((256 << radius) - (128 >> radius))), beyond = _mm_set1_epi16(radius + 1);
    __m128i above = _mm_and_si128(seen.above, _mm_cmpgt_epi16(beyond, _mm_setr_epi16(7, 6, 5, 4, 3, 2, 1, 0)));
    __m128i below = _mm_and_si128(seen.below, _mm_cmpgt_epi16(beyond, _mm_setr_epi16(1, 2, 3, 4, 5, 6, 7, 8)));
    above = _mm_and_si128(above, columns), below = _mm_and_si128(below, columns);
    _mm_storeu_si128((__m128i *)halves, above);
    _mm_storeu_si128((__m128i *)(halves + 16), below);
    return ~((uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(above, _mm_setzero_si128())) |
             (uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(below, _mm_setzero_si128())) << 16);
}
#else
/* Nothing is in the vicinity, so every query takes the boards, and these are never called. */
#define AFFRAY_VICINITY 0
typedef int affray_vicinity;
#define affray_look_around(corner, height, shift) 0
#define affray_openings(enemies, friends) 0
#define affray_least_box(seen) 0
#define affray_cut_box(seen, radius, halves) (memset(halves, 0, 32), 0)
#endif

#endif
