"""Sequential Apriori as Smart Miner's Algorithm 2 has it, with support counted in visits.

A visit is a list of nodes, and a node is (page, {parent's place: weight}).
"""

from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.reconstruction import Reconstruction


def weight_in(visit, pattern):
    def ending_at(place, pattern):
        page, parents = visit[place]
        if page != pattern[-1] or len(pattern) == 1:
            return float(page == pattern[-1])
        return max((w * ending_at(p, pattern[:-1]) for p, w in parents.items()), default=0)

    return max((ending_at(place, pattern) for place in range(len(visit))), default=0)


def sequential_apriori(visits, min_support, min_visits=1):
    """Each frequent pattern's visits, and the maximal patterns."""
    pages = {page for visit in visits for page, _ in visit}
    frequent, maximal, level = {}, set(), [()]
    while level:
        candidates, level = [(*pattern, page) for pattern in level for page in pages], []
        for candidate in candidates:
            count = int(sum(weight_in(visit, candidate) for visit in visits) + 0.5)
            if count > Fraction(str(min_support)) * len(visits) and count >= min_visits:
                frequent[candidate] = count
                level.append(candidate)
                maximal = (maximal | {candidate}) - {candidate[:-1], candidate[1:]}
    return frequent, maximal


def chain(*pages):
    return [(page, {place - 1: 1} if place else {}) for place, page in enumerate(pages)]


@st.composite
def visits(draw, pages=4):
    """Any small graph. Its weights multiply without rounding."""
    nodes = []
    for place in range(draw(st.integers(1, 7))):
        parents = (
            st.dictionaries(
                st.integers(0, place - 1), st.sampled_from([1, 1, 0.5, 0.75]), max_size=3
            )
            if place
            else st.just({})
        )
        nodes.append((draw(st.integers(0, pages - 1)), draw(parents)))
    return nodes


def graph_of(visits):
    offsets = offsets_of([len(visit) for visit in visits])
    nodes = [(*node, offsets[n]) for n, visit in enumerate(visits) for node in visit]
    page_ids, codes = np.unique(np.array([node[0] for node in nodes], int), return_inverse=True)
    return Reconstruction(
        offsets=offsets,
        pages=codes.astype(np.int32),
        inferred=np.zeros(len(nodes), bool),
        parent_offsets=offsets_of([len(parents) for _, parents, _ in nodes]),
        parents=np.array([first + p for _, parents, first in nodes for p in parents], np.int32),
        weights=np.array([w for _, parents, _ in nodes for w in parents.values()], np.float32),
        page_ids=page_ids,
    )
