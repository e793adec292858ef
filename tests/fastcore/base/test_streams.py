from itertools import count, islice

import pytest

from affray.fastcore.core import child_stream, draw_below, draw_bits


def splitmix64(state):
    for step in count(1):
        z = (state + step * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def test_the_reference_vectors():
    assert draw_bits(0, 3) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert draw_bits(1234567, 5) == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]


@pytest.mark.parametrize("seed", [0, 1, 2**64 - 1])
def test_a_child_starts_at_its_parents_output(seed):
    assert [child_stream(seed, index) for index in range(50)] == list(islice(splitmix64(seed), 50))


@pytest.mark.parametrize("bound", [1, 6, 20, 10_000, 2**31 + 1, 3 * 2**30, 2**32 - 1])
def test_below_refuses_exactly_the_surplus(bound):
    products = ((bits >> 32) * bound for bits in splitmix64(7))
    fair = (product >> 32 for product in products if product % 2**32 >= 2**32 % bound)
    assert draw_below(7, bound, 500) == list(islice(fair, 500))
