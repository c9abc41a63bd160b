"""The usual ways to suggest a next page, each with the settings that are tried for it.

They follow Ludewig and Jannach's "Evaluation of session-based recommendation algorithms". Each
may also learn from long visits alone, as the test has only those. None offers a page already
seen, and each fills up with popular pages. A peer yields (its settings, a score for every page
after every beginning).
"""

from itertools import pairwise

import numpy as np
from scipy import sparse

from footpath.algorithms.clustering.sequences import first_views, places
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each


def popularity(train, seen, pages, **_):
    counts = np.bincount(train.values[first_views(train)], minlength=pages)
    return np.tile(counts.astype(np.float32), (len(seen), 1))


def markov(train, seen, pages, **_):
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
    """V-SKNN: the pages of the most similar visits, with recent and rare pages counting more.

    With `later`, a neighbour gives only the pages after the last one that it shares (as in STAN),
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
