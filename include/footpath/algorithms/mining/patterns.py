"""Frequent patterns, read off a tally."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from footpath.algorithms.mining.counting import EMPTY, ONE, TooManyPatternsError
from footpath.algorithms.mining.lookup import find
from footpath.algorithms.mining.tally import Tally
from footpath.algorithms.ragged import Ragged, offsets_of

MOST_PATTERNS = 1_000_000
MOST_PAGES = 30_000_000


def least_weight(visits: int, min_support: float, min_visits: int) -> int:
    """A pattern is frequent above `min_support`, and from `min_visits` up.

    Weights are rounded to whole visits first: three visits that are 99% sure count as three.
    """
    # As a float, 0.29 of 100 visits would be less than 29.
    return max(int(Fraction(str(min_support)) * visits) + 1, min_visits) * ONE - ONE // 2


def whole_visits(weights: np.ndarray) -> np.ndarray:
    return (weights + ONE // 2) // ONE


def refuse_beyond_limit(frequent: int) -> None:
    if frequent > MOST_PATTERNS:
        raise TooManyPatternsError(f"over {MOST_PATTERNS:,} patterns are frequent")


@dataclass(frozen=True)
class Patterns:
    pages: Ragged  # Page ids.
    visits: np.ndarray
    support: np.ndarray
    is_maximal: np.ndarray
    confidence: np.ndarray  # Its visits over its prefix's; NaN for one page, like lift.
    lift: np.ndarray  # Its confidence over its last page's support.

    @classmethod
    def of(cls, tally: Tally, visits: int, least: int) -> Self:
        weights = tally.weights_of(tally.tracked)
        frequent = weights >= least
        refuse_beyond_limit(frequent.sum())
        keys, counts = tally.tracked[frequent], whole_visits(weights[frequent])
        prefixes, suffixes, last_pages = tally.shapes[frequent].T
        single = prefixes == EMPTY
        prefixes, suffixes = (np.where(single, -1, find(k, keys)[0]) for k in (prefixes, suffixes))
        is_maximal = np.ones(len(keys), bool)
        is_maximal[prefixes[~single]] = is_maximal[suffixes[~single]] = False
        support = counts / max(visits, 1)
        confidence = np.where(single, np.nan, counts / counts[prefixes])
        singles = np.flatnonzero(single)[np.argsort(last_pages[single])]
        lift = confidence / support[singles[np.searchsorted(last_pages[singles], last_pages)]]
        return cls(_spell(prefixes, last_pages), counts, support, is_maximal, confidence, lift)

    def __len__(self) -> int:
        return len(self.visits)

    def as_dict(self) -> dict[tuple[int, ...], int]:
        """Each pattern's visits."""
        return dict(zip(map(tuple, self.pages.tolist()), self.visits.tolist(), strict=True))

    def maximal(self) -> set[tuple[int, ...]]:
        return set(map(tuple, self.pages.take(self.is_maximal).tolist()))


def _spell(prefixes: np.ndarray, last_pages: np.ndarray) -> Ragged:
    """Each pattern's pages, by following its prefixes back from its end."""
    steps, pages_listed = [], 0
    rows = reached = np.arange(len(prefixes))
    lengths = np.zeros(len(prefixes), np.int64)
    while len(rows):
        pages_listed += len(rows)
        if pages_listed > MOST_PAGES:
            raise TooManyPatternsError(f"the frequent patterns hold over {MOST_PAGES:,} pages")
        steps.append((rows, last_pages[reached]))
        lengths[rows] += 1
        reached = prefixes[reached]
        rows, reached = rows[reached >= 0], reached[reached >= 0]
    offsets, values = offsets_of(lengths), np.empty(pages_listed, np.int64)
    for back, (rows, pages) in enumerate(steps, 1):
        values[offsets[rows + 1] - back] = pages
    return Ragged(offsets, values)
