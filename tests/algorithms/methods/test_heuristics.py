import numpy as np
from hypothesis import given, settings

from footpath.algorithms.methods import fit, infer_links, reconstruct
from footpath.algorithms.methods.navigation import MOST_BACKWARD_MOVES
from footpath.algorithms.methods.smart_sra import by_referrer
from footpath.algorithms.mining.apriori import mine
from footpath.algorithms.visits import Visits
from tests.algorithms.methods import plain
from tests.algorithms.methods.plain import arrays_of, link_sets, links_of, paths_of, visit_lists

FIGURE_1 = [(1, 13), (1, 20), (13, 34), (13, 49), (20, 23), (34, 23), (49, 23)]


def paths(method, visits, links=()):
    return paths_of(fit(method, visits, links_of(links)).paths(visits))


def test_table_1_gives_table_2():
    table_1 = Visits.of([[1, 20, 13, 49, 34, 23]], [[60 * t for t in (0, 6, 9, 12, 14, 15)]])
    assert paths("smart-sra", table_1, FIGURE_1) == [
        {(1, 13, 34, 23), (1, 13, 49, 23), (1, 20, 23)}
    ]


def test_a_view_is_a_parent_only_in_the_first_round_that_extends_it():
    assert paths("smart-sra", Visits.of([[0, 1, 2]]), [(0, 1), (1, 2), (0, 2)]) == [{(0, 1, 2)}]


@settings(max_examples=200)
@given(visit_lists, link_sets)
def test_methods_on_links_equal_their_twins(visits, links):
    def link(earlier, view):
        return (earlier.page, view.page) in links

    for method, twin in ("smart-sra", plain.smart_sra), ("navigation", plain.by_navigation):
        expected = [plain.pages_of(twin(visit, link)) for visit in visits]
        assert paths(method, arrays_of(visits), links) == expected


@given(visit_lists)
def test_the_referrer_form_of_smart_sra_equals_its_twin(visits):
    expected = [plain.smart_sra(visit, lambda e, view: view.referrer == e.page) for visit in visits]
    assert paths_of(by_referrer(arrays_of(visits))) == list(map(plain.pages_of, expected))


@given(visit_lists)
def test_the_time_heuristics_equal_their_twins(visits):
    for method, limit in ("duration", {"duration": 1800}), ("page-stay", {"page_stay": 600}):
        expected = [plain.pages_of(plain.by_time(visit, **limit)) for visit in visits]
        assert paths(method, arrays_of(visits)) == expected


def test_backward_moves_are_inferred_and_count_only_along_links():
    visits = Visits.of([[0, 1, 2, 3]])
    model = fit("navigation", visits, links_of([(0, 1), (1, 2), (0, 3), (1, 0)]))
    assert paths_of(model.paths(visits)) == [{(0, 1, 2, 1, 0, 3)}]
    graph = reconstruct(model, visits)
    assert graph.inferred.tolist() == [False, False, False, True, True, False]
    assert mine(graph, 0).maximal() == {(0, 1, 2), (1, 0, 3)}


def test_going_back_ever_further_does_not_double_the_path_each_time():
    visits = Visits.of([[*range(50), *range(99, 49, -1)]])
    links = links_of([(n, n + 1) for n in range(49)] + [(n, n + 50) for n in range(50)])
    graph = reconstruct(fit("navigation", visits, links), visits)
    assert 100 < len(graph.pages) < 100 * MOST_BACKWARD_MOVES


def test_links_are_transitions_that_recur_across_visitors():
    visits = Visits.of(
        [[0, 1, 1, 2], [0, 1, 1, 3, 4], [2, 3], [2, 3], [3, 4]],
        [[0, 1, 2, 3], [0, 1, 2, 3, 4], [0, 1], [0, 1], [0, 601]],
    )
    one_visitor_twice = Visits(**vars(visits) | {"visitors": np.array([1, 2, 3, 3, 4])})
    assert np.transpose(infer_links(one_visitor_twice)).tolist() == [[0, 1]]


def test_links_come_from_referrers_where_there_are_any():
    visits = Visits.of([[0, 1, 2], [0, 1, 2]], referrers=[[-2, 0, 0], [-1, 0, 2]])
    assert np.transpose(infer_links(visits)).tolist() == [[0, 1], [0, 2]]
