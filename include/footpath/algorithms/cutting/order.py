"""Puts each visitor's requests together and in time order, in close to linear time."""

import numpy as np

from footpath.algorithms.compiled import kernel
from footpath.algorithms.ragged import offsets_of

U = np.uint32


def by_visitor(
    rows: np.ndarray, visitors: np.ndarray, times: np.ndarray, positions: np.ndarray
) -> np.ndarray:
    """These rows, sorted by their visitor's code, then time, then position."""
    ends = offsets_of(np.bincount(visitors[rows]))
    order = np.empty(len(rows), np.int64)
    _sort(rows, visitors, times, positions, ends, order)
    return order


@kernel
def _sort(
    rows: np.ndarray,
    visitors: np.ndarray,
    times: np.ndarray,
    positions: np.ndarray,
    ends: np.ndarray,
    order: np.ndarray,
) -> None:
    """A counting sort by visitor, then a Shell sort of the few whose lines are out of order."""
    for row in rows:
        visitor = U(visitors[U(row)])
        order[U(ends[visitor])] = row
        ends[visitor] += 1
    start = 0
    for end in ends:
        gap = 0
        for place in range(start + 1, end):
            row, before = U(order[U(place)]), U(order[U(place - 1)])
            if times[before] > times[row] or (
                times[before] == times[row] and positions[before] > positions[row]
            ):
                gap = end - start
                break
        while gap > 1:
            gap = 1 if gap < 16 else gap * 4 // 9 | 1
            for place in range(start + gap, end):
                moved = order[place]
                key = (times[moved], positions[moved])
                while place - gap >= start:
                    other = order[place - gap]
                    if (times[other], positions[other]) <= key:
                        break
                    order[place] = other
                    place -= gap
                order[place] = moved
        start = end
