"""Exact counts of some patterns, and of the border of candidates just beyond them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np

from footpath.algorithms.mining.counting import Level, levels
from footpath.algorithms.mining.lookup import find, is_among
from footpath.algorithms.reconstruction import Reconstruction

_nothing = partial(np.empty, 0, np.int64)


@dataclass(frozen=True)
class Tally:
    """Counts every pattern that occurs and whose prefix and suffix are both tracked.

    Those that are not tracked themselves are the border. It is by far the larger part, and so is
    known by its keys alone. If none of the border is frequent, all frequent patterns are tracked.
    """

    keys: np.ndarray = field(default_factory=_nothing)  # Sorted, like `tracked`.
    weights: np.ndarray = field(default_factory=_nothing)
    marks: np.ndarray = field(default_factory=_nothing)  # The days on which it may occur, as bits.
    tracked: np.ndarray = field(default_factory=_nothing)
    # For each tracked pattern: its prefix, suffix and last page.
    shapes: np.ndarray = field(default_factory=partial(np.empty, (0, 3), np.int64))

    @classmethod
    def count(
        cls, graph: Reconstruction, marks: np.ndarray | None, track: Callable[[Level], np.ndarray]
    ) -> Self:
        counted: Sequence[tuple[Level, np.ndarray]] = list(levels(graph, track, marks))
        if not counted:
            return cls()
        found = Level(*map(np.concatenate, zip(*(level for level, _ in counted), strict=True)))
        order = np.argsort(found.keys)
        tracked = order[np.concatenate([chosen for _, chosen in counted])[order]]
        shapes = [column[tracked] for column in (found.prefixes, found.suffixes, found.pages)]
        return cls(
            found.keys[order],
            found.weights[order],
            found.marks[order],
            found.keys[tracked],
            np.column_stack(shapes),
        )

    def weights_of(self, keys: np.ndarray) -> np.ndarray:
        """0 for a pattern that is not counted."""
        places, found = find(keys, self.keys)
        weights = np.zeros(len(keys), np.int64)
        weights[found] = self.weights[places[found]]
        return weights

    def plus(self, other: Self) -> Self:
        """With the counts of other visits, which were counted with the same patterns tracked."""
        places, known = find(other.keys, self.keys)
        weights, marks = self.weights.copy(), self.marks.copy()
        weights[places[known]] += other.weights[known]
        marks[places[known]] |= other.marks[known]
        return replace(self, weights=weights, marks=marks).completed_by(other)

    def minus(self, other: Self) -> Self:
        weights = self.weights.copy()
        weights[find(other.keys, self.keys)[0]] -= other.weights
        return replace(self, weights=weights)

    def completed_by(self, other: Self) -> Self:
        """With the patterns that only the other counts or tracks."""
        counts = _merge(
            (self.keys, self.weights, self.marks), (other.keys, other.weights, other.marks)
        )
        return type(self)(
            *counts, *_merge((self.tracked, self.shapes), (other.tracked, other.shapes))
        )

    def without_absent(self) -> Self:
        """Without the patterns that no longer occur. Nothing that contains one does either."""
        occurs = self.weights > 0
        if occurs.all():
            return self
        rows, tracked = np.flatnonzero(occurs), ~is_among(self.tracked, self.keys[~occurs])
        counts = self.keys[rows], self.weights[rows], self.marks[rows]
        return type(self)(*counts, self.tracked[tracked], self.shapes[tracked])


def _merge(ours: Sequence[np.ndarray], theirs: Sequence[np.ndarray]) -> Sequence[np.ndarray]:
    """Add the rows with new keys to columns that are sorted by their first."""
    if not len(ours[0]):
        return theirs
    places, known = find(theirs[0], ours[0])
    if known.all():
        return ours
    return [np.insert(a, places[~known], b[~known], 0) for a, b in zip(ours, theirs, strict=True)]
