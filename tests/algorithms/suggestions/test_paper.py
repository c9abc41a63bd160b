from fractions import Fraction

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.clustering.distance import FAR
from footpath.algorithms.clustering.medoids import k_medoids
from footpath.algorithms.ragged import Ragged
from footpath.algorithms.suggestions.paper import Clusters
from tests.algorithms.clustering.plain import distance, visit_lists

PAGES = 10
AS_THEY_ARE = np.arange(PAGES)
IN_PAIRS = AS_THEY_ARE // 2


def spade(visits):
    """Every sequence that half of the visits hold, by temporal joins of id-lists (Zaki, 2001)."""

    def frequent(lists):
        return {
            sequence: ids
            for sequence, ids in lists.items()
            if 2 * len({visit for visit, _ in ids}) >= len(visits)
        }

    def join(earlier, later):
        return {(v, time) for v, time in later if any(v == w and t < time for w, t in earlier)}

    def grow(family):
        for sequence, ids in family.items():
            yield sequence
            joined = {(*sequence, other[-1]): join(ids, more) for other, more in family.items()}
            yield from grow(frequent(joined))

    atoms = {}
    for number, visit in enumerate(visits):
        for time, page in enumerate(visit):
            atoms.setdefault((page,), set()).add((number, time))
    return list(grow(frequent(atoms)))


def plain_links(visits, to_cluster, to_match, k, seen):
    general = [to_cluster[visit].tolist() for visit in visits]
    labels = k_medoids(Ragged.of(general), k).labels
    clusters = []
    for label in sorted(set(labels)):
        members = np.flatnonzero(labels == label)
        kept = [
            visits[one]
            for one in members
            if any(
                distance(general[one], general[other]) < FAR for other in members if other != one
            )
        ]
        clusters += [kept] if kept else []

    def linkage(cluster):
        total = sum(distance(list(to_match[seen]), list(to_match[visit])) for visit in cluster)
        return Fraction(total, len(cluster))

    sequences = spade(min(clusters, key=linkage)) if clusters else []
    return sorted({page for sequence in sequences for page in sequence})


@given(
    visit_lists(PAGES, 5),
    visit_lists(PAGES, 4, 3),
    st.sampled_from([(AS_THEY_ARE, AS_THEY_ARE), (IN_PAIRS, AS_THEY_ARE), (IN_PAIRS, IN_PAIRS)]),
    st.integers(1, 4),
)
def test_proposals_equal_the_papers_steps_done_plainly(visits, beginnings, generalisations, k):
    links, _ = Clusters.fit(Ragged.of(visits), *generalisations, k).propose(Ragged.of(beginnings))
    expected = [plain_links(visits, *generalisations, k, seen) for seen in beginnings]
    assert list(map(sorted, links.tolist())) == expected


def test_outliers_do_not_dilute_support():
    visits = Ragged.of([[0, 1], [0, 1], [0, 2], [5], [6], [7], [8]])
    links, supports = Clusters.fit(visits, AS_THEY_ARE, AS_THEY_ARE, 1).propose(Ragged.of([[0]]))
    assert links.tolist() == [[0, 1]]
    assert np.allclose(supports.values, [1, 2 / 3])


def test_no_visits_propose_nothing():
    clusters = Clusters.fit(Ragged.of([]), AS_THEY_ARE, AS_THEY_ARE)
    assert clusters.propose(Ragged.of([[1], []]))[0].tolist() == [[], []]
