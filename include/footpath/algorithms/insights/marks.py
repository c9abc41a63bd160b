"""Adds pseudo-pages to a graph, so that entries and exits are counted like any other step."""

import numpy as np

from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction

# Their ids. The SQL function `page_name` names the first three; the last is never stored.
ENTRY, BACK, EXIT, BACK_OUT = MARKS = (-1, -2, -3, -4)


def marked(graph: Reconstruction) -> Reconstruction:
    """Each visit with ENTRY before its views and the other marks after them."""
    visits = row_of_each(graph.offsets)
    offsets = graph.offsets + np.arange(len(graph) + 1) * len(MARKS)
    views = np.arange(len(visits)) + visits * len(MARKS) + 1
    marks = np.column_stack([offsets[:-1], offsets[1:, None] + np.arange(1 - len(MARKS), 0)])
    pages = np.empty(offsets[-1], np.int32)
    pages[views], pages[marks] = graph.pages, len(graph.page_ids) + np.arange(len(MARKS))

    is_last = np.diff(visits, append=len(graph)) > 0
    roots, dead_ends = root_weights(graph), leaf_weights(graph) * ~is_last
    # A step back that the browser's cache hid leaves a dead end, and then a view with a parent.
    back_outs = np.maximum(dead_ends * np.roll(1 - roots, -1), _returns(graph) * ~is_last)
    edges = [(views[graph.parents], views[row_of_each(graph.parent_offsets)], graph.weights)]
    for mark, weights in enumerate([roots, dead_ends, is_last, back_outs]):
        some = np.flatnonzero(weights)
        ends = views[some], marks[visits[some], mark]
        edges.append((*(ends[::-1] if MARKS[mark] == ENTRY else ends), weights[some]))
    parents, children, weights = map(np.concatenate, zip(*edges, strict=True))
    order = np.argsort(children, kind="stable")
    return Reconstruction(
        offsets=offsets,
        pages=pages,
        inferred=np.zeros(len(pages), bool),
        parent_offsets=offsets_of(np.bincount(children, minlength=len(pages))),
        parents=parents[order].astype(np.int32),
        weights=weights[order].astype(np.float32),
        page_ids=np.append(graph.page_ids, MARKS),
    )


def is_mark(ids: np.ndarray) -> np.ndarray:
    return (ids >= min(MARKS)) & (ids <= max(MARKS))


def root_weights(graph: Reconstruction) -> np.ndarray:
    """How surely each view came from no other."""
    return 1 - _per_view(graph, graph.weights)


def leaf_weights(graph: Reconstruction) -> np.ndarray:
    """How surely no other view came from each."""
    weights = np.ones(len(graph.pages))
    np.multiply.at(weights, graph.parents, 1 - graph.weights.astype(float))
    return weights


def _returns(graph: Reconstruction) -> np.ndarray:
    """How surely each view is followed by one of the other page that it came from."""
    children = row_of_each(graph.parent_offsets)
    before, after = graph.pages[graph.parents], np.roll(graph.pages, -1)[children]
    return _per_view(graph, graph.weights * ((before == after) & (before != graph.pages[children])))


def _per_view(graph: Reconstruction, edge_weights: np.ndarray) -> np.ndarray:
    children = row_of_each(graph.parent_offsets)
    return np.minimum(1.0, np.bincount(children, edge_weights, len(graph.pages)))
