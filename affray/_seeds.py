"""Seeds: what one may be, and where one comes from when none is given."""

import os

from affray.fastcore.numbers import whole_number

MAX_SEED = 2**64 - 1


def resolve_seed(seed: int | None) -> int:
    """The seed itself, or for None a fresh one of at most ten digits, which is short enough to retype.

    Raises AffrayError unless it is a whole number from 0 to 2**64 - 1.
    """
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return whole_number("seed", seed, 0, MAX_SEED)
