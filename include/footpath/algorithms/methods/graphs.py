"""Turns what a method found about each view into a reconstruction."""

from dataclasses import replace

import numpy as np

from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.visits import Visits

NO_PARENT = -1


def graph(
    visits: Visits,
    parent_offsets: np.ndarray,
    parents: np.ndarray,
    weights: np.ndarray | None = None,
    inferred: np.ndarray | None = None,
) -> Reconstruction:
    """A node for each view. By default every edge is certain and every view was logged."""
    return Reconstruction(
        offsets=visits.offsets,
        pages=visits.pages,
        inferred=np.zeros(len(visits.pages), bool) if inferred is None else inferred,
        parent_offsets=parent_offsets,
        parents=parents.astype(np.int32),
        weights=np.ones(len(parents), np.float32) if weights is None else weights,
        page_ids=visits.page_ids,
    )


def forest(
    visits: Visits, parents: np.ndarray, inferred: np.ndarray | None = None
) -> Reconstruction:
    """From each view's one parent, or a negative number."""
    followed = parents >= 0
    return graph(visits, offsets_of(followed), parents[followed], inferred=inferred)


def chains(
    visits: Visits, starts: np.ndarray, inferred: np.ndarray | None = None
) -> Reconstruction:
    """Every view comes from the one before it, except those that start a path."""
    return forest(visits, np.where(starts, NO_PARENT, np.arange(len(starts)) - 1), inferred)


def with_edges(whole: Reconstruction, kept: np.ndarray) -> Reconstruction:
    """The same nodes, with only the edges under this mask."""
    return replace(
        whole,
        parent_offsets=offsets_of(kept)[whole.parent_offsets],
        parents=whole.parents[kept],
        weights=whole.weights[kept],
    )


def first_views(visits: Visits) -> np.ndarray:
    """Per view: whether it opens its visit."""
    firsts = np.zeros(len(visits.pages) + 1, bool)
    firsts[visits.offsets] = True
    return firsts[:-1]
