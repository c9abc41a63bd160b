"""Looks keys up in sorted arrays. Keys are evenly spread hashes, so a place can be estimated."""

import numpy as np

from footpath.algorithms.compiled import kernel

ESTIMATES = 4


def find(keys: np.ndarray, among: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each key belongs in a sorted array, and whether it is there."""
    places, found = np.zeros(len(keys), np.int64), np.zeros(len(keys), bool)
    if len(among):
        _interpolate(np.ascontiguousarray(keys), among, places, found)
    return places, found


def is_among(keys: np.ndarray, among: np.ndarray) -> np.ndarray:
    return find(keys, among)[1]


@kernel
def _interpolate(
    keys: np.ndarray, among: np.ndarray, places: np.ndarray, found: np.ndarray
) -> None:
    count = len(among)
    density = count / 2.0**64
    for row, key in enumerate(keys):
        place = count // 2
        for _ in range(ESTIMATES):
            place += int((float(key) - float(among[place])) * density)
            place = min(max(place, 0), count - 1)
        while place > 0 and among[place - 1] >= key:
            place -= 1
        while place < count and among[place] < key:
            place += 1
        places[row], found[row] = place, place < count and among[place] == key
