/* An army's tick visits its creatures in no order, so with small pages most visits miss the TLB. */
#ifndef AFFRAY_PAGES_H
#define AFFRAY_PAGES_H

#include <stddef.h>
#include <stdint.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

/* Only advice, as NumPy gives for its large arrays: a refusal changes nothing. */
static inline void affray_ask_for_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
    size_t skipped = -(uintptr_t)block & 4095;
    if (size >= (size_t)4 << 20) madvise((char *)block + skipped, size - skipped, MADV_HUGEPAGE);
#endif
}

#endif
