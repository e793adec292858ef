"""The random streams of streams.pxd, for Python."""

from libc.stdint cimport uint32_t, uint64_t


def draw_bits(Stream stream, Py_ssize_t count):
    """The first 64-bit outputs of a stream."""
    return [next_bits(&stream) for _ in range(count)]


def draw_below(Stream stream, uint32_t bound, Py_ssize_t count):
    """The first numbers in 0..bound-1 of a stream."""
    if bound == 0:
        raise ValueError("no number is below 0")
    return [below(&stream, bound) for _ in range(count)]


def child_stream(Stream parent, uint64_t index):
    return substream(parent, index)
