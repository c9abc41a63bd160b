import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.clustering import medoids
from footpath.algorithms.clustering.distance import FAR, LANES, distances
from footpath.algorithms.clustering.medoids import k_medoids, most_central
from footpath.algorithms.clustering.swapping import swap
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.simulator import simulate, topology
from tests.algorithms.clustering import plain
from tests.algorithms.clustering.plain import visit_lists


def matrix_of(rows, columns):
    return [[plain.distance(row, column) for column in columns] for row in rows]


@given(visit_lists(3, 70, 5, shortest=0), visit_lists(4, 70, 5, shortest=0))
def test_distances_equal_the_plain_table(rows, columns):
    assert distances(Ragged.of(rows), Ragged.of(columns)).tolist() == matrix_of(rows, columns)


def test_distances_hold_across_words_and_lanes():
    random = np.random.default_rng(0)
    rows = [random.integers(3, size=length % 67).tolist() for length in range(LANES + 9)]
    columns = [rows[16], rows[33], rows[64], [0] * 50]
    assert distances(Ragged.of(rows), Ragged.of(columns)).tolist() == matrix_of(rows, columns)


@given(visit_lists(), st.integers(1, 5))
def test_swaps_equal_plain_pam(visits, k):
    matrix, weights = matrix_of(visits, visits), [1 + sum(visit) % 3 for visit in visits]
    chosen = np.arange(min(k, len(visits)))
    expected = plain.pam(matrix, weights, chosen.tolist())
    swap(np.array(matrix, np.uint16), np.array(weights), chosen)
    assert chosen.tolist() == expected


@given(visit_lists(), st.integers(1, 5))
def test_no_swap_improves_a_clustering(visits, k):
    found, matrix = k_medoids(Ragged.of(visits), k), matrix_of(visits, visits)
    chosen = found.medoids.tolist()
    assert len(chosen) == min(k, len(set(map(tuple, visits))))
    assert plain.pam(matrix, [1] * len(visits), chosen) == chosen
    assert found.distances.sum() == plain.loss(matrix, [1] * len(visits), chosen)
    assert [matrix[chosen[label]][visit] for visit, label in enumerate(found.labels)] == list(
        found.distances
    )


@given(visit_lists())
def test_the_order_of_visits_does_not_matter(visits):
    forwards, backwards = (k_medoids(Ragged.of(order), 3) for order in (visits, visits[::-1]))
    assert forwards.labels.tolist() == backwards.labels[::-1].tolist()


@pytest.mark.parametrize("limits", [{"CANDIDATES": 200}, {"SAMPLE": 1500}])
def test_shortcuts_lose_little(monkeypatch, limits):
    simulated, _ = simulate(topology(60, favourites=1.5), 3000)
    visits = Ragged(simulated.offsets, simulated.pages)
    monkeypatch.setattr(medoids, "CANDIDATES", len(visits))
    whole = k_medoids(visits, 10).distances.sum() / FAR
    for name, value in limits.items():
        monkeypatch.setattr(medoids, name, value)
    assert k_medoids(visits, 10).distances.sum() / FAR < 1.02 * whole


def test_the_most_central_visit():
    assert most_central(Ragged.of([[1, 2], [9], [1, 2, 3], [1, 2, 3, 4]])) == 2
