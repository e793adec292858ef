/* Bulk dice, sixteen at a time.

   Four SFC64 generators (Doty-Humphrey's, from PractRand) step together. Their four outputs, each split into four
   16-bit words from the lowest up, are one word for each of sixteen lanes; lane i of block n makes result 16 n + i.
   This layout, and the order in which lanes_kernels.h rolls, decide what a seed gives: neither may ever change.

   The kernels are written once, and compiled over two sets of vector operations that give identical results. */
#ifndef AFFRAY_LANES_H
#define AFFRAY_LANES_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/checks.h"

enum { LANES = 16, LANE_GENERATORS = 4, LANE_TERMS = 8, LANE_KEPT = 100 };

typedef struct {
    uint64_t a[LANE_GENERATORS], b[LANE_GENERATORS], c[LANE_GENERATORS], counter[LANE_GENERATORS];
} LaneState;

typedef struct {
    int pairs, singles; /* Dice rolled two to a word, and then one to a word. A term that keeps some has no pairs. */
    int keep, sign;     /* As in notation.Term. */
    uint16_t sides;
    uint16_t surplus;      /* 65536 % sides: so many words are refused, which leaves the same number for every face. */
    uint16_t pair_surplus; /* The same for the faces of a pair. */
} LaneTerm;

/* Faces count from 0 in the kernels, so `base` is the constant with each kept die's missing 1. */
typedef struct {
    int32_t base;
    int term_count;
    LaneTerm terms[LANE_TERMS];
} LaneDice;

/* What a kernel may assume of its dice. The last two are added, and all kept. */
enum { ANY_DICE, ONE_TERM, ONE_DIE };

/* Each of `rolls` attack dice that shows more than `misses` faces lands a rounds die's worth of damage rolls. */
typedef struct {
    int rolls, misses;
    uint16_t attack_sides, rounds_sides, pair_surplus;
} LaneBurst;

/* Writes `blocks` times LANES results: int32_t if `wide`, else int16_t, which every total must then fit.
   They are totals of `dice`, or with a `burst` the sums of its damage rolls, each raised to 0. */
typedef void (*LaneKernel)(
    LaneState* state, const LaneDice* dice, const LaneBurst* burst, void* out, size_t blocks, int wide);

#ifdef _MSC_VER
#define LANE_INLINE static __forceinline
#else
#define LANE_INLINE static inline __attribute__((always_inline))
#endif

#define ISA(name) portable_##name
#define ISA_TARGET
#include "lanes_portable.h"
#include "lanes_kernels.h"
#undef ISA
#undef ISA_TARGET

/* MinGW misaligns AVX values on the stack, and clang-cl hides the intrinsics, so both take the portable path. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
#define ISA_TARGET __attribute__((target("avx2")))
static int lanes_cpu_has_avx2(void) { return __builtin_cpu_supports("avx2"); }
#elif defined(_M_X64) && defined(_MSC_VER) && !defined(_M_ARM64EC) && !defined(__clang__)
#define ISA_TARGET
#include <immintrin.h>
static int lanes_cpu_has_avx2(void) {
    const int avx_and_xsave = 1 << 28 | 1 << 27, saved_by_the_system = 6;
    int registers[4];
    __cpuid(registers, 1);
    if ((registers[2] & avx_and_xsave) != avx_and_xsave) return 0;
    if ((_xgetbv(0) & saved_by_the_system) != saved_by_the_system) return 0;
    __cpuidex(registers, 7, 0);
    return registers[1] >> 5 & 1;
}
#endif

#ifdef ISA_TARGET
#define ISA(name) avx2_##name
#include "lanes_avx2.h"
#include "lanes_kernels.h"
#undef ISA
#undef ISA_TARGET
static LaneKernel lanes_avx2_kernel(void) { return lanes_cpu_has_avx2() ? avx2_fill : NULL; }
#else
static LaneKernel lanes_avx2_kernel(void) { return NULL; }
#endif

#endif
