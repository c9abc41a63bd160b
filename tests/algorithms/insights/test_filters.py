import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from footpath.algorithms.insights.filters import PathFilter, count_matches
from footpath.algorithms.insights.marks import BACK, ENTRY, EXIT
from tests.algorithms.insights import plain

choices = st.lists(st.sampled_from(plain.PAGES), max_size=2).map(np.array)
optional = st.none() | choices


def matches(wanted, run):
    pages = [page for page in run if page in plain.PAGES]
    whole = wanted.avoids is not None
    starts = (
        run[0] == ENTRY or not whole if wanted.starts_at is None else pages[0] in wanted.starts_at
    )
    ends = (
        run[-1] in (BACK, EXIT) or not whole
        if wanted.ends_at is None
        else pages[-1] in wanted.ends_at
    )
    rest = iter(pages)
    passes = all(any(page in choice for page in rest) for choice in wanted.through)
    return starts and ends and passes and not (whole and np.isin(pages, wanted.avoids).any())


@settings(max_examples=200)
@given(
    plain.visits(1),
    st.builds(PathFilter, optional, st.lists(choices, max_size=2), optional, optional),
)
def test_it_equals_a_search_of_every_walk(visits, wanted):
    expected = sum(
        any(weight and matches(wanted, run) for run, weight in plain.walks(visit))
        for visit in visits
    )
    assert count_matches(wanted, plain.graph_of(visits)) == expected


def test_an_unsure_visit_counts_by_its_chance_of_matching():
    graph = plain.graph_of([[(0, {}), (1, {0: 1}), (2, {0: 1}), (3, {1: 0.25, 2: 0.75})]])
    assert count_matches(PathFilter(ends_at=np.array([3]), avoids=np.array([2])), graph) == 0.25
    assert count_matches(PathFilter(starts_at=np.array([0]), ends_at=np.array([3])), graph) == 1
