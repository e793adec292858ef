/* Bounds checks for raw pointers, which Cython's own directive does not cover, and portable compiler hints. */
#ifndef AFFRAY_CHECKS_H
#define AFFRAY_CHECKS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#if AFFRAY_CHECKED
#define affray_check(holds) \
    ((holds) ? (void)0 : (fprintf(stderr, "affray: check failed in %s\n", __func__), abort()))
#else
#define affray_check(holds) ((void)sizeof(holds))
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define affray_rare(condition) (condition)
#define affray_prefetch(address) ((void)0)
static __inline int affray_lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static __inline int affray_highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#else
#define affray_rare(condition) __builtin_expect(!!(condition), 0)
#define affray_prefetch(address) __builtin_prefetch(address)
#define affray_lowest_bit(bits) __builtin_ctzll(bits)
#define affray_highest_bit(bits) (63 - __builtin_clzll(bits))
#endif

#endif
