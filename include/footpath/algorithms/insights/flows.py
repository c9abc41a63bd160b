"""A day's short runs of pages, frequent or not, cut down to what a quick query can read."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, pairwise

import numpy as np

from footpath.algorithms.insights.counts import Counts, add_up, floor_of_top, keys_of, nothing
from footpath.algorithms.insights.marks import BACK_OUT, is_mark, marked
from footpath.algorithms.insights.shortcuts import Shortcuts, find_shortcuts
from footpath.algorithms.mining.counting import EMPTY, ONE, Level, levels
from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.reconstruction import Reconstruction
from footpath.algorithms.sets import places_in

LONGEST_RUN = 4
MOST_BUSY_PAIRS = 20_000
MOST_LONGER_RUNS = 50_000
MOST_BACK_OUT_PAGES = 2000
VIEWS_AT_ONCE = 750_000


@dataclass(frozen=True)
class Flows:
    runs: list[Counts]  # Of one page, of two, and so on.
    shortcuts: Shortcuts
    busy_pages: Counts
    back_outs: np.ndarray  # Per busy page.


def count_flows(
    graphs: Callable[[], Iterable[Reconstruction]], spread: Callable[..., Iterable] = map
) -> Flows:
    """Count every page and pair of pages, and the longer runs along the busiest pairs."""
    pages, pairs, *longer = _count_runs(graphs, spread)
    steps = _steps(pairs)
    pair_floor = floor_of_top(steps.visits, MOST_BUSY_PAIRS)
    # One floor for all lengths: a run is then kept only with the runs that it extends.
    floor = floor_of_top(np.concatenate([each.visits for each in longer]), MOST_LONGER_RUNS)
    busy_pages = pages.take(~is_mark(pages.runs[:, 0])).top(MOST_BACK_OUT_PAGES)
    return Flows(
        runs=[
            pages.take(pages.runs[:, 0] != BACK_OUT),
            steps,
            *(each.take(each.visits > max(floor, pair_floor)) for each in longer),
        ],
        shortcuts=find_shortcuts(steps, longer),
        busy_pages=busy_pages,
        back_outs=pairs.visits_of(np.insert(busy_pages.runs, 1, BACK_OUT, axis=1)),
    )


def _count_runs(
    graphs: Callable[[], Iterable[Reconstruction]], spread: Callable[..., Iterable]
) -> list[Counts]:
    def counted(
        slices: Iterable[Reconstruction], lengths: range, busy_pairs: np.ndarray | None = None
    ) -> list[Counts]:
        return add_up(spread(partial(_count, lengths, busy_pairs), slices), lengths)

    slices = _slices(graphs())
    first_two = list(islice(slices, 2))
    if len(first_two) < 2:
        return counted(first_two, range(1, LONGEST_RUN + 1))
    # Which pairs are busiest is known only once all slices are counted.
    pages, pairs = counted(chain(first_two, slices), range(1, 3))
    return [pages, pairs, *counted(_slices(graphs()), range(3, LONGEST_RUN + 1), _busiest(pairs))]


def _steps(pairs: Counts) -> Counts:
    return pairs.take(pairs.runs[:, 1] != BACK_OUT)


def _busiest(pairs: Counts) -> np.ndarray:
    return _steps(pairs).top(MOST_BUSY_PAIRS).runs


def _slices(graphs: Iterable[Reconstruction]) -> Iterator[Reconstruction]:
    """Whole visits, few enough to count at once. A view with many parents is on many runs."""
    for graph in graphs:
        work = offsets_of(np.maximum(np.diff(graph.parent_offsets), 1) ** 2)[graph.offsets]
        cuts = np.searchsorted(work, np.arange(0, work[-1], VIEWS_AT_ONCE))
        for first, end in pairwise(np.unique(np.append(cuts, len(graph)))):
            yield graph if end - first == len(graph) else graph.take(np.arange(first, end))


def _count(lengths: range, busy_pairs: np.ndarray | None, graph: Reconstruction) -> list[Counts]:
    """Longer runs follow the given pairs, or else this graph's own busiest."""
    counts = [nothing(length) for length in range(lengths.stop)]
    keys, runs = np.array([EMPTY]), np.empty((1, 0), np.int64)

    def note(level: Level) -> np.ndarray:
        nonlocal keys, runs
        runs = np.column_stack([runs[places_in(keys, level.prefixes)], level.pages])
        keys, length = level.keys, runs.shape[1]
        counts[length] = Counts(runs, level.weights / ONE)
        if length == 2 < lengths[-1]:
            busy = _busiest(counts[length]) if busy_pairs is None else busy_pairs
            return places_in(keys_of(busy), keys_of(runs)) >= 0
        return np.full(len(runs), length < lengths[-1])

    for _ in levels(marked(graph), note):
        pass
    return counts[lengths.start :]
