"""Counts the short runs of pages in reconstructed visits, frequent or not."""

from typing import NamedTuple

import numpy as np

from footpath.algorithms.insights import ends
from footpath.algorithms.insights.counts import (
    QUANTUM,
    Counts,
    count,
    distinct_runs,
    encode,
    keys_of,
    likeliest,
    places_in,
)
from footpath.algorithms.ragged import offsets_of, row_of_each, take_rows
from footpath.algorithms.reconstruction import Reconstruction

# Ids of the pseudo-pages that start and end a run. The SQL view `flow_pages` names them.
ENTRY, BACK, EXIT = MARKS = (-1, -2, -3)
LONGEST_RUN = 4
# A longer run's key is the numbers of its pairs, as digits in this base.
MOST_BUSY_PAIRS = 1 << 15


class Walks(NamedTuple):
    """Occurrences of runs. For any one key, those of a visit lie together."""

    visits: np.ndarray
    last_nodes: np.ndarray
    keys: np.ndarray
    weights: np.ndarray

    def take(self, rows: np.ndarray) -> "Walks":
        return Walks(*(column[rows] for column in self))


def count_pairs(graph: Reconstruction) -> tuple[Counts, Counts, Counts]:
    """The visits of each page, those that backed out of it, and those of each pair of pages."""
    visits = row_of_each(graph.offsets)
    viewed = count(visits, graph.pages, np.ones(len(visits)))
    backed_out = count(visits, graph.pages, ends.back_out_weights(graph))
    pages = graph.page_ids[: len(viewed), None]
    _, edges = _edges(graph)
    keys, codes = encode(edges.keys)
    pairs = Counts(_pairs_of(graph, keys), count(edges.visits, codes, edges.weights))
    # Every visit has an entry and an exit.
    singles = Counts(
        np.append(pages, [[ENTRY], [EXIT]], axis=0),
        np.append(viewed, [len(ends.last_views(graph))] * 2),
    )
    return singles.take(singles.visits > 0), Counts(pages, backed_out), pairs


def count_longer_runs(busy_pairs: np.ndarray, graph: Reconstruction) -> list[Counts]:
    """Along the busy pairs: the runs of each length from three pages up, and then the detours."""
    parents, edges = _edges(graph)
    keys, codes = encode(edges.keys)
    numbers = places_in(keys_of(busy_pairs), keys_of(_pairs_of(graph, keys)))[codes]
    busy = np.flatnonzero(numbers >= 0)
    busy = busy[np.argsort(edges.last_nodes[busy], kind="stable")]
    parents, edges = parents[busy], edges._replace(keys=numbers.astype(np.int64)).take(busy)

    walks, codes, counted, detours = edges, edges.keys, [], []
    for length in range(3, LONGEST_RUN + 1):
        walks = _extended(_distinct(walks, codes), parents, edges)
        keys, codes = encode(walks.keys)
        runs = _runs_of(busy_pairs, keys, length)
        counted.append(Counts(runs, count(walks.visits, codes, walks.weights)))
        detours.append((runs, walks._replace(keys=codes)))
    return [*counted, _count_detours(detours)]


def is_detour(runs: np.ndarray) -> np.ndarray:
    """Whether each run joins two different pages through others."""
    first, between, last = runs[:, :1], runs[:, 1:-1], runs[:, -1:]
    loops = ((between == first) | (between == last) | (first == last)).any(axis=1)
    return ~loops & (runs[:, 0] != ENTRY) & (runs[:, -1] != BACK) & (runs[:, -1] != EXIT)


def _edges(graph: Reconstruction) -> tuple[np.ndarray, Walks]:
    """The graph's edges and those to and from the marks, with the node that each starts at."""
    views, last = len(graph.pages), ends.last_views(graph)
    entry, back, exit_ = views + np.arange(len(MARKS))
    root_weights, leaf_weights = ends.root_weights(graph), ends.leaf_weights(graph)
    leaf_weights[last] = 0
    roots, leaves = (np.flatnonzero(each > QUANTUM / 2) for each in (root_weights, leaf_weights))
    kinds = [
        (graph.parents, row_of_each(graph.parent_offsets), graph.weights),
        (np.full(len(roots), entry), roots, root_weights[roots]),
        (leaves, np.full(len(leaves), back), leaf_weights[leaves]),
        (last, np.full(len(last), exit_), np.ones(len(last))),
    ]
    parents, children, weights = map(np.concatenate, zip(*kinds, strict=True))
    pages = np.append(graph.pages, len(graph.page_ids) + np.arange(len(MARKS)))
    visits = row_of_each(graph.offsets)[np.minimum(parents, children)]
    return parents, Walks(visits, children, pages[parents] << 32 | pages[children], weights)


def _pairs_of(graph: Reconstruction, keys: np.ndarray) -> np.ndarray:
    return np.append(graph.page_ids, MARKS)[np.column_stack(np.divmod(keys, 1 << 32))]


def _runs_of(busy_pairs: np.ndarray, keys: np.ndarray, length: int) -> np.ndarray:
    numbers = np.unravel_index(keys, (MOST_BUSY_PAIRS,) * (length - 1))
    return np.column_stack([busy_pairs[numbers[0], 0], *(busy_pairs[each, 1] for each in numbers)])


def _distinct(walks: Walks, codes: np.ndarray) -> Walks:
    """One walk for each run and last node, or a dense visit would have exponentially many."""
    weights = likeliest(walks.last_nodes, codes, walks.weights)
    return walks._replace(weights=weights).take(np.flatnonzero(weights > QUANTUM / 2))


def _extended(walks: Walks, parents: np.ndarray, edges: Walks) -> Walks:
    """Each walk with each edge that follows it. Both come, and go, in order of last nodes."""
    offsets = offsets_of(np.bincount(walks.last_nodes, minlength=parents.max(initial=0) + 1))
    per_edge, before = take_rows(offsets, parents)
    after = edges.take(row_of_each(per_edge))
    return after._replace(
        keys=walks.keys[before] * MOST_BUSY_PAIRS + after.keys,
        weights=walks.weights[before] * after.weights,
    )


def _count_detours(lengths: list[tuple[np.ndarray, Walks]]) -> Counts:
    """Visits by a detour's two ends, from each length's runs and the walks that index them."""
    joined = np.concatenate([runs[:, [0, -1]] for runs, _ in lengths])
    starts = offsets_of([len(runs) for runs, _ in lengths])
    pairs, codes = distinct_runs(joined)
    found = [
        walks._replace(keys=codes[start:][walks.keys]).take(is_detour(runs)[walks.keys])
        for start, (runs, walks) in zip(starts[:-1], lengths, strict=True)
    ]
    walks = Walks(*map(np.concatenate, zip(*found, strict=True)))
    walks = walks.take(np.argsort(walks.visits, kind="stable"))
    visits = count(walks.visits, walks.keys, walks.weights)
    return Counts(pairs[: len(visits)], visits).take(visits > 0)
