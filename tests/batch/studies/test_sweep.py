import csv

import numpy as np
import pyarrow.parquet
import pytest

import affray
from affray import AffrayError

AC, TO_HIT = "creatures.mark.ac", "weapons.dart.to_hit"


def test_each_point_of_a_sweep_is_that_simulation(wager):
    result = affray.sweep(wager(), {AC: np.array([8, 12]), TO_HIT: range(3)}, 500, seed=5)
    assert [tuple(point.values.values()) for point in result.points] == [(a, b) for a in (8, 12) for b in range(3)]
    for point in result.points:
        alone = affray.simulate(wager(point.values[TO_HIT], point.values[AC]), 500, seed=5)
        assert point.simulation.digest == alone.digest


@pytest.mark.parametrize(
    ("axes", "cause"),
    [
        ({}, "one or two paths"),
        ({AC: []}, "no values"),
        ({AC: "12"}, "list or a range"),
        ({AC: range(10**12)}, "at most 2,500"),
        ({"creatures.mark.hp": [3, 0]}, "hp"),
        ({"creatures.mrak.hp": [3]}, "mark"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_battle(wager, axes, cause):
    with pytest.raises(AffrayError, match=cause):
        affray.sweep(wager(), axes, progress=lambda _: pytest.fail("a battle was played"))


@pytest.mark.parametrize("values", [[1, 2**63], [-(2**63) - 1, 2**200]])
def test_numbers_beyond_64_bits_keep_their_digits(values, brawl, tmp_path):
    for name in ("rows.parquet", "rows.csv"):
        for battles in (1, 2):
            affray.sweep(brawl, {"meta.id": values}, battles, seed=1, out=tmp_path / name)
    expected = [str(value) for value in values] * 2
    assert pyarrow.parquet.read_table(tmp_path / "rows.parquet")["meta.id"].to_pylist() == expected
    with (tmp_path / "rows.csv").open() as stream:
        assert [row["meta.id"] for row in csv.DictReader(stream)] == expected


@pytest.mark.parametrize("values", [[2**300], [float("nan")], ["\ud800"], b"ab", np.array(3)])
def test_values_that_no_file_could_hold_are_refused_by_their_path(values, brawl):
    with pytest.raises(affray.AffrayError, match=r"meta\.id"):
        affray.sweep(brawl, {"meta.id": values}, 1)
