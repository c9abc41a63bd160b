"""Counts visits as patterns do: each once, with the weight of its likeliest occurrence."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.compiled import kernel
from footpath.algorithms.hashing import mix

# Sums of whole multiples of this are exact, so they do not depend on the order of adding.
QUANTUM = 2.0**-16


class Counts(NamedTuple):
    runs: np.ndarray  # One row of page ids for each thing counted.
    visits: np.ndarray

    def take(self, rows: np.ndarray) -> "Counts":
        return Counts(self.runs[rows], self.visits[rows])

    def visits_of(self, runs: np.ndarray) -> np.ndarray:
        """The counts of these runs; 0 for one that was not counted."""
        return np.append(self.visits, 0)[places_in(keys_of(self.runs), keys_of(runs))]


def keys_of(runs: np.ndarray) -> np.ndarray:
    return mix(*runs.T)[: len(runs)]


def places_in(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each key is among the known ones, or -1."""
    return pc.index_in(keys, pa.array(known)).fill_null(-1).to_numpy()


def encode(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys, and each key's place among them."""
    encoded = pa.array(keys).dictionary_encode()
    return encoded.dictionary.to_numpy(), encoded.indices.to_numpy()


def distinct_runs(runs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct rows, and each row's place among them."""
    distinct, codes = encode(keys_of(runs))
    examples = np.empty(len(distinct), np.int64)
    examples[codes] = np.arange(len(codes))
    return runs[examples], codes


def likeliest(groups: np.ndarray, codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The weights, with 0 for all but the greatest of a code within a group.

    For any one code, the rows of a group must lie together.
    """
    kept = weights.astype(float)
    _keep_likeliest(groups, codes.astype(np.int32), kept, np.full(codes.max(initial=-1) + 1, -1))
    return kept


def count(visits: np.ndarray, codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The visits of each code, from its occurrences."""
    return np.bincount(codes, quantised(likeliest(visits, codes, weights)))


def quantised(weights: np.ndarray) -> np.ndarray:
    return np.rint(weights / QUANTUM) * QUANTUM


def add(total: Counts, more: Counts) -> Counts:
    if not len(total.visits):
        return more
    runs, codes = distinct_runs(np.concatenate([total.runs, more.runs]))
    return Counts(runs, np.bincount(codes, np.append(total.visits, more.visits)))


def add_up(parts: Iterable[Iterable[Counts]], widths: Iterable[int]) -> list[Counts]:
    """Sum, over the parts, several kinds of counts whose runs have these numbers of pages."""
    totals = [Counts(np.empty((0, width), np.int64), np.empty(0)) for width in widths]
    for part in parts:
        totals = [add(total, more) for total, more in zip(totals, part, strict=True)]
    return totals


def floor_of_top(values: np.ndarray, most: int) -> float:
    """What a value must exceed to be among the `most` greatest. No tie is broken."""
    return 0 if len(values) <= most else max(0, np.partition(values, -most - 1)[-most - 1])


@kernel
def _keep_likeliest(
    groups: np.ndarray, codes: np.ndarray, weights: np.ndarray, kept_rows: np.ndarray
) -> None:
    for row in range(len(codes)):
        kept = kept_rows[codes[row]]
        if kept >= 0 and groups[kept] == groups[row]:
            weights[kept] = max(weights[kept], weights[row])
            weights[row] = 0
        else:
            kept_rows[codes[row]] = row
