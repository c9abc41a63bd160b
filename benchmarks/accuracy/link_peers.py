"""The usual ways to suggest a next page: popularity, a Markov chain, sequential rules and kNN.

Each takes the training visits, the beginnings of other visits and the number of pages, and gives
every page a score for every beginning.
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from footpath.algorithms.clustering.sequences import first_views, places
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each


def popularity(train, seen, pages):
    counts = np.bincount(train.values[first_views(train)], minlength=pages)
    return np.tile(counts.astype(np.float32), (len(seen), 1))


def markov(train, seen, pages):
    return sequential_rules(train, seen, pages, steps=1, weighting=0, memory=0)


def sequential_rules(train, seen, pages, steps, weighting, memory):
    """Rules from a page to those up to `steps` later, weighted by distance ** -weighting.

    With `memory`, the rules of earlier pages count too, that much less for each step back.
    """
    rules = sparse.csr_array((pages, pages), dtype=np.float32)
    rows = row_of_each(train.offsets)
    for step in range(1, steps + 1):
        start = np.flatnonzero(rows[:-step] == rows[step:])
        weights = np.full(len(start), step**-weighting, np.float32)
        pairs = train.values[start], train.values[start + step]
        rules += sparse.csr_array((weights, pairs), shape=rules.shape)
    rules = rules.multiply(1 / np.maximum(rules.sum(axis=1), 1)[:, None])
    return (_recent(seen, pages, memory) @ rules).toarray()


def session_knn(train, seen, pages, neighbours, memory, idf, later):
    """The pages of the most similar visits, with recent and rare pages counting more.

    With `later`, a neighbour gives only the pages after the last one that it shares,
    each `later` times the weight of the one before it.
    """
    first = first_views(train)
    rows, codes, place = (
        row_of_each(train.offsets)[first],
        train.values[first],
        places(train)[first],
    )
    contents = sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, codes)), (len(train), pages)
    )
    rarity = np.log((len(train) + 1) / (contents.sum(axis=0) + 1)) ** idf
    unit = contents.multiply(contents.sum(axis=1)[:, None] ** -0.5).T.tocsr()
    recent = _recent(seen, pages, memory)
    ragged = Ragged(offsets_of(np.bincount(rows)), np.arange(len(rows)))
    scores = np.zeros((len(seen), pages), np.float32)
    similar, recency = recent.multiply(rarity).tocsr() @ unit, recent.toarray()
    for visit, (start, end) in enumerate(pairwise(similar.indptr)):
        best = start + np.argsort(-similar.data[start:end])[:neighbours]
        views = ragged.take(similar.indices[best])
        weights = np.repeat(similar.data[best], views.lengths)
        if later and len(best):
            ranked = np.argsort(recency[visit]).argsort()[codes[views.values]] << 32
            ranked |= place[views.values]
            shared = np.maximum.reduceat(ranked, views.offsets[:-1]) & 0xFFFFFFFF
            gaps = place[views.values] - np.repeat(shared, views.lengths)
            weights = weights * np.where(gaps > 0, later ** np.abs(gaps), 0)
        scores[visit] = np.bincount(codes[views.values], weights, pages)
    return scores


def _recent(seen, pages, memory):
    ages = np.repeat(seen.lengths, seen.lengths) - 1 - places(seen)
    weights = np.float32(memory) ** ages.astype(np.float32)
    matrix = sparse.csr_array(
        (weights, (row_of_each(seen.offsets), seen.values)), (len(seen), pages)
    )
    matrix.eliminate_zeros()
    return matrix


# The values that tuning tries for each setting, the starting one first.
SETTINGS = {
    popularity: {},
    markov: {},
    sequential_rules: {
        "steps": (10, 2, 5, 20, 40, 80),
        "weighting": (0.5, 0, 0.25, 1, 2),
        "memory": (0.5, 0, 0.3, 0.7, 0.85),
    },
    session_knn: {
        "neighbours": (300, 30, 100, 1000),
        "memory": (0.6, 0.2, 0.4, 0.8, 1),
        "idf": (1, 0, 2, 3),
        "later": (0.9, 0, 0.75, 1),
    },
}
