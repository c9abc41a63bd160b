"""Lists the likeliest paths of a reconstruction, whose walks can be exponentially many."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.compiled import inlined, kernel
from footpath.algorithms.hashing import mix
from footpath.algorithms.methods.graphs import with_edges
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction

MOST_PATHS = 100  # Listed for one visit.


class Listing(NamedTuple):
    """Each distinct path once. It has a second row if only some of its visits are capped."""

    pages: Ragged  # Codes.
    visits: Ragged  # The numbers of the visits that took it.
    capped: np.ndarray  # Whether those visits have more paths than are listed.


def list_paths(graph: Reconstruction) -> Listing:
    """The walks from root to leaf along each view's likeliest edges."""
    graph = with_edges(graph, _likeliest_edges(graph))
    lengths, nodes, visits, capped = _walks(graph.offsets, graph.parent_offsets, graph.parents)
    paths = Ragged(offsets_of(lengths), graph.pages[nodes])
    places = np.arange(len(nodes)) - np.repeat(paths.offsets[:-1], lengths)
    sums = offsets_of(mix(graph.page_ids[paths.values], places))
    hashes = np.diff(sums[paths.offsets]) + capped[visits]
    order = np.argsort(hashes, kind="stable")
    hashes, visits = hashes[order], visits[order]
    new_path = np.diff(hashes, prepend=hashes[:1] - 1) != 0
    kept = new_path | (np.diff(visits, prepend=-1) != 0)
    return Listing(
        pages=paths.take(order[new_path]),
        visits=Ragged(np.append(np.flatnonzero(new_path[kept]), kept.sum()), visits[kept]),
        capped=capped[visits[new_path]],
    )


def _likeliest_edges(graph: Reconstruction) -> np.ndarray:
    """Each view's heaviest edges, unless it is likelier that the view has no parent."""
    children = row_of_each(graph.parent_offsets)
    heaviest = (1 - np.bincount(children, graph.weights, len(graph.pages))).astype(np.float32)
    np.maximum.at(heaviest, children, graph.weights)
    return graph.weights == heaviest[children]


@kernel
def _walks(
    offsets: np.ndarray, parent_offsets: np.ndarray, parents: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The walks' lengths, nodes and visits; and for each visit, whether some were left out."""
    walks_to = np.zeros(offsets[-1], np.int64)
    is_leaf = np.ones(offsets[-1], np.bool_)
    for node in range(offsets[-1]):
        for edge in range(parent_offsets[node], parent_offsets[node + 1]):
            walks_to[node] += walks_to[parents[edge]]
            is_leaf[parents[edge]] = False
        walks_to[node] = min(max(walks_to[node], 1), MOST_PATHS + 1)
    lengths, nodes, visits = [], [], []
    capped = np.zeros(len(offsets) - 1, np.bool_)
    trail = np.empty(offsets[-1], np.int64)
    for visit in range(len(capped)):
        total = listed = turn = 0
        for node in range(offsets[visit], offsets[visit + 1]):
            total += walks_to[node] * is_leaf[node]
        capped[visit] = total > MOST_PATHS
        # The leaves take turns, so that a cap drops alternatives before it drops any ending.
        while listed < min(total, MOST_PATHS):
            for leaf in range(offsets[visit], offsets[visit + 1]):
                if is_leaf[leaf] and turn < walks_to[leaf] and listed < MOST_PATHS:
                    length = _trace(leaf, turn, walks_to, parent_offsets, parents, trail)
                    for place in range(length - 1, -1, -1):
                        nodes.append(trail[place])
                    lengths.append(length)
                    visits.append(visit)
                    listed += 1
            turn += 1
    return np.array(lengths), np.array(nodes), np.array(visits), capped


@inlined
def _trace(
    node: int,
    number: int,
    walks_to: np.ndarray,
    parent_offsets: np.ndarray,
    parents: np.ndarray,
    trail: np.ndarray,
) -> int:
    """Write the walk of this number backwards from the node, and give its length."""
    trail[0], length = node, 1
    while parent_offsets[node] < parent_offsets[node + 1]:
        edge = parent_offsets[node]
        while number >= walks_to[parents[edge]]:
            number -= walks_to[parents[edge]]
            edge += 1
        node = trail[length] = parents[edge]
        length += 1
    return length
