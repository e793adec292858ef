import random

import numpy as np

from affray._batch.studies.search import Search


def test_the_search_finds_a_crossing_through_noise():
    chance = random.Random(1)
    for _ in range(200):
        centre, slope = chance.randrange(-90, 90) + 0.5, chance.choice((-0.2, 0.2))
        noise = np.random.default_rng(chance.getrandbits(32))

        def trial(number, first, stop, centre=centre, slope=slope, noise=noise):
            return int(noise.binomial(stop - first, 1 / (1 + np.exp(slope * (number - centre)))))

        search = Search(trial, lambda number: number >= -95, 0.5, 20_000)
        assert search.bracket(0, -500, 500) == (centre - 0.5, centre + 0.5)
        assert min(search.counts) >= -95
