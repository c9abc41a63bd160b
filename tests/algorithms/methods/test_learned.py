from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.methods import fit, reconstruct
from footpath.algorithms.methods.learned import edges
from footpath.algorithms.mining.apriori import count, mine
from footpath.algorithms.ragged import row_of_each
from footpath.algorithms.scoring import score
from footpath.algorithms.simulator import Behaviour, simulate, topology
from footpath.algorithms.visits import Visits
from tests.algorithms.methods.plain import arrays_of, link_sets, links_of, paths_of, visit_lists


def learned(visits, links=None):
    return reconstruct(fit("learned", visits, links), visits)


def accuracy(graph, truth):
    return score(mine(truth, 0.0025).maximal(), mine(graph, 0.0025).maximal()).accuracy


def edges_of(graph):
    children = row_of_each(graph.parent_offsets)
    ends = (graph.page_ids[graph.pages[nodes]].tolist() for nodes in (graph.parents, children))
    return list(zip(*ends, graph.weights.tolist(), strict=True))


@pytest.mark.parametrize(
    ("favourites", "behaviour"),
    [
        (0, Behaviour()),
        (1.5, Behaviour(lpp=0.4, lpc=0.45, back_button=1, reach=0.5)),
        (1, Behaviour(cache=0, shared=0.1)),
    ],
    ids=["the paper's", "back button", "no cache, shared addresses"],
)
def test_with_or_without_links_it_halves_the_error_of_smart_sra(favourites, behaviour):
    site = topology(200, favourites=favourites)
    visits, truth = simulate(site, 4000, behaviour)
    visits = visits.without_referrers()
    rival = accuracy(reconstruct(fit("smart-sra", visits, site.links), visits), truth)
    for links in site.links, None:
        assert 1 - accuracy(learned(visits, links), truth) < (1 - rival) / 2


def test_weights_are_probabilities():
    visits, truth = simulate(topology(100, favourites=1), 3000)
    graph = learned(visits.without_referrers())
    true_parents = np.full(len(visits.pages), -1)
    true_parents[row_of_each(truth.parent_offsets)] = truth.parents
    right = graph.parents == true_parents[row_of_each(graph.parent_offsets)]
    bins = np.minimum(graph.weights * 5, 4).astype(int)
    errors = np.bincount(bins, right - graph.weights) / np.bincount(bins)
    assert np.abs(errors).max() < 0.06


@given(visit_lists, visit_lists, st.none() | link_sets.map(links_of), st.booleans())
def test_any_sample_gives_any_visits_a_sound_graph(sample, visits, links, blind):
    sample, visits = arrays_of(sample), arrays_of(sample + visits)
    if blind:
        sample = sample.without_referrers()
    graph = reconstruct(fit("learned", sample, links), visits)
    children = row_of_each(graph.parent_offsets)
    assert graph.pages[~graph.inferred].tolist() == visits.pages.tolist()
    assert (graph.parents < children).all()
    assert (graph.parents >= graph.offsets[row_of_each(graph.offsets)][children]).all()
    assert ((graph.weights > 0) & (graph.weights <= 1)).all()
    assert (np.bincount(children, graph.weights) < 1.0001).all()


def test_a_visit_is_reconstructed_alike_in_any_order_and_company():
    visits = simulate(topology(60), 500)[0].without_referrers()
    shuffled = visits.take(np.random.default_rng(0).permutation(len(visits)))
    some = np.argsort(visits.draws)[:40]
    apart = reconstruct(fit("learned", shuffled), visits.sample(40))
    assert edges_of(apart) == edges_of(learned(visits).take(some))


def test_one_crawler_does_not_change_a_small_sites_habits():
    people = simulate(topology(60), 100)[0].without_referrers()
    with_crawler = Visits.concat([people, Visits.of([range(500)])])
    assert edges_of(reconstruct(fit("learned", with_crawler), people)) == edges_of(learned(people))


def test_with_nothing_to_learn_from_pages_follow_each_other():
    visits = Visits.of([[0, 1, 2, 3]])
    assert paths_of(learned(visits)) == [{(0, 1, 2, 3)}]
    assert paths_of(reconstruct(fit("learned", Visits.of([])), visits)) == [{(0, 1, 2, 3)}]


def test_given_links_are_the_only_ones_between_the_pages_that_they_name():
    visits = Visits.of([[0, 1, 2, 7]] * 30, [range(n, n + 4) for n in range(30)])
    paths = paths_of(learned(visits, links_of([(0, 1), (0, 2)])))
    assert paths == [{(0, 1), (0, 2, 7)}] * 30


def test_visits_with_referrers_teach_those_without():
    told = [[-2, 0, 0]] * 40
    visits = Visits.of([[0, 1, 2]] * 41, referrers=[*told, [-1, -1, -1]])
    assert paths_of(learned(visits))[-1] == {(0, 1), (0, 2)}
    assert paths_of(learned(visits.without_referrers()))[-1] == {(0, 1, 2)}


@pytest.mark.parametrize("method", ["learned", "smart-sra"])
def test_patterns_are_counted_exactly_in_a_long_visit_where_all_pages_link(method):
    visits = replace(Visits.of([range(500)]), times=np.arange(500))
    graph = reconstruct(fit(method, visits, links_of(permutations(range(500), 2))), visits)
    assert len(graph.parents) < 2000
    weights = {(source, target): weight for source, target, weight in edges_of(graph)}
    run = np.prod([weights[page, page + 1] for page in range(200, 204)])
    assert count(graph, [range(200, 205), [7, 3]]) == pytest.approx([run, 0], abs=1e-4)
    assert paths_of(graph) == [{tuple(range(500))}]


def test_batches_change_nothing(monkeypatch):
    visits = simulate(topology(60), 300)[0].without_referrers()
    whole = learned(visits)
    monkeypatch.setattr(edges, "BATCH_SLOTS", 500)
    assert edges_of(learned(visits)) == edges_of(whole)


def test_a_robots_endless_visit_loses_one_edge_for_each_piece():
    visits = Visits.of([range(25_000)])
    assert len(paths_of(learned(visits))[0]) == 3
