/* Bounds checks for raw pointers, which Cython's own directive does not cover, and portable compiler hints. */
#ifndef AFFRAY_CHECKS_H
#define AFFRAY_CHECKS_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
#else
#define affray_rare(condition) __builtin_expect(!!(condition), 0)
#define affray_prefetch(address) __builtin_prefetch(address)
#define affray_lowest_bit(bits) __builtin_ctzll(bits)
#endif

/* Eight bytes from any address, the first lowest. */
static inline uint64_t affray_load_bits(const uint8_t *bytes) {
    uint64_t bits;
    memcpy(&bits, bytes, sizeof bits);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    bits = __builtin_bswap64(bits);
#endif
    return bits;
}

#endif
