"""Keeps a tally exact while days enter and leave its window.

Tracking patterns some way below the threshold, with their border, is the idea of Toivonen's
sampling (VLDB 1996): while none of the border is frequent, nothing old needs reading again.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import numpy as np

from footpath.algorithms.mining.counting import ONE, Level
from footpath.algorithms.mining.lookup import is_among
from footpath.algorithms.mining.patterns import MOST_PATTERNS, refuse_beyond_limit
from footpath.algorithms.mining.tally import Tally
from footpath.algorithms.reconstruction import Reconstruction

TRACKED_SHARE = 0.35  # Of the threshold. Lower means fewer recounts and a larger tally.
BATCH_NODES = 1_000_000

Batch = tuple[Reconstruction, np.ndarray]


@dataclass(frozen=True)
class Window:
    """Days are numbers. `load` yields the graphs of any of them, each with its day."""

    visits: Mapping[int, int]  # By day.
    least: int  # The least weight that is frequent.
    load: Callable[[list[int]], Iterable[tuple[int, Reconstruction]]]
    spread: Callable[..., Iterator[Any]] = map
    tracked_share: float = TRACKED_SHARE

    def mine(self) -> Tally:
        """From scratch."""
        return self._settle(self._recount(Tally(), list(self.visits)))

    def update(self, tally: Tally, entering: list[int], leaving: list[int]) -> Tally:
        """From the tally of a window that differs by these days, at whatever threshold."""
        tally = reduce(Tally.minus, self._count(tally.tracked, self._batches(leaving)), tally)
        tally = reduce(Tally.plus, self._count(tally.tracked, self._batches(entering)), tally)
        return self._settle(tally.without_absent())

    def _settle(self, tally: Tally) -> Tally:
        """Recount the days that hold frequent patterns of the border, until it has none."""
        while True:
            frequent = np.flatnonzero(tally.weights >= self.least)
            refuse_beyond_limit(len(frequent))
            risen = frequent[~is_among(tally.keys[frequent], tally.tracked)]
            if not len(risen):
                return tally
            marks = np.bitwise_or.reduce(tally.marks[risen])
            tally = self._recount(tally, [day for day in self.visits if _mark(day) & marks])

    def _recount(self, tally: Tally, days: list[int]) -> Tally:
        """Also track what nears the threshold and occurs on these days only.

        The first batch guesses what lies beyond the border, and the others count that.
        """
        batches = self._batches(days)
        first = next(batches, None)
        if first is None:
            return tally
        elsewhere = np.bitwise_or.reduce([_mark(day) for day in self.visits.keys() - days] or [0])
        near = max(self.least * self.tracked_share, min(self.least, ONE + 1))
        if (tally.weights >= near).sum() > MOST_PATTERNS:
            near = self.least
        wanted = tally.keys[(tally.weights >= near) & (tally.marks & elsewhere == 0)]
        # Counting every day starts afresh, and so lets go of what is no longer near.
        kept = tally if elsewhere else Tally()
        wanted = np.sort(np.r_[wanted, kept.tracked])
        share = len(first[0]) / sum(self.visits[day] for day in days)
        counted = Tally.count(*first, _Guess(wanted, tally.keys, near * share, self.least))
        wanted = np.sort(np.r_[wanted, counted.tracked])
        return kept.completed_by(reduce(Tally.plus, self._count(wanted, batches), counted))

    def _count(self, tracked: np.ndarray, batches: Iterable[Batch]) -> Iterator[Tally]:
        return self.spread(partial(_count_batch, tracked), batches)

    def _batches(self, days: list[int]) -> Iterator[Batch]:
        """Small graphs are joined, since each costs some time whatever its size."""
        waiting: list[tuple[int, Reconstruction]] = []
        nodes = 0
        for day, graph in self.load(days) if days else ():
            waiting.append((day, graph))
            nodes += len(graph.pages)
            if nodes >= BATCH_NODES:
                yield _join(waiting)
                waiting, nodes = [], 0
        if nodes:
            yield _join(waiting)


@dataclass
class _Guess:
    """Tracks the wanted patterns, and those never counted before that look near the threshold."""

    wanted: np.ndarray
    counted_before: np.ndarray
    near: float
    least: int
    tracked: int = 0
    frequent: int = 0

    def __call__(self, level: Level) -> np.ndarray:
        self.frequent += int((level.weights >= self.least).sum())
        refuse_beyond_limit(self.frequent)
        # Guesses must not explode where the frequent patterns do not.
        too_many = self.tracked + (level.weights >= self.near).sum() > MOST_PATTERNS
        chosen = level.weights >= (self.least if too_many else self.near)
        chosen[chosen] = ~is_among(level.keys[chosen], self.counted_before)
        chosen |= is_among(level.keys, self.wanted)
        self.tracked += int(chosen.sum())
        return chosen


def _count_batch(tracked: np.ndarray, batch: Batch) -> Tally:
    return Tally.count(*batch, lambda level: is_among(level.keys, tracked))


def _join(graphs: list[tuple[int, Reconstruction]]) -> Batch:
    marks = np.repeat([_mark(day) for day, _ in graphs], [len(graph) for _, graph in graphs])
    return Reconstruction.concat([graph for _, graph in graphs]), marks


def _mark(day: int) -> int:
    """Days that share a bit are recounted together, which costs time but never exactness."""
    return 1 << day % 63
