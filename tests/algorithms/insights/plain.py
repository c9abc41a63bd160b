"""Small weighted graphs, and their walks listed one by one."""

import math

import numpy as np
from hypothesis import strategies as st

from footpath.algorithms.insights.marks import BACK, ENTRY, EXIT
from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.algorithms.reconstruction import Reconstruction

PAGES = range(4)


@st.composite
def _visit(draw, weights):
    """A list of (page, {parent: weight})."""
    return [
        (
            draw(st.sampled_from(PAGES)),
            draw(st.dictionaries(st.integers(0, view - 1), st.sampled_from(weights), max_size=2))
            if view
            else {},
        )
        for view in range(draw(st.integers(1, 6)))
    ]


def visits(*weights):
    return st.lists(_visit(weights), max_size=6)


def graph_of(visits):
    offsets = offsets_of([len(visit) for visit in visits])
    views = [
        (start, *view) for start, visit in zip(offsets, visits, strict=False) for view in visit
    ]
    parents = Ragged.of([[start + each for each in came] for start, _, came in views], np.int32)
    return Reconstruction(
        offsets=offsets,
        pages=np.array([page for _, page, _ in views], np.int32),
        inferred=np.zeros(len(views), bool),
        parent_offsets=parents.offsets,
        parents=parents.values,
        weights=np.array([weight for *_, came in views for weight in came.values()], np.float32),
        page_ids=np.array(PAGES),
    )


def walks(visit):
    """Every (pages, weight), with and without the marks at its ends."""

    def ending_at(view):
        page, came = visit[view]
        yield (page,), 1
        yield (ENTRY, page), max(0, 1 - sum(came.values()))
        for parent, weight in came.items():
            yield from (((*run, page), before * weight) for run, before in ending_at(parent))

    for view in range(len(visit)):
        dead_end = math.prod(1 - came.get(view, 0) for _, came in visit)
        mark, chance = (EXIT, 1) if view == len(visit) - 1 else (BACK, dead_end)
        for run, weight in ending_at(view):
            yield run, weight
            yield (*run, mark), weight * chance
