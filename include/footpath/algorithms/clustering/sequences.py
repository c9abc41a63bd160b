"""Ways to cut, map and count sequences of pages."""

import numpy as np

from footpath.algorithms.hashing import mix
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each


def places(sequences: Ragged) -> np.ndarray:
    """Each page's place in its sequence, from 0."""
    return np.arange(len(sequences.values)) - np.repeat(sequences.offsets[:-1], sequences.lengths)


def where(sequences: Ragged, kept: np.ndarray) -> Ragged:
    """The same sequences with only the pages under this mask."""
    return Ragged(offsets_of(kept)[sequences.offsets], sequences.values[kept])


def heads(sequences: Ragged, lengths: np.ndarray | int) -> Ragged:
    """Each sequence's first pages."""
    limits = np.repeat(np.broadcast_to(lengths, len(sequences)), sequences.lengths)
    return where(sequences, places(sequences) < limits)


def mapped(sequences: Ragged, codes: np.ndarray) -> Ragged:
    return Ragged(sequences.offsets, codes[sequences.values])


def first_views(sequences: Ragged) -> np.ndarray:
    """A mask of the views whose page their sequence has not had before."""
    keys = row_of_each(sequences.offsets) << 32 | sequences.values
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return first


def collapse(sequences: Ragged) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One row for each distinct sequence, in an order that content decides; which of those each
    row equals; and how many rows equal each."""
    sums = offsets_of(mix(sequences.values, places(sequences)))
    return np.unique(
        np.diff(sums[sequences.offsets]), return_index=True, return_inverse=True, return_counts=True
    )[1:]


def leading(groups: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """Where each group's highest scores are, by group and then best first. Ties keep their order."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]


def leading_by_row(rows: np.ndarray, scores: np.ndarray, count: int, size: int) -> Ragged:
    """For each of `size` rows, where its highest scores are, best first."""
    best = leading(rows, scores, count)
    return Ragged(offsets_of(np.bincount(rows[best], minlength=size)), best)


def commonest(rows: np.ndarray, pages: np.ndarray, count: int, size: int) -> tuple[Ragged, Ragged]:
    """The pages that each of `size` rows has most often, and how often."""
    pairs, counts = np.unique(rows.astype(np.int64) << 32 | pages, return_counts=True)
    best = leading_by_row(pairs >> 32, counts, count, size)
    return mapped(best, pairs & 0xFFFFFFFF), mapped(best, counts)


def recoded(sequences: Ragged, codes: np.ndarray) -> Ragged:
    """The sequences under new codes, without the pages whose new code is negative."""
    return where(mapped(sequences, codes), codes[sequences.values] >= 0)


def among(pages: Ragged, others: Ragged) -> np.ndarray:
    """For each page, whether the same row of `others` has it."""
    return np.isin(*(row_of_each(rows.offsets) << 32 | rows.values for rows in (pages, others)))
