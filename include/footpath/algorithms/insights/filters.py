"""Counts the visits whose paths start at, pass through, avoid and end on chosen pages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.insights.marks import leaf_weights, root_weights
from footpath.algorithms.mining.counting import ONE
from footpath.algorithms.ragged import row_of_each
from footpath.algorithms.reconstruction import Reconstruction


@dataclass(frozen=True)
class PathFilter:
    """Each choice is an array of page ids, or None where the filter asks nothing."""

    starts_at: np.ndarray | None = None
    through: Sequence[np.ndarray] = ()  # In this order.
    avoids: np.ndarray | None = None
    ends_at: np.ndarray | None = None


def count_matches(wanted: PathFilter, graph: Reconstruction) -> float:
    """The visits that have a matching stretch of a path, each weighed by how surely it has.

    Any one page avoids all others. So with `avoids`, a stretch that is given no start begins
    where its path does, and one that is given no end goes on to its path's.
    """

    def among(ids: np.ndarray | None, otherwise: bool) -> np.ndarray:
        chosen = (
            np.full(len(graph.page_ids), otherwise) if ids is None else np.isin(graph.page_ids, ids)
        )
        return chosen[graph.pages]

    anywhere = wanted.avoids is None
    views = len(graph.pages)
    chances = np.zeros((views, len(wanted.through) + 1))
    _look_back(
        graph.parent_offsets,
        graph.parents,
        graph.weights,
        among(wanted.starts_at, anywhere),
        root_weights(graph) * (wanted.starts_at is None),
        np.column_stack([among(ids, False) for ids in (None, *wanted.through)]),
        among(wanted.avoids, False),
        chances,
    )
    to_the_end = wanted.ends_at is None and not anywhere
    ending = leaf_weights(graph) if to_the_end else among(wanted.ends_at, True)
    surest = np.zeros(len(graph))
    np.maximum.at(surest, row_of_each(graph.offsets), chances[:, -1] * ending)
    return float(np.rint(surest * ONE).sum() / ONE)


@kernel
def _look_back(
    parent_offsets: np.ndarray,
    parents: np.ndarray,
    weights: np.ndarray,
    starts: np.ndarray,
    roots: np.ndarray,
    passes: np.ndarray,
    avoided: np.ndarray,
    chances: np.ndarray,
) -> None:
    """chances[view, k]: that a stretch with a start and the first k `through` pages ends here."""
    for view in range(len(starts)):
        if avoided[view]:
            continue
        for wanted in range(chances.shape[1]):
            left = wanted - 1 if passes[view, wanted] else wanted
            chance = 0.0
            if left == 0:
                chance = 1.0 if starts[view] else roots[view]
            for edge in range(parent_offsets[view], parent_offsets[view + 1]):
                chance += weights[edge] * chances[parents[edge], left]
            chances[view, wanted] = min(1.0, chance)
