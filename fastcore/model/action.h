/* The Action record; state.pxd says what its fields mean.
 *
 * The AIs pass actions by value. GCC takes a plain struct apart after each call and packs it again before each return,
 * which cost some 50 instructions a time. Laid over two words, it stays whole. */
#ifndef AFFRAY_ACTION_H
#define AFFRAY_ACTION_H

#include <stddef.h>
#include <stdint.h>

typedef union {
    uint64_t words[2];
    struct {
        uint8_t verb, push;
        int8_t part;
        uint8_t detail;
        int8_t facing;
        uint8_t speed;
        int16_t option;
        int32_t target;
        int16_t x, y;
    };
} affray_action;

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define AFFRAY_FIELD(name, type, value) \
    ((uint64_t)(type)(value) << 8 * (8 - sizeof(type) - offsetof(affray_action, name) % 8))
#else
#define AFFRAY_FIELD(name, type, value) ((uint64_t)(type)(value) << 8 * (offsetof(affray_action, name) % 8))
#endif

static inline affray_action affray_action_of(int verb, int option, int target) {
    affray_action action;
    action.words[0] = AFFRAY_FIELD(verb, uint8_t, verb) | AFFRAY_FIELD(option, uint16_t, option) |
                      AFFRAY_FIELD(part, uint8_t, -1) | AFFRAY_FIELD(facing, uint8_t, -1);
    action.words[1] = AFFRAY_FIELD(target, uint32_t, target);
    return action;
}

#endif
