"""Ways to cut, map and count sequences of pages."""

import numpy as np

from footpath.algorithms.cutting.codes import first_in_group
from footpath.algorithms.hashing import mix
from footpath.algorithms.ragged import Ragged, offsets_of, row_of_each
from footpath.algorithms.sets import places_in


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
    return first_in_group(row_of_each(sequences.offsets), sequences.values)


def reach(sequences: Ragged, pages: int) -> np.ndarray:
    """For each page, how many sequences hold it."""
    return np.bincount(sequences.values[first_views(sequences)], minlength=pages)


def collapse(sequences: Ragged) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One row for each distinct sequence, in an order that content decides; which of those each
    row equals; and how many rows equal each."""
    sums = offsets_of(mix(sequences.values, places(sequences)))
    return np.unique(
        np.diff(sums[sequences.offsets]), return_index=True, return_inverse=True, return_counts=True
    )[1:]


def leading(groups: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """Where each group's highest scores are, by group and best first. Ties keep their order."""
    order = np.lexsort((-scores, groups))
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < count]


def commonest(rows: np.ndarray, pages: np.ndarray, count: int, size: int) -> tuple[Ragged, Ragged]:
    """The pages that each of `size` rows has most often, and how often."""
    pairs, counts = np.unique(rows.astype(np.int64) << 32 | pages, return_counts=True)
    best = leading(pairs >> 32, counts, count)
    offsets = offsets_of(np.bincount(pairs[best] >> 32, minlength=size))
    return Ragged(offsets, pairs[best] & 0xFFFFFFFF), Ragged(offsets, counts[best])


def supported(visits: Ragged, groups: np.ndarray, count: int) -> tuple[Ragged, Ragged]:
    """The pages that most visits of each group hold, and the share of its visits that do."""
    pages, sizes = where(visits, first_views(visits)), np.bincount(groups)
    best, counts = commonest(groups[row_of_each(pages.offsets)], pages.values, count, len(sizes))
    return best, Ragged(counts.offsets, counts.values / np.repeat(sizes, counts.lengths))


def among(pages: Ragged, others: Ragged) -> np.ndarray:
    """For each page, whether the same row of `others` has it."""
    keys = (row_of_each(rows.offsets) << 32 | rows.values for rows in (others, pages))
    return places_in(*keys) >= 0
