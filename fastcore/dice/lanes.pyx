"""Arrays of dice and of Flotto bursts, from the lane-parallel kernels of lanes.h wherever those can roll them."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from libc.stdint cimport int32_t, uint16_t, uint64_t
from libc.string cimport memcpy

from affray.fastcore.dice.code import rolling_fields

include "fastcore/base/bits.pxi"
include "fastcore/base/streams.pxi"
include "fastcore/model/dice.pxd"
include "fastcore/dice/bursts.pxi"
include "fastcore/dice/code.pxi"
include "fastcore/dice/terms.pxi"
include "fastcore/dice/singly.pxi"


cdef extern from "dice/lanes.h" nogil:
    enum:
        LANES
        LANE_GENERATORS
        LANE_TERMS
        LANE_KEPT

    ctypedef struct LaneState:
        uint64_t a[LANE_GENERATORS]
        uint64_t b[LANE_GENERATORS]
        uint64_t c[LANE_GENERATORS]
        uint64_t counter[LANE_GENERATORS]

    ctypedef struct LaneTerm:
        int pairs
        int singles
        int keep
        int sign
        uint16_t sides
        uint16_t surplus
        uint16_t pair_surplus

    ctypedef struct LaneDice:
        int32_t base
        int term_count
        LaneTerm terms[LANE_TERMS]

    ctypedef struct LaneBurst:
        int rolls
        int misses
        uint16_t attack_sides
        uint16_t rounds_sides
        uint16_t pair_surplus

    ctypedef void (*LaneKernel)(LaneState*, const LaneDice*, const LaneBurst*, void*, size_t, bint) noexcept nogil

    void portable_fill(LaneState*, const LaneDice*, const LaneBurst*, void*, size_t, bint) noexcept
    void portable_next(LaneState*)
    LaneKernel lanes_avx2_kernel()


cdef enum:
    WORDS = 1 << 16
    MOST_PAIRED_SIDES = 12  # Pairs of larger dice are refused too often to gain. Part of what a seed promises.
    WARM_UP = 12  # The steps that SFC64 discards after seeding.
    STEPS_BETWEEN_SIGNALS = 1 << 20  # Some milliseconds of work, after which Ctrl-C is heard.

cdef LaneKernel AVX2_KERNEL = lanes_avx2_kernel()

HAS_AVX2 = AVX2_KERNEL != NULL
MOST_FLOTTO_ROUNDS = FLOTTO_ROLLS * (FLOTTO_ROUNDS_DIE - 1)


def expand_seed(Stream seed):
    """The `words` that start the generators: three for each."""
    return [next_bits(&seed) for _ in range(3 * LANE_GENERATORS)]


def fill_rolls(out, words, dice, *, bint portable=False):
    """Fill `out`, an array of int16 or int32 that every total fits, with rolls of `dice`."""
    if dice.plain_terms is None:
        fill_by_code(out, words, dice, NULL)
        return
    cdef LaneDice packed = pack(dice, 0)
    fill(out, words, &packed, NULL, portable)


def fill_flotto(out, words, damage, int bonus, int ac, int soak, *, bint portable=False):
    """Fill `out` with the damage of whole bursts. Its type must also fit any one roll of `damage` less `soak`."""
    cdef BulkBurst single = BulkBurst(lowest_hitting_face(bonus, ac), soak)
    if damage.plain_terms is None:
        fill_by_code(out, words, damage, &single)
        return
    cdef LaneDice packed = pack(damage, -soak)
    cdef LaneBurst burst
    burst.rolls = FLOTTO_ROLLS
    burst.misses = lowest_hitting_face(bonus, ac) - 1
    burst.attack_sides = 20
    burst.rounds_sides = FLOTTO_ROUNDS_DIE
    burst.pair_surplus = WORDS % (burst.attack_sides * burst.rounds_sides)
    fill(out, words, &packed, &burst, portable)


cdef LaneTerm pack_term(int count, uint16_t sides, int keep, int sign) except *:
    if count < 1 or sides < 1 or not -min(count, LANE_KEPT) <= keep <= min(count, LANE_KEPT):
        raise ValueError("a term that the lanes cannot roll")
    cdef int pairs = count // 2 if sides <= MOST_PAIRED_SIDES and not keep else 0
    return LaneTerm(pairs, count - 2 * pairs, keep, sign, sides, WORDS % sides, WORDS % (sides * sides) if pairs else 0)


cdef LaneDice pack(dice, int modifier) except *:
    cdef LaneDice packed
    terms = tuple(dice.terms)
    if len(terms) > LANE_TERMS:
        raise ValueError("more terms than the lanes can roll")
    packed.term_count = len(terms)
    base = dice.constant + modifier
    for index, term in enumerate(terms):
        packed.terms[index] = pack_term(term.count, term.sides, term.keep, term.sign)
        base += term.sign * term.kept
    packed.base = base
    return packed


cdef LaneState seeded(words) except *:
    cdef LaneState state
    cdef int index
    for index in range(LANE_GENERATORS):
        state.a[index] = words[3 * index]
        state.b[index] = words[3 * index + 1]
        state.c[index] = words[3 * index + 2]
        state.counter[index] = 1
    for _ in range(WARM_UP):
        portable_next(&state)
    return state


cdef Py_ssize_t steps_per_block(const LaneDice* dice, const LaneBurst* burst) noexcept nogil:
    """A rough upper bound on the work."""
    cdef Py_ssize_t steps = 1
    cdef int index
    for index in range(dice.term_count):
        steps += dice.terms[index].pairs + dice.terms[index].singles * (1 + magnitude(dice.terms[index].keep))
    return steps * burst.rolls * burst.rounds_sides if burst else steps


cdef view_of(out):
    view = memoryview(out)
    if view.itemsize not in (2, 4) or view.readonly or not view.c_contiguous:
        raise ValueError("the lanes write to contiguous arrays of int16 or int32")
    return view


cdef int fill_by_code(out, words, dice, const BulkBurst* burst) except -1:
    if dice.names:
        raise ValueError("a formula with names cannot be rolled in bulk")
    view = view_of(out)
    cdef void* start = PyMemoryView_GET_BUFFER(view).buf
    return fill_singly(start, view.nbytes // view.itemsize, view.itemsize == 4, words[0], rolling_fields(dice), burst)


cdef int fill(out, words, const LaneDice* dice, const LaneBurst* burst, bint portable) except -1:
    view = view_of(out)
    cdef bint wide = view.itemsize == 4
    cdef char* start = <char*>PyMemoryView_GET_BUFFER(view).buf
    cdef char* end = start + PyMemoryView_GET_BUFFER(view).len
    cdef Py_ssize_t block_bytes = LANES * view.itemsize
    cdef LaneKernel kernel = AVX2_KERNEL if AVX2_KERNEL != NULL and not portable else portable_fill
    cdef LaneState state = seeded(words)
    cdef Py_ssize_t blocks, most_blocks = 1 + STEPS_BETWEEN_SIGNALS // steps_per_block(dice, burst)
    while end - start >= block_bytes:
        blocks = min(most_blocks, (end - start) // block_bytes)
        with nogil:
            kernel(&state, dice, burst, start, blocks, wide)
        start += blocks * block_bytes
        PyErr_CheckSignals()

    # The last block is rolled whole, which is what makes a shorter array a prefix of a longer one.
    cdef int32_t last[LANES]
    if start < end:
        kernel(&state, dice, burst, last, 1, wide)
        memcpy(start, last, end - start)
    return 0
