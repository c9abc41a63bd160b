import pytest
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.mining import patterns
from footpath.algorithms.mining.apriori import count, mine
from footpath.algorithms.mining.counting import TooManyPatternsError
from tests.algorithms.mining.plain import chain, graph_of, sequential_apriori, visits, weight_in


@given(
    st.lists(st.lists(visits(), max_size=6), max_size=3),
    st.sampled_from([0, 0.1, 0.25, 0.5]),
    st.integers(1, 3),
)
def test_equals_plain_apriori(parts, min_support, min_visits):
    found = mine([graph_of(part) for part in parts], min_support, min_visits)
    everything = [visit for part in parts for visit in part]
    assert (found.as_dict(), found.maximal()) == sequential_apriori(
        everything, min_support, min_visits
    )


@given(
    st.lists(visits(), max_size=5), st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=4))
)
def test_given_patterns_are_counted_exactly(some, given):
    expected = [sum(weight_in(visit, pattern) for visit in some) for pattern in given]
    assert count(graph_of(some), given) == expected


def test_support_must_be_above_the_threshold():
    graph = graph_of([chain(1)] * 29 + [chain(2)] * 30 + [chain(3)] * 41)
    assert mine(graph, 0.29).as_dict() == {(2,): 30, (3,): 41}


def test_confidence_and_lift():
    found = mine(graph_of([chain(1, 2)] * 3 + [chain(1), chain(2), *[chain(3)] * 5]), 0)
    row = list(found.as_dict()).index((1, 2))
    assert (found.support[row], found.confidence[row], found.lift[row]) == (0.3, 0.75, 0.75 / 0.4)


def test_patterns_are_counted_among_exponentially_many_paths():
    dense = graph_of([[(page, dict.fromkeys(range(page), 1)) for page in range(500)]])
    assert count(dense, [range(0, 500, 25), [3, 2], [0, 499]]) == [1, 0, 1]


def test_an_explosion_is_refused(monkeypatch):
    monkeypatch.setattr(patterns, "MOST_PATTERNS", 1000)
    dense = graph_of([[(page, dict.fromkeys(range(page), 1)) for page in range(40)]])
    with pytest.raises(TooManyPatternsError, match="over 1,000 patterns"):
        mine(dense, 0)
