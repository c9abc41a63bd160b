"""FasterPAM's eager swaps (Schubert and Rousseeuw, Information Systems, 2021), with weights."""

import numpy as np

from footpath.algorithms.clustering.distance import FAR
from footpath.algorithms.compiled import kernel


@kernel
def swap(matrix: np.ndarray, weights: np.ndarray, medoids: np.ndarray) -> None:
    """Replace medoids in place until no single swap lowers the weighted sum of distances.

    The matrix has a row for each candidate and a column for each point; medoids are rows.
    """
    candidates, points = matrix.shape
    nearest = np.zeros(points, np.int64)
    first, second = np.zeros(points, np.uint16), np.full(points, FAR, np.uint16)
    removal, change = np.empty(len(medoids), np.int64), np.empty(len(medoids), np.int64)
    _update(matrix, weights, medoids, -1, -1, nearest, first, second, removal)
    candidate, unchanged = 0, 0
    while unchanged < candidates:
        gain = 0
        for cluster in range(len(medoids)):
            change[cluster] = removal[cluster]
        for point in range(points):
            if matrix[candidate, point] < second[point]:
                distance = np.int64(matrix[candidate, point])
                gain += weights[point] * max(first[point] - distance, 0)
                change[nearest[point]] -= weights[point] * (
                    second[point] - max(distance, first[point])
                )
        cluster = int(change.argmin())
        unchanged += 1
        if change[cluster] < gain:
            old, medoids[cluster] = medoids[cluster], candidate
            _update(matrix, weights, medoids, old, cluster, nearest, first, second, removal)
            unchanged = 1
        candidate = (candidate + 1) % candidates


@kernel
def _update(
    matrix: np.ndarray,
    weights: np.ndarray,
    medoids: np.ndarray,
    old: int,
    swapped: int,
    nearest: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    removal: np.ndarray,
) -> None:
    """Find each point's two nearest medoids, and what removing each medoid would cost."""
    removal[:] = 0
    for point in range(len(weights)):
        start, stop = swapped, swapped + 1
        if old < 0 or (matrix[old, point] <= second[point] and matrix[old, point] < FAR):
            start, stop, first[point], second[point] = 0, len(medoids), FAR, FAR
        for cluster in range(start, stop):
            distance = matrix[medoids[cluster], point]
            if distance < first[point]:
                nearest[point], first[point], second[point] = cluster, distance, first[point]
            elif distance < second[point]:
                second[point] = distance
        removal[nearest[point]] += weights[point] * (second[point] - first[point])
