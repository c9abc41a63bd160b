"""The visits of runs of pages, in a form that can be looked up and added."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from footpath.algorithms.cutting.codes import combinations
from footpath.algorithms.hashing import mix
from footpath.algorithms.sets import places_in


class Counts(NamedTuple):
    runs: np.ndarray  # One row of page ids for each.
    visits: np.ndarray  # Whole multiples of a power of two, so sums are the same in any order.

    def take(self, rows: np.ndarray) -> "Counts":
        return Counts(self.runs[rows], self.visits[rows])

    def visits_of(self, runs: np.ndarray) -> np.ndarray:
        """The counts of these runs; 0 for one that was not counted."""
        return np.append(self.visits, 0)[places_in(keys_of(self.runs), keys_of(runs))]

    def top(self, most: int) -> "Counts":
        """The commonest, in the order of their pages."""
        top = self.take(self.visits > floor_of_top(self.visits, most))
        return top.take(np.lexsort(top.runs.T))


def keys_of(runs: np.ndarray) -> np.ndarray:
    return mix(*runs.T)


def floor_of_top(values: np.ndarray, most: int) -> float:
    """What a value must exceed to be among the `most` greatest. No tie is broken."""
    return 0 if len(values) <= most else max(0, np.partition(values, -most - 1)[-most - 1])


def nothing(length: int) -> Counts:
    return Counts(np.empty((0, length), np.int64), np.empty(0))


def add(*terms: Counts) -> Counts:
    """One row for each distinct run, with the sum of its counts."""
    runs, visits = map(np.concatenate, zip(*terms, strict=True))
    codes, examples = combinations(*runs.T)
    return Counts(runs[examples], np.bincount(codes, visits).astype(float))


def add_up(parts: Iterable[list[Counts]], lengths: range) -> list[Counts]:
    """Sum the parts, each of which holds the counts of these lengths."""
    totals = [nothing(length) for length in lengths]
    for number, part in enumerate(parts):
        totals = list(map(add, totals, part)) if number else part
    return totals
