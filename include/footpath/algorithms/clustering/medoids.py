"""k-medoids on edit distance, without the matrix of all pairs.

Equal sequences count as one, with a weight. While few are distinct, each is a candidate and this
is FasterPAM. Beyond that, candidates come in rounds (some by chance, and those that lie central in
the present clusters), and each is judged on all points. Beyond SAMPLE, the points are a sample.
"""

from dataclasses import dataclass

import numpy as np

from footpath.algorithms.clustering.distance import LANES, distances
from footpath.algorithms.clustering.sequences import collapse, leading
from footpath.algorithms.clustering.swapping import swap
from footpath.algorithms.ragged import Ragged

SAMPLE = 40_000
CANDIDATES = 1_024
ROUNDS = 3


@dataclass(frozen=True)
class Clustering:
    medoids: np.ndarray  # Per cluster: a sequence's number.
    labels: np.ndarray  # Per sequence: its cluster.
    distances: np.ndarray  # Per sequence: how far its medoid is, from 0 to FAR.


def k_medoids(sequences: Ragged, k: int) -> Clustering:
    """Cluster one or more sequences. There are fewer than k clusters if fewer are distinct."""
    rows, equals, weights = collapse(sequences)
    points = sequences.take(rows)
    random = np.random.default_rng(0)
    if len(points) > SAMPLE:
        weights = random.multinomial(SAMPLE, weights / weights.sum())
    sampled = np.flatnonzero(weights)
    medoids = sampled[_medoids(points.take(sampled), weights[sampled], k, random)]
    labels, away = _nearest(points.take(medoids), points)
    return Clustering(rows[medoids], labels[equals], away[equals])


def most_central(sequences: Ragged) -> int:
    """The number of the sequence that is nearest to the first LANES, as a sample of them all."""
    sample = sequences.take(np.arange(min(len(sequences), LANES)))
    return int(distances(sample, sequences).sum(axis=0).argmin())


def _medoids(
    points: Ragged, weights: np.ndarray, k: int, random: np.random.Generator
) -> np.ndarray:
    # In this order, heavier points tend to come first.
    waiting = np.argsort(random.exponential(size=len(points)) / weights)
    medoids, waiting = waiting[:k], waiting[k:]
    if len(waiting) <= 2 * CANDIDATES:
        return _improve(points, weights, medoids, waiting)
    medoids = _improve(points, weights, medoids, waiting[:CANDIDATES])
    for turn in range(1, ROUNDS):
        central = _central(points, weights, medoids, random)
        drawn = np.roll(waiting, -turn * CANDIDATES)[: CANDIDATES // 2]
        medoids = _improve(points, weights, medoids, np.r_[central, drawn])
    return medoids


def _improve(
    points: Ragged, weights: np.ndarray, medoids: np.ndarray, others: np.ndarray
) -> np.ndarray:
    candidates = np.r_[medoids, others]
    chosen = np.arange(len(medoids))
    swap(distances(points.take(candidates), points), weights, chosen)
    return candidates[chosen]


def _central(
    points: Ragged, weights: np.ndarray, medoids: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    """The points of each cluster that are nearest to a sample of it."""
    labels, _ = _nearest(points.take(medoids), points)
    closeness = np.zeros(len(points), np.int64)
    for cluster in np.unique(labels):
        members = np.flatnonzero(labels == cluster)
        sample = random.choice(members, LANES, p=weights[members] / weights[members].sum())
        closeness[members] -= distances(points.take(sample), points.take(members)).sum(0, np.int64)
    return leading(labels, closeness, max(CANDIDATES // 2 // len(medoids), 1))


def _nearest(medoids: Ragged, points: Ragged) -> tuple[np.ndarray, np.ndarray]:
    labels, away = np.empty(len(points), np.int64), np.empty(len(points), np.uint16)
    for start in range(0, len(points), SAMPLE):
        part = np.arange(start, min(start + SAMPLE, len(points)))
        matrix = distances(medoids, points.take(part))
        labels[part], away[part] = matrix.argmin(axis=0), matrix.min(axis=0)
    return labels, away
