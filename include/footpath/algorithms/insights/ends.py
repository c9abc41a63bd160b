"""Where paths start and end, and where visitors turn back: a weight for each page view."""

import numpy as np

from footpath.algorithms.ragged import row_of_each
from footpath.algorithms.reconstruction import Reconstruction


def root_weights(graph: Reconstruction) -> np.ndarray:
    """How surely each view came from no other."""
    children = row_of_each(graph.parent_offsets)
    return np.maximum(0.0, 1.0 - np.bincount(children, graph.weights, len(graph.pages)))


def leaf_weights(graph: Reconstruction) -> np.ndarray:
    """How surely no other view came from each."""
    weights = np.ones(len(graph.pages))
    np.multiply.at(weights, graph.parents, 1 - graph.weights.astype(float))
    return weights


def last_views(graph: Reconstruction) -> np.ndarray:
    return graph.offsets[1:][np.diff(graph.offsets) > 0] - 1


def back_out_weights(graph: Reconstruction) -> np.ndarray:
    """How surely the visitor went back from each view.

    A step back that the browser's cache hid leaves a dead end, and a next view that came from an
    earlier one. A step back that was logged opens the page that the view came from.
    """
    goes_on = np.ones(len(graph.pages), bool)
    goes_on[last_views(graph)] = False
    hidden = leaf_weights(graph) * np.roll(1 - root_weights(graph), -1)
    children = row_of_each(graph.parent_offsets)
    next_pages = np.roll(graph.pages, -1)
    returns = (graph.pages[graph.parents] == next_pages[children]) & (next_pages != graph.pages)[
        children
    ]
    logged = np.minimum(1, np.bincount(children, graph.weights * returns, len(graph.pages)))
    return np.maximum(hidden, logged) * goes_on
