import numpy as np

from footpath.algorithms.methods import fit, reconstruct
from footpath.algorithms.methods.graphs import graph
from footpath.algorithms.methods.listing import MOST_PATHS, list_paths
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits
from tests.algorithms.methods.plain import links_of, paths_of


def test_each_distinct_path_is_listed_once_with_each_of_its_visits_once():
    listing = list_paths(Reconstruction.of_paths([[[1, 2], [1, 2], [2, 1]], [[3]], [[1, 2]]]))
    listed = sorted(zip(listing.pages.tolist(), listing.visits.tolist(), strict=True))
    assert listed == [([1, 2], [0, 2]), ([2, 1], [0]), ([3], [1])]
    assert not listing.capped.any()


def test_a_view_takes_its_likeliest_parent_unless_entering_is_likelier():
    weighted = graph(
        Visits.of([[0, 1, 2, 3]]),
        parent_offsets=np.array([0, 0, 1, 3, 4]),
        parents=np.array([0, 1, 0, 2]),
        weights=np.array([1, 0.3, 0.45, 0.4], np.float32),
    )
    assert paths_of(weighted) == [{(0, 1), (0, 2), (3,)}]


def test_exponentially_many_paths_are_capped_and_said_to_be():
    ladder = [(a, b) for a in range(198) for b in (a // 2 * 2 + 2, a // 2 * 2 + 3)]
    visits = Visits.of([range(200), [0, 2]])
    listing = list_paths(reconstruct(fit("smart-sra", visits, links_of(ladder)), visits))
    assert listing.visits.values[listing.capped].tolist() == [0] * MOST_PATHS
    assert listing.pages.take(~listing.capped).tolist() == [[0, 2]]
    assert {path[-1] for path in listing.pages.take(listing.capped).tolist()} == {198, 199}
