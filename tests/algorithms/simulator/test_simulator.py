import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.algorithms.simulator import Behaviour, Topology, simulate, topology
from footpath.algorithms.simulator.walking import CLICK, CLICK_BEHIND, CLICK_EARLIER, JUMP, walk


def plain_walk(links, starts, steps):
    """The paper's surfer, one step at a time: {step: (page requested, step it came from)}."""
    log, current = {}, None
    for step, (move, link_die, back_die, cached) in enumerate(steps):
        source = None if move == JUMP else current
        earlier = []
        if source is not None and move == CLICK_BEHIND:
            view = current
            while (view := log[view][1]) is not None:
                earlier.append(view)
        elif source is not None and (move == CLICK_EARLIER or not links[log[source][0]]):
            earlier = [view for view in reversed(log) if view != current]
        if earlier:
            source = earlier[int(back_die * len(earlier))]
        choices = starts if source is None else links[log[source][0]]
        if not choices:
            continue
        page = choices[int(link_die * len(choices))]
        seen = [view for view in log if log[view][0] == page]
        if seen and (cached or seen[-1] == max(log)):
            current = seen[-1]
        else:
            log[step], current = (page, source), step
    return log


dice = st.integers(0, 63).map(lambda n: n / 64)
step = st.tuples(
    st.sampled_from([JUMP, CLICK, CLICK_EARLIER, CLICK_BEHIND]), dice, dice, st.booleans()
)


@given(
    links=st.lists(st.lists(st.integers(0, 5), unique=True), min_size=6, max_size=6),
    steps=st.lists(step, min_size=1, max_size=25),
)
def test_walk_equals_its_plain_twin_for_each_of_two_visitors(links, steps):
    rows = Ragged.of([*links, [0, 1]], np.int32)
    pages, parents = walk(
        rows.offsets,
        rows.values,
        np.arange(len(rows.values) + 1.0)[None],
        np.zeros(2, np.int64),
        np.arange(3) * len(steps),
        *map(np.array, zip(*steps * 2, strict=True)),
        1.0,
    )
    for first in (0, len(steps)):
        assert plain_walk(links, [0, 1], steps) == {
            at - first: (pages[at], None if parents[at] < 0 else parents[at] - first)
            for at in range(first, first + len(steps))
            if pages[at] >= 0
        }


def children_of(truth):
    return row_of_each(truth.parent_offsets)


@pytest.mark.parametrize("shared", [0, 0.4])
def test_true_paths_follow_links_forward_in_time_within_a_visit(shared):
    site = topology(80, sections=3, favourites=1)
    visits, truth = simulate(site, 500, Behaviour(shared=shared, back_button=0.5, cache=0.7))
    children, visit_of = children_of(truth), row_of_each(visits.offsets)
    followed = set(zip(visits.pages[truth.parents], visits.pages[children], strict=True))
    assert followed <= set(zip(site.sources, site.targets, strict=True))
    assert (visits.times[truth.parents] < visits.times[children]).all()
    assert (visit_of[truth.parents] == visit_of[children]).all()
    assert (visits.referrers[children] == visits.pages[truth.parents]).all()
    gaps = np.diff(visits.times)[np.diff(visit_of) == 0]
    assert gaps.min() >= 0 and gaps.max() < 1800
    assert len(visits) == pytest.approx(500 * (1 - shared), rel=0.1)


def test_the_cache_hides_every_repeat_view():
    visits, _ = simulate(topology(10), 300)
    assert all(len(set(row)) == len(row) for row in Ragged(visits.offsets, visits.pages).tolist())


def test_moves_have_the_probabilities_asked_for():
    site = topology(20_000, 30, start_share=0.5)
    visits, truth = simulate(site, 5000, Behaviour(stp=0.1, nip=0.2, lpp=0, lpc=0.7))
    assert visits.lengths.mean() == pytest.approx(10, rel=0.06)
    assert len(truth.parents) / (len(visits.pages) - 5000) == pytest.approx(7 / 9, abs=0.02)


def test_reach_sets_how_far_back_visitors_go():
    def mean_distance(reach):
        _, truth = simulate(topology(), 1000, Behaviour.of_ratios(0.1, 2, reach=reach))
        return (children_of(truth) - truth.parents).mean()

    assert mean_distance(0) < mean_distance(0.6) < mean_distance(1)


def test_groups_keep_to_their_sections():
    def share_staying(interest):
        site = topology(200, sections=4)
        visits, truth = simulate(site, 1000, Behaviour(interest=interest))
        sections = site.sections[visits.pages]
        return (sections[truth.parents] == sections[children_of(truth)]).mean()

    assert 1 - share_staying(20) < (1 - share_staying(1)) / 2


def test_a_given_graph_keeps_its_ids_and_counts_repeats_as_weight():
    site = Topology.of_links(np.array([-7] * 4), np.array([50, 50, 50, 9]), np.array([-7]))
    visits, _ = simulate(site, 4000, Behaviour(stp=1, nip=0, lpp=0, lpc=1))
    seconds = visits.page_ids[visits.pages[visits.offsets[:-1][visits.lengths > 1] + 1]]
    assert (seconds == 50).mean() == pytest.approx(0.75, abs=0.03)


def test_topology_has_the_mean_degree_asked_for_and_a_heavy_tail():
    site = topology(1000)
    in_degrees = np.bincount(site.targets, minlength=1000)
    assert len(site.sources) / 1000 == pytest.approx(7.2, rel=0.05)
    assert in_degrees[1:].min() >= 1
    assert in_degrees.max() > 30 * np.median(in_degrees)


def test_a_seed_fixes_the_outcome():
    first, again, other = (simulate(topology(), 50, seed=seed)[0] for seed in (1, 1, 2))
    assert first.pages.tolist() == again.pages.tolist() != other.pages.tolist()
