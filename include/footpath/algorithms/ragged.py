"""Lists of different lengths, held as one array and the offsets that cut it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np


@dataclass(frozen=True)
class Ragged:
    offsets: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, rows: Sequence[Sequence[Any]], dtype: type = np.int64) -> Self:
        return cls(offsets_of([len(row) for row in rows]), np.fromiter(chain(*rows), dtype))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, rows: np.ndarray) -> Self:
        offsets, places = take_rows(self.offsets, rows)
        return type(self)(offsets, self.values[places])

    def tolist(self) -> list[list[Any]]:
        return [self.values[start:end].tolist() for start, end in pairwise(self.offsets)]


def offsets_of(lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    offsets[1:] = np.cumsum(lengths)
    return offsets


def join_offsets(parts: Iterable[np.ndarray]) -> np.ndarray:
    """The offsets of several ragged arrays laid end to end."""
    return offsets_of(np.concatenate([np.empty(0, np.int64), *map(np.diff, parts)]))


def row_of_each(offsets: np.ndarray) -> np.ndarray:
    """For each value, the number of its row."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def take_rows(offsets: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The offsets of the chosen rows (numbers or a mask), and where their values were."""
    starts = offsets[:-1][rows]
    lengths = offsets[1:][rows] - starts
    taken = offsets_of(lengths)
    return taken, np.repeat(starts - taken[:-1], lengths) + np.arange(taken[-1])
