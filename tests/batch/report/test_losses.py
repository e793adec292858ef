from hypothesis import given
from hypothesis import strategies as st

from affray._batch.report.losses import SMALL_TEAM, histogram
from affray._batch.statistics.intervals import Estimate
from affray._batch.statistics.losses import Losses, Toll


@given(st.data(), st.sampled_from([0, 1, 4, 10, 11, 12, 57, 20_000]), st.integers(5, 13))
def test_each_battle_is_in_the_column_that_is_labelled_for_it(data, fielded, most):
    numbers = st.integers(0, fielded + 2) | st.sampled_from([0, fielded])  # A host can spawn more.
    counts = data.draw(st.dictionaries(numbers, st.integers(1, 9), min_size=1))
    toll = Toll(0, Estimate(0, 0, 0), counts)
    labels, shares = histogram(Losses(fielded, toll, toll, toll, toll, Estimate(0, 0, 0), {}), most)
    assert len(labels) <= max(most, SMALL_TEAM + 1)
    ends = [[int(end.replace(",", "")) for end in label.split("–")] for label in labels]
    battles = [sum(count for lost, count in counts.items() if each[0] <= lost <= each[-1]) for each in ends]
    assert sum(battles) == sum(counts.values())
    assert shares["fall"] == [each / sum(battles) for each in battles]
    assert 0 not in counts or labels[0] == "0"
