from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.algorithms.mining import window as module
from footpath.algorithms.mining.patterns import Patterns, least_weight
from footpath.algorithms.mining.tally import Tally
from footpath.algorithms.mining.window import Window
from tests.algorithms.mining.plain import chain, graph_of, sequential_apriori, visits

# Some of these days share a mark.
DAYS = st.sampled_from([0, 1, 2, 3, 4, 63, 64])
HOT_PATHS = st.builds(
    lambda pages, times: [chain(*pages)] * times,
    st.lists(st.integers(0, 6), min_size=2, max_size=6),
    st.integers(2, 9),
)
CHANGES = st.tuples(
    st.dictionaries(DAYS, st.none() | st.lists(visits(), max_size=5) | HOT_PATHS, max_size=3),
    st.sampled_from([0, 0.05, 0.2, 0.4]),
    st.integers(1, 5),
)


class Miner:
    """Holds a window's days and its tally, and notes which days are read."""

    def __init__(self):
        self.days, self.tally = {}, Tally()

    def change(self, changes, min_support, min_visits):
        """A day's visits add or replace it; None takes it out."""
        # The old form of a day goes under another number, as `leaving` may name any graph.
        old = {-1 - day: self.days[day] for day in changes if day in self.days}
        self.days = {day: v for day, v in (self.days | changes).items() if v is not None}
        self.read = []

        def load(days):
            self.read += days
            return [(day, graph_of((self.days | old)[day])) for day in days]

        sizes = {day: len(some) for day, some in self.days.items()}
        least = least_weight(sum(sizes.values()), min_support, min_visits)
        entering = [day for day in changes if day in self.days]
        self.tally = Window(sizes, least, load).update(self.tally, entering, list(old))
        return Patterns.of(self.tally, sum(sizes.values()), least)


@settings(max_examples=200)
@given(st.lists(CHANGES, min_size=1, max_size=8), st.sampled_from([1, 12, 10**6]))
def test_any_history_equals_plain_apriori(history, batch_nodes):
    miner = Miner()
    with patch.object(module, "BATCH_NODES", batch_nodes):
        for changes, *threshold in history:
            found = miner.change(changes, *threshold)
            everything = [visit for day in miner.days.values() for visit in day]
            assert (found.as_dict(), found.maximal()) == sequential_apriori(everything, *threshold)


def test_a_pattern_keeps_the_counts_of_days_when_it_was_rare():
    miner = Miner()
    for day in range(5):
        found = miner.change({day: [chain(1, 2, 3), *[chain(9)] * 9]}, 0, 5)
    assert found.as_dict()[1, 2, 3] == 5


def test_old_days_are_read_only_where_they_hold_what_has_risen():
    usual = [chain(1, 2, 3)] * 10
    miner = Miner()
    miner.change(dict.fromkeys(range(20), usual) | {7: [*usual, chain(5, 6, 7)]}, 0, 5)
    miner.change({20: usual}, 0, 5)
    assert miner.read == [20]
    found = miner.change({21: [chain(5, 6, 7, 8)] * 6}, 0, 5).as_dict()
    assert set(miner.read) == {7, 21}
    assert (found[5, 6, 7], found[5, 6, 7, 8]) == (7, 6)
