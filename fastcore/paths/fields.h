/* Merging distance fields, four cells at a step. */
#ifndef AFFRAY_FIELDS_H
#define AFFRAY_FIELDS_H

#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

/* Lower each cell of `field` to that of `other`. SSE2 has no minimum of 32 bits, but the halves can be taken apart:
 * a cell holds either a cost under 0x7F7F, or 0x7F7F7F7F. */
static inline void affray_keep_least(int32_t *field, const int32_t *other, int count) {
    int index = 0;
#if defined(__SSE2__) || defined(_M_X64)
    for (; index + 4 <= count; index += 4) {
        __m128i *cells = (__m128i *)&field[index];
        _mm_storeu_si128(cells, _mm_min_epi16(_mm_loadu_si128(cells), _mm_loadu_si128((const __m128i *)&other[index])));
    }
#endif
    for (; index < count; index++) field[index] = other[index] < field[index] ? other[index] : field[index];
}

#endif
