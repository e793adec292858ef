/* The footprints of a battle of few, as arrays of bounds, so that one vector step measures eight distances. */
#ifndef AFFRAY_FOOTPRINTS_H
#define AFFRAY_FOOTPRINTS_H

#include <stdint.h>

#include "base/checks.h"

#define AFFRAY_FEW 64

/* A convex footprint's extent along x, y and x + y. The last axis counts only on hexes. */
typedef struct {
    int16_t low[3], high[3];
} affray_bounds;

typedef struct {
    int16_t low[3][AFFRAY_FEW], high[3][AFFRAY_FEW];
} affray_footprints;

/* Write the distance to each footprint that `among` has a bit for into `gaps`, and return those within `radius` as bits.
 * Footprints that overlap are at 0 or less. Other gaps may be written too. */
#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

static inline __m128i affray_axis_gap(const affray_footprints *all, const affray_bounds *own, int axis, int first) {
    __m128i low = _mm_loadu_si128((const __m128i *)&all->low[axis][first]);
    __m128i high = _mm_loadu_si128((const __m128i *)&all->high[axis][first]);
    return _mm_max_epi16(_mm_sub_epi16(low, _mm_set1_epi16(own->high[axis])),
                         _mm_sub_epi16(_mm_set1_epi16(own->low[axis]), high));
}

static inline uint64_t affray_measure(const affray_footprints *all, uint64_t among, const affray_bounds *own,
                                      int hex, int16_t radius, int16_t *gaps) {
    uint64_t within = 0;
    for (uint64_t rest = among; rest;) {
        int first = affray_lowest_bit(rest) & ~7;
        __m128i gap = _mm_max_epi16(affray_axis_gap(all, own, 0, first), affray_axis_gap(all, own, 1, first));
        if (hex) gap = _mm_max_epi16(gap, affray_axis_gap(all, own, 2, first));
        _mm_storeu_si128((__m128i *)&gaps[first], gap);
        __m128i beyond = _mm_cmpgt_epi16(gap, _mm_set1_epi16(radius));
        within |= (uint64_t)(~_mm_movemask_epi8(_mm_packs_epi16(beyond, beyond)) & 0xFF) << first;
        rest &= ~((uint64_t)0xFF << first);
    }
    return within & among;
}
#else
static inline uint64_t affray_measure(const affray_footprints *all, uint64_t among, const affray_bounds *own,
                                      int hex, int16_t radius, int16_t *gaps) {
    uint64_t within = 0;
    for (; among; among &= among - 1) {
        int index = affray_lowest_bit(among), gap = INT16_MIN;
        for (int axis = 0; axis < 2 + (hex != 0); axis++) {
            int after = all->low[axis][index] - own->high[axis], before = own->low[axis] - all->high[axis][index];
            gap = after > gap ? after : gap;
            gap = before > gap ? before : gap;
        }
        gaps[index] = (int16_t)gap;
        within |= (uint64_t)(gap <= radius) << index;
    }
    return within;
}
#endif

#endif
